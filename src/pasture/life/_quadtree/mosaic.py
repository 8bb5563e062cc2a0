"""A quadtree as a flat list of placed leaves: the form that readers produce and flat engines trade in."""

from collections.abc import Callable

from pasture._jit import U32, Ptr, Struct, allocate, kernel, pointer
from pasture._jit.bits import mix
from pasture.life._quadtree.tree import LEAF_LEVEL, LEAF_SIDE, Quadtree

MAX_LEVEL = 62  # places are machine integers


class Piece(Struct):
    """A square at a column and row, both counted in its own sides and never negative."""

    column: int
    row: int
    node: int


@kernel
def _split_in_z_order(pieces: Ptr[Piece], count: int, layer: Ptr[U32], children: Ptr[Piece]) -> int:
    found = 0
    for i in range(count):
        piece = pieces[i]
        for corner in range(4):
            child = children[found]
            child.column, child.row = 2 * piece.column + (corner & 1), 2 * piece.row + (corner >> 1)
            child.node = layer[4 * piece.node + corner]
            found += child.node != 0
    return found


def pieces_of(
    tree: Quadtree, split: Callable[[Ptr[Piece], int, Ptr[U32], Ptr[Piece]], int] = _split_in_z_order
) -> tuple[Ptr[Piece], int]:
    """Every occupied leaf, and their count. Check `occupied_leaves` and `MAX_LEVEL` first.

    `split` lists the occupied children of one level's pieces, and so decides the order.
    """
    pieces, spare = allocate(Piece, tree.occupied_leaves + 1), allocate(Piece, tree.occupied_leaves + 1)
    pieces[0].node, count = tree.root, int(tree.root != 0)
    for layer in reversed(tree.layers):
        count = split(pieces, count, pointer(U32, layer), spare)
        pieces, spare = spare, pieces
    return pieces, count


class _Level(Struct):
    """The pieces of one level, numbered from 1 as they turn up, and found again by their place."""

    pieces: Ptr[Piece]
    count: int
    slots: Ptr[U32]
    mask: int


def assemble(planes: int, pieces: Ptr[Piece], count: int, bits: Ptr[U32], x: int, y: int) -> Quadtree:
    """The tree of `count` leaves, with column 0 and row 0 at the cell (x, y).

    A piece's `node` is the index of its leaf in `bits`. Empty leaves are fine, and leaves at one place
    are overlaid.
    """
    words = planes * LEAF_SIDE
    level, leaves = _level_for(count), allocate(U32, (count + 1) * words)
    spread = _merge_leaves(pieces, count, bits, words, level, leaves)
    if not level.count:
        return Quadtree.empty(planes)
    packed, layers = leaves.view((level.count + 1) * words).tobytes(), []
    for _ in range(max(spread.bit_length(), 1)):
        children, level, layer = level, _level_for(level.count), allocate(U32, 4 * (level.count + 1))
        _join(children, level, layer)
        layers.append(layer.view(4 * (level.count + 1)).tobytes())
    root, side = level.pieces[1], LEAF_LEVEL + len(layers)
    return Quadtree(planes, packed, tuple(layers), x + (root.column << side), y + (root.row << side))


def _level_for(count: int) -> _Level:
    slots = 2 << count.bit_length()
    return _Level(pieces=allocate(Piece, count + 1), slots=allocate(U32, slots), mask=slots - 1)


@kernel
def _node_at(level: _Level, column: int, row: int) -> int:
    slot = mix(mix(column) + row) & level.mask
    while level.slots[slot]:
        piece = level.pieces[level.slots[slot]]
        if piece.column == column and piece.row == row:
            return level.slots[slot]
        slot = (slot + 1) & level.mask
    level.count += 1
    level.slots[slot] = level.count
    level.pieces[level.count].column, level.pieces[level.count].row = column, row
    return level.count


@kernel
def _merge_leaves(
    pieces: Ptr[Piece], count: int, bits: Ptr[U32], words: int, level: _Level, out: Ptr[U32]
) -> int:
    """Returns the bits in which the occupied places differ, which tell the height of the tree."""
    spread = 0
    for i in range(count):
        piece, live = pieces[i], 0
        source = bits + piece.node * words
        for word in range(words):
            live |= source[word]
        if live:
            target = out + _node_at(level, piece.column, piece.row) * words
            for word in range(words):
                target[word] |= source[word]
            spread |= (piece.column ^ level.pieces[1].column) | (piece.row ^ level.pieces[1].row)
    return spread


@kernel
def _join(children: _Level, parents: _Level, layer: Ptr[U32]) -> None:
    for node in range(1, children.count + 1):
        child = children.pieces[node]
        parent = _node_at(parents, child.column >> 1, child.row >> 1)
        layer[4 * parent + 2 * (child.row & 1) + (child.column & 1)] = node
