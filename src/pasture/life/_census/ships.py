"""Spaceships fly *above* the arena, where they cost almost nothing, for as long as that changes nothing.

A group of cells that moves when it is on its own is lifted out of the arena, and from then on its place
follows from the time. Before every leap, a ship that anything could touch during that leap is put back
exactly as it would have been. So nothing is assumed about a ship's escaping, and a glider that is
overtaken, or runs into another, does what it would have done.
"""

from pasture._jit import U32, Ptr, Struct, allocate, kernel
from pasture._jit.bits import greater, lesser
from pasture._jit.pointers import copy, scratch
from pasture._jit.vectors import load, store
from pasture.life._census.arena import (
    LEAP,
    Arena,
    Tick,
    centred_on,
    edit,
    is_within_border,
    read,
    used_bounds,
)
from pasture.life._census.shapes import Shapes, number_of, placed, rows_of
from pasture.life._census.window import (
    QUARTERS,
    SIDE,
    Bounds,
    Window,
    bounds_of,
    flooded,
    is_empty,
    moved,
    rectangle,
)

MAX_SHIPS = 256
_NEVER = 1 << 60
_APART = 2  # empty cells between two things that cannot affect each other
_CLEARANCE = _APART + LEAP - 1  # that keeps them apart for a whole leap
_LARGEST = SIDE - 2 * _CLEARANCE - (QUARTERS - 1)  # track that fits a window, with its clearance
_FLOTILLA_REACH = 8  # ships that are closer than this are lifted as one


class Ship(Struct):
    shape: int
    x: int  # of the shape, when it was lifted
    y: int
    lifted: int
    period: int  # a multiple of LEAP
    dx: int
    dy: int
    left: int  # the bounds of its *track*: all that it covers in its first period
    top: int
    right: int
    bottom: int
    next_check: int  # until this generation, nothing in the arena can come near
    meeting: int  # the generation at which it must be back in the arena, to meet another ship


class Sky(Struct):
    arena: Arena
    shapes: Shapes
    tick: Tick
    ships: Ptr[Ship]
    count: int
    next_check: int  # the earliest of the ships'


def new_sky(arena: Arena, shapes: Shapes, tick: Tick) -> Sky:
    return Sky(arena=arena, shapes=shapes, tick=tick, ships=allocate(Ship, MAX_SHIPS))


@kernel
def try_lifting(sky: Sky, x: int, y: int, longest_period: int) -> bool:
    """Lift the group around the live cell (x, y), if it is a ship. `land_endangered` must follow."""
    phase = scratch(U32, SIDE)
    if sky.count == MAX_SHIPS:
        return False
    ship = sky.ships[sky.count]
    left, top, right, bottom = x, y, x + 1, y + 1
    for _ in range(2):  # the second time, in a window centred on what the first found
        window_x, window_y = centred_on((left, top, right, bottom))
        cell = rectangle(x - window_x, y - window_y, x - window_x + 1, y - window_y + 1)
        group = flooded(cell, read(sky.arena.cells, window_x, window_y), _FLOTILLA_REACH)
        left, top, right, bottom = moved(bounds_of(group), window_x, window_y)
        if greater(right - left, bottom - top) > _LARGEST:
            return False
    ship.x, ship.y, ship.lifted = left, top, sky.arena.generation
    store(phase, group)
    if not _trace(sky, ship, phase, window_x, window_y, longest_period):
        return False
    ship.next_check, ship.meeting = 0, _NEVER
    for other in range(sky.count):
        ship.meeting = lesser(ship.meeting, _first_meeting(ship, sky.ships[other]))
    if ship.meeting <= ship.lifted:
        return False
    ship.shape = number_of(sky.shapes, rows_of(group))
    edit(sky.arena, window_x, window_y, group)
    sky.count, sky.next_check = sky.count + 1, 0
    return True


@kernel
def _trace(sky: Sky, ship: Ship, phase: Ptr[U32], x: int, y: int, longest_period: int) -> bool:
    """Run the window at (x, y) on its own. If it moves, fill in the ship's period, displacement and track."""
    track = load(Window, phase)
    rows = rows_of(track)
    for period in range(1, longest_period + 1):
        sky.tick(phase, 1)
        cells = load(Window, phase)
        track |= cells
        if is_empty(cells) or not is_empty(track & ~rectangle(LEAP, LEAP, SIDE - LEAP, SIDE - LEAP)):
            return False
        if period % LEAP == 0 and is_empty(rows_of(cells) ^ rows):
            left, top, _, _ = moved(bounds_of(cells), x, y)
            ship.period, ship.dx, ship.dy = period, left - ship.x, top - ship.y
            ship.left, ship.top, ship.right, ship.bottom = moved(bounds_of(track), x, y)
            fits = greater(ship.right - ship.left, ship.bottom - ship.top) <= _LARGEST
            return fits and (ship.dx != 0 or ship.dy != 0)
    return False


