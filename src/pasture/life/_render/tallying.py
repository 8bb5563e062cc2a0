"""The kernel that adds up the cells under each pixel."""

from pasture._jit import U8, U32, Ptr, Struct, kernel
from pasture._jit.bits import count_ones, trailing_zeros
from pasture.life._quadtree import LEAF_SIDE


class Leaves(Struct):
    """A rectangle of leaves, whose top-left cell is at (x, y) from the first pixel's."""

    bits: Ptr[U32]
    planes: int
    nodes: Ptr[U32]
    columns: int
    rows: int
    x: int
    y: int


class Tally(Struct):
    """For each pixel, the count of its live cells, and with four channels their red, green and blue."""

    sums: Ptr[U32]
    width: int
    height: int
    channels: int
    shrink: int  # at most a leaf's side
    colors: Ptr[U8]


@kernel
def add_leaves(leaves: Leaves, tally: Tally) -> None:
    for row in range(leaves.rows):
        for column in range(leaves.columns):
            node = leaves.nodes[row * leaves.columns + column]
            if node:
                bits = leaves.bits + node * leaves.planes * LEAF_SIDE
                x, y = leaves.x + column * LEAF_SIDE, leaves.y + row * LEAF_SIDE
                for line in range(LEAF_SIDE):
                    if 0 <= y + line < tally.height * tally.shrink:
                        _add_line(bits + line, leaves.planes, x, y + line, tally)


@kernel
def _add_line(bits: Ptr[U32], planes: int, x: int, y: int, tally: Tally) -> None:
    live = 0
    for plane in range(planes):
        live |= bits[plane * LEAF_SIDE]
    while live:
        column = (x + trailing_zeros(live)) // tally.shrink
        cells = live & ((1 << (column + 1) * tally.shrink - x) - 1)
        live ^= cells
        if 0 <= column < tally.width:
            pixel = tally.sums + (y // tally.shrink * tally.width + column) * tally.channels
            pixel[0] += count_ones(cells)
            while cells and tally.channels > 1:
                state = 0
                for plane in range(planes):
                    state |= (bits[plane * LEAF_SIDE] >> trailing_zeros(cells) & 1) << plane
                for channel in range(3):
                    pixel[1 + channel] += tally.colors[3 * state + channel]
                cells &= cells - 1
