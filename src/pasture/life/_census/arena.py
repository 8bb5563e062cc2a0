# mypy: disable-error-code="empty-body"
"""The arena: a fixed square of tiles in which one soup at a time evolves, four generations to a *leap*.

A tile is the middle 24×24 of a window, which is what a leap leaves unspoiled. A tile whose window did not
change in the last leap would come out as it is, so it *sleeps*: ash of period 1, 2 or 4 costs nothing.

A *plane* holds a bit for each cell. It is cut into columns one tile wide, and each column into the four
quarters of window.py, so that any window whose top is a multiple of four is a few plain loads away.
Sets of tiles are a word for each row of tiles, with a bit for each column.

Invariants: a word's cells are its middle 24 bits, and the rest are 0; every live cell is in a `used` tile.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from pasture._jit import U32, Ptr, Struct, allocate, kernel, primitive
from pasture._jit.bits import count_ones, leading_zeros, trailing_zeros
from pasture._jit.pointers import clear
from pasture._jit.vectors import equal, lane_bits, load, reinterpret, splat, store
from pasture.life._census.window import (
    QUARTER_LANES,
    QUARTERS,
    SIDE,
    Bounds,
    Quarter,
    QuarterBytes,
    Window,
    folded,
    joined,
    successor_in,
)
from pasture.life._rules.circuit import Circuit

LEAP = 4  # generations, and so also the margin around a tile
TILE = SIDE - 2 * LEAP
TILES = 64  # on a side
INSIDE = (1 << TILE) - 1 << LEAP  # the bits of a word that hold cells
BORDER = 4  # tiles on each side that a soup must keep out of, so that no access needs a check

_TILE_LANES = TILE // QUARTERS
_QUARTER_WORDS = TILES * _TILE_LANES
_COLUMN_WORDS = QUARTERS * _QUARTER_WORDS


class Tiles(Struct):
    rows: int  # which words are not 0
    columns: Annotated[Ptr[int], TILES]


class Arena(Struct):
    cells: Ptr[U32]
    generation: int
    awake: Tiles
    used: Tiles
    used_columns: int
    leapt: Ptr[int]  # the tiles that the last leap worked on, each as row * TILES + column
    leapt_count: int
    windows: Ptr[U32]  # one for each of those, during a leap


def new_plane() -> Ptr[U32]:
    return allocate(U32, TILES * _COLUMN_WORDS)


def new_arena() -> Arena:
    lists = {"leapt": allocate(int, TILES**2), "windows": allocate(U32, SIDE * TILES**2)}
    return Arena(cells=new_plane(), awake=Tiles(), used=Tiles(), **lists)


@kernel(inline=True)
def _load_column(start: Ptr[U32]) -> Window:
    return joined(
        load(Quarter, start),
        load(Quarter, start + _QUARTER_WORDS),
        load(Quarter, start + 2 * _QUARTER_WORDS),
        load(Quarter, start + 3 * _QUARTER_WORDS),
    )


def _emit_store(*runs: range) -> Callable[..., None]:
    """Store these runs of lanes from each quarter."""

    def emit(code: Any, start: Any, window: Any) -> None:
        words = code.typed(start, window.type.element)
        for quarter in range(QUARTERS):
            for run in runs:
                lanes = code.lanes_of(window, window, [quarter * QUARTER_LANES + lane for lane in run])
                place = code.gep(words, [code.integer(quarter * _QUARTER_WORDS + run.start)])
                code.store(lanes, code.typed(place, lanes.type), align=1)

    return emit


@primitive(_emit_store(range(QUARTER_LANES)))
def _store_column(start: Ptr[U32], window: Window) -> None: ...


@primitive(_emit_store(range(1, 5), range(5, 7)))
def _store_tile_rows(start: Ptr[U32], window: Window) -> None: ...


@kernel(inline=True)
def _start_of(plane: Ptr[U32], tile: int) -> Ptr[U32]:
    return plane + ((tile & TILES - 1) * _COLUMN_WORDS + tile // TILES * _TILE_LANES - 1)


@kernel(inline=True)
def corner_of(tile: int) -> tuple[int, int]:
    """The top-left cell of the tile's window."""
    return tile % TILES * TILE - LEAP, tile // TILES * TILE - LEAP


