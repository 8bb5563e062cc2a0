"""Finding that a whole pattern repeats, in any rule and on any grid, at the speed of the engines.

Looking at every generation would be slow, so this takes baby steps and giant steps: it remembers n
generations in a row, and then looks only at every nth. Any period up to n² lands on one of the remembered.
"""

from collections import defaultdict
from collections.abc import Hashable
from itertools import islice
from math import isqrt
from typing import NamedTuple

from pasture.life._objects.timeline import Timeline
from pasture.life._pattern import Pattern
from pasture.life._rules.binary import Binary

_GLIMPSE = 64  # the side of the squares of cells that go into a likeness


class Cycle(NamedTuple):
    start: int
    period: int
    displacement: tuple[int, int]


def find_cycle(timeline: Timeline, start: int, longest: int) -> Cycle | None:
    """The cycle, if the pattern is in one by generation `start`, and its period is at most `longest`."""
    stride = isqrt(longest) + 1
    remembered = defaultdict[Hashable, list[int]](list)
    babies = islice(timeline.frames(start, 1), stride)
    giants = islice(timeline.frames(start, stride), 1, stride + 1)
    first = timeline[start].generation
    for frames in (babies, giants):
        for frame in frames:
            time, alike = frame.generation - first + start, remembered[_likeness(frame)]
            for earlier in reversed(alike):
                if _displacement(timeline[earlier], frame) is not None:
                    return _traced_back(timeline, earlier, time - earlier)
            if frames is babies:
                alike.append(time)
    return None


def _traced_back(timeline: Timeline, inside: int, span: int) -> Cycle:
    """The span can be several periods, if the cycle began among the baby steps and so few could be hit."""
    period = next(
        divisor
        for divisor in _divisors(span)
        if _displacement(timeline[inside], timeline[inside + divisor]) is not None
    )

    def moved_by(time: int) -> tuple[int, int] | None:
        return _displacement(timeline[time], timeline[time + period])

    start = timeline.first(lambda time: moved_by(time) is not None, 0, inside)
    return Cycle(start, period, moved_by(start) or (0, 0))


def _divisors(number: int) -> list[int]:
    small = [divisor for divisor in range(1, isqrt(number) + 1) if number % divisor == 0]
    return sorted({*small, *(number // divisor for divisor in small)})


def _likeness(pattern: Pattern) -> Hashable:
    """Something quick to work out that two turns of a cycle have in common."""
    if not pattern.box:
        return None
    x, y, width, height = pattern.box
    across, down = min(width, _GLIMPSE), min(height, _GLIMPSE)
    corner, middle = (x, y), (x + (width - across) // 2, y + (height - down) // 2)
    glimpses = [hash(pattern.to_array((*place, across, down)).tobytes()) for place in {corner: 0, middle: 0}]
    return pattern.population, width, height, _anchor(pattern), *glimpses


def _anchor(pattern: Pattern) -> tuple[int, int, int]:
    """What must be the same, besides the shape: the place along a bounded side, and the background."""
    grid, box = pattern._rule.grid, pattern.box
    x, y = (box.x * bool(grid.width), box.y * bool(grid.height)) if grid and box else (0, 0)
    automaton = pattern._rule.automaton
    flashes = isinstance(automaton, Binary) and len(automaton.tables()) == 2
    return x, y, pattern.generation % 2 * flashes


def _displacement(before: Pattern, after: Pattern) -> tuple[int, int] | None:
    if not (before.box and after.box):
        return None if before.box or after.box else (0, 0)
    if (before.box[2:], _anchor(before)) != (after.box[2:], _anchor(after)):
        return None
    dx, dy = after.box.x - before.box.x, after.box.y - before.box.y
    return (dx, dy) if before.shift(dx, dy).same_cells(after) else None
