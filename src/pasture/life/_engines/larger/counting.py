"""Counting neighbours a row at a time, and applying the rule to the counts.

A cell's count is that of the cell above, plus the neighbourhood's lower edge, less the edge that it has left
behind. For a square those edges are rows, which prefix sums give. For a diamond they are diagonals, each a
running sum from the row above. Neither costs more for a longer range. A circle's edge is added cell by cell.

All of it reads a *window*: a byte for each cell, 1 where the state is 1, with empty rows above, so that the
counts can start from nothing. For a diamond there are empty columns on both sides too.
"""

from typing import Annotated

from pasture._jit import I8, I16, I32, U8, U32, Ptr, Struct, kernel
from pasture._jit.bits import lesser
from pasture._jit.vectors import (
    Vector,
    convert,
    equal,
    less,
    load,
    reinterpret,
    select,
    shuffle,
    splat,
    store,
)
from pasture.life._engines.bytewise import Cells

LANES = Cells.lanes
SLACK = 4 * LANES  # for whole vectors past the end of a row
_FITS_A_BYTE = 127


class Law(Struct):
    """The rule. Counts include the cell itself."""

    reach: int
    is_diamond: bool
    is_circle: bool
    half_heights: Ptr[int]
    last_state: int
    least_birth: int
    births: int  # how many counts, from the least
    least_survival: int
    survivals: int


class Bench(Struct):
    """One thread's working space, for a rectangle of `width` by `height` cells."""

    taken: Annotated[Ptr[int], 8]
    window: Ptr[U8]
    pitch: int
    width: int  # whole vectors
    height: int
    counts: Ptr[I32]
    edge: Ptr[I16]  # how this row's counts differ from the last's
    sums: Ptr[I16]  # what the shape needs to work that out


class _Small(Vector, item=I8, lanes=LANES):
    pass


class _Sums(Vector, item=I16, lanes=LANES):
    pass


class _Counts(Vector, item=I32, lanes=LANES):
    pass


class _Unsigned(Vector, item=U32, lanes=LANES):
    pass


_by_1, _by_2, _by_4, _by_8, _by_16 = (
    shuffle(list(range(LANES - n, 2 * LANES - n))) for n in (1, 2, 4, 8, 16)
)
_last_lane = shuffle([LANES - 1] * LANES)


@kernel(inline=True)
def sums_needed(law: Law, bench: Bench) -> int:
    return 2 * (bench.width + bench.height + 4 * law.reach + LANES)


@kernel(inline=True)
def find_edge(law: Law, bench: Bench, row: Ptr[U8], y: int) -> None:
    """`row` is the window at column 0 of row y. Rows come in order, from twice the range above the first."""
    if law.is_diamond:
        _diamond_edge(law.reach, bench, row, y)
    elif law.is_circle:
        _circle_edge(law, bench, row)
    else:
        _square_edge(law.reach, bench, row)


@kernel(inline=True)
def _difference(added: Ptr[U8], removed: Ptr[U8]) -> _Small:
    return load(_Small, added) - load(_Small, removed)


@kernel(inline=True)
def _square_edge(reach: int, bench: Bench, row: Ptr[U8]) -> None:
    entering, leaving = row + reach * (bench.pitch - 1), row - (reach + 1) * bench.pitch - reach
    before, edge, none, so_far = bench.sums, bench.edge, splat(_Small, 0), splat(_Sums, 0)
    for x in range(0, bench.width + 2 * reach, LANES):
        cells = _difference(entering + x, leaving + x)
        cells = cells + _by_1(none, cells)
        cells = cells + _by_2(none, cells)
        cells = cells + _by_4(none, cells)
        cells = cells + _by_8(none, cells)
        sums = convert(_Sums, cells + _by_16(none, cells))
        store(before + x + 1, so_far + sums)
        so_far = so_far + _last_lane(sums, sums)
    for x in range(0, bench.width, LANES):
        store(edge + x, load(_Sums, before + x + 2 * reach + 1) - load(_Sums, before + x))


@kernel(inline=True)
def _diamond_edge(reach: int, bench: Bench, row: Ptr[U8], y: int) -> None:
    """Each diagonal keeps one sum, for the two of the four sides that lie along it."""
    pitch, width, edge = bench.pitch, bench.width, bench.edge
    falling = bench.sums + (bench.height + 2 * reach - y)
    rising = bench.sums + (bench.width + bench.height + 6 * reach + LANES + y)
    bottom, top, middle = row + reach * pitch, row - (reach + 1) * pitch, row - pitch
    for x in range(-2 * reach, width, LANES):
        change = _difference(bottom + x, middle + x - reach - 1) + _difference(
            top + x - pitch - 1, middle + x + reach
        )
        store(falling + x, load(_Sums, falling + x) + convert(_Sums, change))
    for x in range(0, width + 2 * reach, LANES):
        change = _difference(bottom + x - pitch + 1, middle + x + reach + 1) + _difference(
            top + x, middle + x - reach
        )
        store(rising + x, load(_Sums, rising + x) + convert(_Sums, change))
    for x in range(0, width, LANES):
        store(edge + x, load(_Sums, falling + x) + load(_Sums, rising + x))


@kernel(inline=True)
def _circle_edge(law: Law, bench: Bench, row: Ptr[U8]) -> None:
    pitch, columns, half_heights = bench.pitch, 2 * law.reach + 1, law.half_heights
    for x in range(0, bench.width, LANES):
        total, left = splat(_Sums, 0), row + x - law.reach
        for first in range(0, columns, _FITS_A_BYTE):
            part = splat(_Small, 0)
            for column in range(first, lesser(first + _FITS_A_BYTE, columns)):
                down = half_heights[column] * pitch
                part = part + _difference(left + column + down, left + column - down - pitch)
            total = total + convert(_Sums, part)
        store(bench.edge + x, total)


@kernel(inline=True)
def count(counts: Ptr[I32], edge: Ptr[I16]) -> _Counts:
    """Move a vector of counts down a row."""
    moved = load(_Counts, counts) + convert(_Counts, load(_Sums, edge))
    store(counts, moved)
    return moved


@kernel(inline=True)
def successors(law: Law, cells: Cells, counts: _Counts) -> Cells:
    dead, alive = equal(cells, splat(Cells, 0)), equal(cells, splat(Cells, 1))
    born = dead & _among(counts, law.least_birth, law.births)
    surviving = alive & _among(counts, law.least_survival, law.survivals)
    older = (cells + 1) & ~(dead | equal(cells, splat(Cells, law.last_state)))
    return select(born | surviving, splat(Cells, 1), older)


@kernel(inline=True)
def _among(counts: _Counts, least: int, many: int) -> Cells:
    return convert(Cells, less(reinterpret(_Unsigned, counts - least), splat(_Unsigned, many)))
