"""Proof that a pattern has settled: it falls into *bodies*, each periodic, of which no two will ever meet.

A body is a part of one period's history that stays too far from the rest to affect it, and that ends as it
began, perhaps elsewhere. Bodies of one velocity keep their distance for ever. For the others, straight lines
say when they might be close, and just those generations are then stepped to see whether anything happens.
Generations are counted from the first phase, and may be negative.
"""

from collections import defaultdict
from functools import cached_property

import numpy as np

from pasture.life._objects.cells import ROW, Cells, Numbers, components, coordinates, history, shift_between
from pasture.life._objects.separation import grouped_by

_REACH = 2  # cells further apart than this have no neighbour in common
_ROUNDING = 1e-3
_MAX_CLOSE_GENERATIONS = 20_000  # in the future; with more, it is quicker to let the ships fly past


class Bodies:
    def __init__(self, phases: list[Cells], numbers: list[Numbers], shifts: Numbers, table: int) -> None:
        self._phases, self._numbers, self._table = phases, numbers, table
        self.period = len(phases)
        self.shifts = shifts  # of each body, in a period

    def at(self, generation: int) -> Cells:
        """All their cells, were they never to meet."""
        periods, phase = divmod(generation, self.period)
        return np.sort(self._phases[phase] + periods * self.shifts[self._numbers[phase]])

    def population_at(self, generation: int) -> int:
        return len(self._phases[generation % self.period])

    def each(self) -> list[Cells]:
        return grouped_by(self._phases[0], self._numbers[0])

    def will_meet(self) -> bool:
        """False is a proof."""
        passes = [
            (ship, other, max(first, 0), last) for ship, other, first, last in self._passes if last >= 0
        ]
        too_long = sum(last - first for _, _, first, last in passes) > _MAX_CLOSE_GENERATIONS
        return too_long or self.last_meeting(0, max((last for *_, last in passes), default=0)) is not None

    def last_meeting(self, since: int, until: int) -> int | None:
        """The last of these generations whose successor is not what the bodies would give on their own."""
        company = defaultdict(list)
        for ship, other, first, last in self._passes:
            for generation in range(max(first, since), min(last, until) + 1):
                company[generation, ship].append(other)
        for generation, ship in sorted(company, reverse=True):
            if self._is_disturbed(ship, company[generation, ship], generation):
                return generation
        return None

    def _is_disturbed(self, ship: int, others: list[int], generation: int) -> bool:
        origin = generation // self.period * int(self.shifts[ship])  # keeps the numbers small

        def cells_at(body: int, time: int) -> Cells:
            periods, phase = divmod(time, self.period)
            cells: Cells = self._phases[phase][self._numbers[phase] == body]
            return cells + (periods * int(self.shifts[body]) - origin)

        now, expected = (
            np.sort(np.concatenate([cells_at(body, time) for body in (ship, *others)]))
            for time in (generation, generation + 1)
        )
        if not (np.diff(now).all() and np.diff(expected).all()):
            return True  # two bodies claim one cell
        # Only the ship's own surroundings count: further off, there may be bodies that were left out.
        surprises = np.setxor1d(history(now, self._table, 1)[1], expected, assume_unique=True)
        around = [down * ROW + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
        return bool(np.isin(surprises[:, None] + around, cells_at(ship, generation)).any())

    @cached_property
    def _passes(self) -> list[tuple[int, int, int, int]]:
        """Each ship and body that may come within reach, with the first and last generation that they may."""
        velocities = np.array(coordinates(self.shifts)) / self.period  # by axis and body
        times = np.repeat(np.arange(self.period), [len(phase) for phase in self._phases])
        numbers = np.concatenate(self._numbers)
        places = np.array(coordinates(np.concatenate(self._phases))) - velocities[:, numbers] * times
        low, high = np.full(velocities.shape, np.inf), np.full(velocities.shape, -np.inf)
        for axis in range(2):
            np.minimum.at(low[axis], numbers, places[axis] - _REACH - _ROUNDING)
            np.maximum.at(high[axis], numbers, places[axis])
        passes = []
        for ship in np.flatnonzero(self.shifts).tolist():
            closing = velocities[:, ship, None] - velocities
            with np.errstate(divide="ignore"):  # at no speed, it is always or never
                ends = np.array([low - high[:, ship, None], high - low[:, ship, None]]) / closing
            first, last = np.ceil(ends.min(axis=0).max(axis=0)), np.floor(ends.max(axis=0).min(axis=0))
            for other in np.flatnonzero((first <= last) & closing.any(axis=0)).tolist():
                passes.append((ship, other, int(first[other]), int(last[other])))
        return passes


def bodies_of(cells: Cells, period: int, table: int) -> Bodies | None:
    """The bodies, if everything is part of one with this period."""
    phases = history(cells, table, period)
    numbers, count = components(phases, _REACH, shift_between(cells, phases[-1]) or 0)
    first, last = (np.argsort(numbers[end], kind="stable") for end in (0, -1))
    if not np.array_equal(numbers[0][first], numbers[-1][last]):
        return None
    moves, shifts = phases[-1][last] - cells[first], np.zeros(count, np.int64)
    shifts[numbers[0][first]] = moves
    if not np.array_equal(shifts[numbers[0][first]], moves):
        return None
    return Bodies(phases[:-1], numbers[:-1], shifts, table)