@kernel
def _first_meeting(ship: Ship, other: Ship) -> int:
    """The start of a leap, before which two ships stay apart."""
    x_from, x_to = _overlap(ship, other, ship.dx, other.dx, ship.left - other.right, other.left - ship.right)
    y_from, y_to = _overlap(ship, other, ship.dy, other.dy, ship.top - other.bottom, other.top - ship.bottom)
    first, last = greater(x_from, y_from), lesser(x_to, y_to)
    return first & -LEAP if greater(first, ship.lifted) <= last else _NEVER


@kernel
def _overlap(ship: Ship, other: Ship, step: int, other_step: int, after: int, before: int) -> tuple[int, int]:
    """The first and last generations at which two ships may be close along one axis.

    `after` and `before` are the gaps between their first tracks. Each track is taken to glide evenly,
    which puts it up to one step ahead of the real one. Distances are scaled to keep everything whole.
    """
    scale = ship.period * other.period
    speed, other_speed = step * other.period, other_step * ship.period
    head_start = other_speed * other.lifted - speed * ship.lifted
    # They are close when low < (speed - other_speed) * generation < high.
    low = (before - _APART - greater(-step, 0) - greater(other_step, 0)) * scale - head_start
    high = (_APART - after + greater(step, 0) + greater(-other_step, 0)) * scale - head_start
    closing = speed - other_speed
    if closing == 0:
        return (0, _NEVER) if low < 0 < high else (_NEVER, 0)
    if closing < 0:
        low, high, closing = -high, -low, -closing
    return low // closing, high // closing


@kernel(inline=True)
def _zone(ship: Ship, generation: int) -> Bounds:
    """Where no live cell may be, if the ship is to stay up for the next leap."""
    periods = (generation - ship.lifted) // ship.period
    zone = ship.left - _CLEARANCE, ship.top - _CLEARANCE, ship.right + _CLEARANCE, ship.bottom + _CLEARANCE
    return moved(zone, periods * ship.dx, periods * ship.dy)


@kernel
def land_endangered(sky: Sky) -> bool:
    """Put back each ship that the next leap might touch. False if one would land outside the arena."""
    i, sky.next_check = 0, _NEVER
    while i < sky.count:
        ship = sky.ships[i]
        if ship.next_check > sky.arena.generation or _is_safe(sky.arena, ship):
            sky.next_check = lesser(sky.next_check, ship.next_check)
            i += 1
            continue
        if not _land(sky, ship):
            return False
        sky.count -= 1
        copy(sky.ships + i, sky.ships + sky.count, 1)
        i = 0
        for other in range(sky.count):  # these cells came faster than light
            sky.ships[other].next_check = 0
    return True


@kernel
def _is_safe(arena: Arena, ship: Ship) -> bool:
    """Whether the ship can stay up for one more leap. Also sets its next check."""
    now = arena.generation
    left, top, right, bottom = zone = _zone(ship, now)
    used_left, used_top, used_right, used_bottom = used_bounds(arena)
    gap = greater(
        greater(left - used_right, used_left - right), greater(top - used_bottom, used_top - bottom)
    )
    # Neither side is faster than light, but a track moves in jumps.
    ship.next_check = lesser(now + (gap - _LARGEST) // 2, ship.meeting)
    if now >= ship.meeting or gap >= 0:
        return now < ship.meeting
    x, y = centred_on(zone)
    return is_empty(read(arena.cells, x, y) & rectangle(left - x, top - y, right - x, bottom - y))


@kernel
def _land(sky: Sky, ship: Ship) -> bool:
    phase = scratch(U32, SIDE)
    age = sky.arena.generation - ship.lifted
    x, y = centred_on(_zone(ship, sky.arena.generation))
    if not is_within_border(x, y):
        return False
    left, top = ship.x + age // ship.period * ship.dx, ship.y + age // ship.period * ship.dy
    store(phase, placed(sky.shapes.known[ship.shape], left - x, top - y))
    sky.tick(phase, age % ship.period)
    edit(sky.arena, x, y, load(Window, phase))
    return True


@kernel
def all_have_left(sky: Sky) -> bool:
    """Whether no ship will ever meet another, or come near the used tiles."""
    used_left, used_top, used_right, used_bottom = used_bounds(sky.arena)
    for i in range(sky.count):
        ship = sky.ships[i]
        left, top, right, bottom = _zone(ship, sky.arena.generation)
        across = (left >= used_right and ship.dx >= 0) or (right <= used_left and ship.dx <= 0)
        down = (top >= used_bottom and ship.dy >= 0) or (bottom <= used_top and ship.dy <= 0)
        if ship.meeting != _NEVER or not (across or down):
            return False
    return True
