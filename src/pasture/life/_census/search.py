"""The loop over soups: leap until the arena repeats and the ships have left, then count the shapes.

The kernels are quick for nearly every soup and say so when they are not: a soup that leaves the arena,
or whose objects are too large or too slow for a window, is *passed on* to `identify`'s general method.
"""

from pasture._jit import U16, U32, Ptr, Struct, allocate, kernel
from pasture._jit.bits import lesser, mix
from pasture._jit.pointers import scratch
from pasture._jit.vectors import load, splat, store
from pasture.life._census.arena import (
    LEAP,
    TILE,
    TILES,
    Arena,
    Leap,
    corner_of,
    edit,
    has_reached_border,
    kernels_for,
    new_arena,
    read_tile,
    used_tile_count,
    wipe,
)
from pasture.life._census.ash import MAX_NEW_SHAPES, Ash, cut, new_ash
from pasture.life._census.shapes import CAPACITY, Shapes, new_shapes, record
from pasture.life._census.ships import Sky, all_have_left, land_endangered, new_sky, try_lifting
from pasture.life._census.soups import SOUP_SIDE
from pasture.life._census.window import (
    SIDE,
    Window,
    dealt,
    digest,
    is_empty,
    population,
    rectangle,
    some_cell,
)
from pasture.life._rules.circuit import Circuit

# What can become of a soup, other than a generation by which it has surely settled.
PASSED_ON, EXPLODED = -1, -2

_EXPLOSIVE_TILES = 1000  # awake at once, or used by the time that the border is reached
_SWEEP = 60  # generations between looks for ships and for repetition; most periods divide it
_MAX_SWEEPS = 2000
_REMEMBERED_SWEEPS = 32
_THOROUGH_EVERY = 8  # sweeps; the others look only for small ships of period 4
_SMALL_POPULATION = 18
_LONGEST_SHIP_PERIOD = 48
_MAX_LIFTS = 1 << 12
_SHAPES_PER_SOUP = MAX_NEW_SHAPES + _MAX_LIFTS
_TILE_LEAPS_PER_SOUP = 1 << 21  # two thousand times the usual
_TILE_LEAPS_PER_CALL = 1 << 22  # a fraction of a second


class Search(Struct):
    arena: Arena
    shapes: Shapes
    sky: Sky
    ash: Ash
    leap: Leap
    digests: Ptr[int]  # of the busy part of the arena, at each sweep
    lifts: int
    work: int


def new_search(circuit: Circuit) -> Search:
    arena, shapes, (leap, tick) = new_arena(), new_shapes(), kernels_for(circuit)
    sky, ash = new_sky(arena, shapes, tick), new_ash(arena, shapes, leap, tick)
    return Search(arena=arena, shapes=shapes, sky=sky, ash=ash, leap=leap, digests=allocate(int, _MAX_SWEEPS))


@kernel
def run_soups(search: Search, soups: Ptr[U16], count: int, outcomes: Ptr[int]) -> int:
    """Run some of the soups, for a short time or until the shapes fill up, and return how many."""
    for soup in range(count):
        _pour(search, soups + soup * SOUP_SIDE)
        outcomes[soup] = _settle(search)
        if outcomes[soup] >= 0:
            for i in range(search.ash.count):
                record(search.shapes.known[search.ash.islands[i]], soup)
            for i in range(search.sky.count):
                record(search.shapes.known[search.sky.ships[i].shape], soup)
        if search.work > _TILE_LEAPS_PER_CALL or search.shapes.count > CAPACITY - _SHAPES_PER_SOUP:
            return soup + 1
    return count


@kernel
def _pour(search: Search, soup: Ptr[U16]) -> None:
    rows = scratch(U32, SIDE)
    wipe(search.arena)
    search.sky.count = search.lifts = 0
    margin = (SIDE - SOUP_SIDE) // 2
    store(rows, splat(Window, 0))
    for row in range(SOUP_SIDE):
        rows[margin + row] = soup[row] << margin
    cells, middle = load(Window, rows), TILES // 2 * TILE - LEAP
    edit(search.arena, middle, middle, dealt(cells, cells))


@kernel
def _settle(search: Search) -> int:
    """A generation by which the soup has settled, with its ships in the sky and its ash cut; or why not."""
    arena, sky, last_busy = search.arena, search.sky, 0
    last_work = search.work + _TILE_LEAPS_PER_SOUP
    for sweep in range(_MAX_SWEEPS):
        for _ in range(_SWEEP // LEAP):
            if arena.generation >= sky.next_check and not land_endangered(sky):
                return PASSED_ON
            if arena.awake.rows:
                last_busy = arena.generation + LEAP
            elif all_have_left(sky):
                return last_busy if cut(search.ash, LEAP) else PASSED_ON
            search.leap(arena)
            search.work += arena.leapt_count
            if arena.leapt_count > _EXPLOSIVE_TILES or search.work > last_work:
                return EXPLODED
            if has_reached_border(arena):
                return EXPLODED if used_tile_count(arena) > _EXPLOSIVE_TILES else PASSED_ON
        period = _supposed_period(search, sweep)
        if period and all_have_left(sky):
            return last_busy if cut(search.ash, period) else PASSED_ON
        _lift_ships(search, sweep % _THOROUGH_EVERY == _THOROUGH_EVERY - 1)
    return PASSED_ON


@kernel
def _supposed_period(search: Search, sweep: int) -> int:
    """How long ago the busy tiles last had the digest that they have now, or 0."""
    arena, total = search.arena, 0
    for i in range(arena.leapt_count):
        total += mix(digest(read_tile(arena.cells, arena.leapt[i])) + arena.leapt[i])
    search.digests[sweep] = total
    for ago in range(1, lesser(sweep, _REMEMBERED_SWEEPS) + 1):
        if search.digests[sweep - ago] == total and arena.awake.rows:
            return ago * _SWEEP
    return 0


@kernel
def _lift_ships(search: Search, thorough: bool) -> None:
    arena = search.arena
    for i in range(arena.leapt_count):
        left, top = corner_of(arena.leapt[i])
        while search.lifts < _MAX_LIFTS:
            window = read_tile(arena.cells, arena.leapt[i])
            cells = window & rectangle(LEAP, LEAP, SIDE - LEAP, SIDE - LEAP)
            if is_empty(cells) or not (thorough or population(window) <= _SMALL_POPULATION):
                break
            x, y = some_cell(cells)
            if not try_lifting(search.sky, left + x, top + y, _LONGEST_SHIP_PERIOD if thorough else LEAP):
                break
            search.lifts += 1
