"""Cutting the ash in the arena into shapes, and proving on the way that it is periodic.

The *envelope* is every cell that lives at some time during one supposed period, and an *island* is a
connected part of it. No cell of one island neighbours a cell of another. So if an island, run on its own,
stays inside itself and comes back as it was, it did just the same among the others; and if all do, the
whole is periodic. An island that needs a neighbour, like half of an aircraft carrier, fails that test:
then the ash is cut again, and that island is taken first, with all that could affect it.
"""

from pasture._jit import U32, Ptr, Struct, allocate, kernel
from pasture._jit.pointers import scratch
from pasture._jit.vectors import load, splat, store
from pasture.life._census.arena import (
    LEAP,
    TILES,
    Arena,
    Leap,
    Tick,
    centred_on,
    corner_of,
    flip,
    list_surroundings,
    new_plane,
    read,
    read_tile,
    used_tile_count,
    write_tile,
)
from pasture.life._census.shapes import Shapes, number_of, rows_of
from pasture.life._census.window import (
    SIDE,
    Window,
    bounds_of,
    flooded,
    is_empty,
    moved,
    rectangle,
    some_cell,
)

_MAX_ISLANDS = 1 << 11
_MAX_NEEDY = 32
MAX_NEW_SHAPES = _MAX_ISLANDS + _MAX_NEEDY
_INFLUENCE = 2  # the furthest apart that two cells have a neighbour in common


class Ash(Struct):
    arena: Arena
    shapes: Shapes
    leap: Leap
    tick: Tick
    uncut: Ptr[U32]  # a plane: the cells at the start of the period, less those of the islands found
    envelope: Ptr[U32]  # a plane
    tiles: Ptr[int]  # where those two may have cells
    tile_count: int
    islands: Ptr[int]  # the shapes found
    count: int


def new_ash(arena: Arena, shapes: Shapes, leap: Leap, tick: Tick) -> Ash:
    lists = {"tiles": allocate(int, TILES**2), "islands": allocate(int, _MAX_ISLANDS)}
    return Ash(
        arena=arena, shapes=shapes, leap=leap, tick=tick, uncut=new_plane(), envelope=new_plane(), **lists
    )


@kernel
def cut(ash: Ash, period: int) -> bool:
    """List the islands. False if the arena does not have this period, or an island is too large."""
    xs, ys = scratch(int, _MAX_NEEDY), scratch(int, _MAX_NEEDY)
    for needy in range(_MAX_NEEDY):
        if not _trace(ash, period):
            return False
        ash.count = 0
        for i in range(needy):
            if not _take_island(ash, xs[i], ys[i], period, _INFLUENCE):
                return False
        finished, xs[needy], ys[needy] = _take_islands(ash, period)
        if finished:
            return True
    return False


@kernel
def _trace(ash: Ash, period: int) -> bool:
    """Fill both planes, by running the arena for a period. False if it spreads to new tiles meanwhile."""
    phase = scratch(U32, SIDE)
    arena = ash.arena
    for i in range(ash.tile_count):
        write_tile(ash.uncut, ash.tiles[i], splat(Window, 0))
        write_tile(ash.envelope, ash.tiles[i], splat(Window, 0))
    ash.tile_count, used = list_surroundings(arena, ash.tiles), used_tile_count(arena)
    for leaps in range(period // LEAP):
        for i in range(ash.tile_count):
            tile = ash.tiles[i]
            envelope = read_tile(arena.cells, tile)
            if is_empty(envelope):
                continue
            if leaps == 0:
                write_tile(ash.uncut, tile, envelope)
            store(phase, envelope)
            for _ in range(LEAP - 1):
                ash.tick(phase, 1)
                envelope |= load(Window, phase)
            write_tile(ash.envelope, tile, envelope | read_tile(ash.envelope, tile))
        ash.leap(arena)
        if used_tile_count(arena) != used:
            return False
    return True


@kernel
def _take_islands(ash: Ash, period: int) -> tuple[bool, int, int]:
    """List the rest. Returns whether all passed, and else a cell of the first that did not."""
    for i in range(ash.tile_count):
        left, top = corner_of(ash.tiles[i])
        while True:
            cells = read_tile(ash.uncut, ash.tiles[i]) & rectangle(LEAP, LEAP, SIDE - LEAP, SIDE - LEAP)
            if is_empty(cells):
                break
            x, y = some_cell(cells)
            if not _take_island(ash, left + x, top + y, period, 1):
                return False, left + x, top + y
    return True, 0, 0


@kernel
def _take_island(ash: Ash, x: int, y: int, period: int, reach: int) -> bool:
    """List the island that has the cell (x, y), if it passes the test."""
    phase = scratch(U32, SIDE)
    if ash.count == _MAX_ISLANDS:
        return False
    bounds = x, y, x + 1, y + 1
    for _ in range(3):
        left, top = centred_on(bounds)
        cell = rectangle(x - left, y - top, x - left + 1, y - top + 1)
        island = flooded(cell, read(ash.envelope, left, top), reach)
        if is_empty(island & ~rectangle(reach, reach, SIDE - reach, SIDE - reach)):
            break
        bounds = moved(bounds_of(island), left, top)
    else:
        return False
    cells = read(ash.uncut, left, top) & island
    store(phase, cells)
    for generation in range(1, period + 1):
        ash.tick(phase, 1)
        if not is_empty(load(Window, phase) & ~island):
            return False
        if is_empty(load(Window, phase) ^ cells) and period % generation == 0:
            flip(ash.uncut, left, top, cells)
            ash.islands[ash.count] = number_of(ash.shapes, rows_of(cells))
            ash.count += 1
            return True
    return False