@kernel(inline=True)
def read_tile(plane: Ptr[U32], tile: int) -> Window:
    """The tile with its margins."""
    start = _start_of(plane, tile)
    west, east = _load_column(start - _COLUMN_WORDS), _load_column(start + _COLUMN_WORDS)
    return west >> TILE | _load_column(start) | east << TILE


@kernel(inline=True)
def write_tile(plane: Ptr[U32], tile: int, window: Window) -> None:
    _store_tile_rows(_start_of(plane, tile), window & INSIDE)


@kernel(inline=True)
def centred_on(bounds: Bounds) -> tuple[int, int]:
    """The top-left cell of the window whose middle is nearest to that of the bounds."""
    left, top, right, bottom = bounds
    return left + right - SIDE >> 1, top + bottom - SIDE + QUARTERS >> 1 & -QUARTERS


@kernel(inline=True)
def read(plane: Ptr[U32], x: int, y: int) -> Window:
    """The window whose top-left cell is (x, y), where y is a multiple of four."""
    start, offset = plane + (x // TILE * _COLUMN_WORDS + y // QUARTERS), x % TILE
    first, second = _load_column(start) >> LEAP, _load_column(start + _COLUMN_WORDS) >> LEAP
    rest = second | _load_column(start + 2 * _COLUMN_WORDS) << TILE - LEAP
    return first >> offset | rest << TILE - offset


@kernel(inline=True)
def flip(plane: Ptr[U32], x: int, y: int, window: Window) -> None:
    """Flip the cells that are live in a window, placed as for `read`."""
    start, offset = plane + (x // TILE * _COLUMN_WORDS + y // QUARTERS), x % TILE
    part, window = window << offset, window >> TILE - offset
    for _ in range(3):
        _store_column(start, _load_column(start) ^ part << LEAP & INSIDE)
        start, part, window = start + _COLUMN_WORDS, window, window >> TILE


@kernel(inline=True)
def _add(tiles: Tiles, row: int, columns: int) -> None:
    tiles.columns[row] |= columns
    tiles.rows |= (columns != 0) << row


@kernel(inline=True)
def edit(arena: Arena, x: int, y: int, window: Window) -> None:
    """`flip` cells of the soup. None may be in the window's margins."""
    flip(arena.cells, x, y, window)
    columns = (2 << (x + SIDE - 1) // TILE) - (1 << x // TILE)
    arena.used_columns |= columns
    for row in range(y // TILE, (y + SIDE - 1) // TILE + 1):
        _add(arena.awake, row, columns)
        _add(arena.used, row, columns)


@kernel(inline=True)
def used_bounds(arena: Arena) -> Bounds:
    columns, rows = arena.used_columns, arena.used.rows
    right, bottom = TILES - leading_zeros(columns), TILES - leading_zeros(rows)
    return trailing_zeros(columns) * TILE, trailing_zeros(rows) * TILE, right * TILE, bottom * TILE


@kernel
def used_tile_count(arena: Arena) -> int:
    count = 0
    for row in range(TILES):
        count += count_ones(arena.used.columns[row])
    return count


@kernel(inline=True)
def has_reached_border(arena: Arena) -> bool:
    return (arena.used_columns | arena.used.rows) & ~((1 << TILES - BORDER) - (1 << BORDER)) != 0


@kernel(inline=True)
def is_within_border(x: int, y: int) -> bool:
    """Whether the window with this top-left cell is."""
    first, last = BORDER * TILE, (TILES - BORDER) * TILE - SIDE
    return first <= x <= last and first <= y <= last


@kernel
def list_surroundings(arena: Arena, tiles: Ptr[int]) -> int:
    """List the used tiles and those next to them, and return how many there are."""
    used, count = arena.used.columns, 0
    for row in range(trailing_zeros(arena.used.rows) - 1, TILES + 1 - leading_zeros(arena.used.rows)):
        columns = used[row - 1] | used[row] | used[row + 1]
        columns |= columns << 1 | columns >> 1
        while columns:
            tiles[count] = row * TILES + trailing_zeros(columns)
            columns &= columns - 1
            count += 1
    return count


@kernel
def wipe(arena: Arena) -> None:
    while arena.used.rows:
        row = trailing_zeros(arena.used.rows)
        columns = arena.used.columns[row]
        while columns:
            write_tile(arena.cells, row * TILES + trailing_zeros(columns), splat(Window, 0))
            columns &= columns - 1
        arena.used.rows &= arena.used.rows - 1
    clear(arena.used.columns, TILES)
    clear(arena.awake.columns, TILES)
    arena.generation = arena.used_columns = arena.awake.rows = 0


# Four bits say which bytes of a word changed. These are the columns that must then wake, as three bits:
# the first byte lies in the western tile's window, and the last in the eastern one's.
_WOKEN_BY = sum((bytes_ & 1 | 2 | bytes_ >> 3 << 2) << 4 * bytes_ for bytes_ in range(1, 16))


@kernel(inline=True)
def _woken(changed_bytes: int, column: int) -> int:
    return (_WOKEN_BY >> 4 * (changed_bytes & 15) & 7) << column - 1


@kernel(inline=True)
def _take_awake(arena: Arena) -> int:
    awake, rows, count = arena.awake.columns, arena.awake.rows, 0
    while rows:  # one loop, not two: the end of each row would be a mispredicted branch
        row = trailing_zeros(rows)
        columns = awake[row]
        arena.leapt[count] = row * TILES + trailing_zeros(columns)
        awake[row] = columns = columns & columns - 1
        rows ^= (columns == 0) << row
        count += 1
    arena.awake.rows, arena.leapt_count = 0, count
    return count


@kernel(inline=True)
def _wake_around(arena: Arena, tile: int, changes: Window) -> None:
    lanes = ~lane_bits(equal(reinterpret(QuarterBytes, folded(changes) & INSIDE), splat(QuarterBytes, 0)))
    top, bottom = lanes >> 4, lanes >> 4 * _TILE_LANES
    anywhere = top | top >> 12
    anywhere |= anywhere >> 4 | anywhere >> 8
    row, column = tile // TILES, tile & TILES - 1
    _add(arena.awake, row - 1, _woken(top, column))
    _add(arena.awake, row, _woken(anywhere, column))
    _add(arena.awake, row + 1, _woken(bottom, column))
    changed = (anywhere & 15 != 0) << column
    _add(arena.used, row, changed)
    arena.used_columns |= changed


Leap = Callable[[Arena], None]  # advances the arena by LEAP generations
Tick = Callable[[Ptr[U32], int], None]  # advances a stored window by some generations


@cache
def kernels_for(circuit: Circuit) -> tuple[Leap, Tick]:
    """The only two kernels that have to be compiled for each rule."""
    successor = successor_in(circuit)

    @kernel
    def leap(arena: Arena) -> None:
        # A generation at a time for all tiles: short, independent turns of a loop overlap in the CPU.
        count, windows = _take_awake(arena), arena.windows
        for i in range(count):
            store(windows + i * SIDE, successor(read_tile(arena.cells, arena.leapt[i])))
        for _ in range(LEAP - 2):
            for i in range(count):
                store(windows + i * SIDE, successor(load(Window, windows + i * SIDE)))
        for i in range(count):
            tile, after = arena.leapt[i], successor(load(Window, windows + i * SIDE))
            _wake_around(arena, tile, _load_column(_start_of(arena.cells, tile)) ^ after)
            write_tile(arena.cells, tile, after)
        arena.generation += LEAP

    @kernel
    def tick(window: Ptr[U32], generations: int) -> None:
        for _ in range(generations):
            store(window, successor(load(Window, window)))

    return leap, tick
