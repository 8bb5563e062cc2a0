"""Kernels that total a quadtree from the leaves up."""

from pasture._jit import U32, Ptr, kernel
from pasture._jit.bits import count_ones
from pasture._jit.pointers import recast

_PLANE_WORDS = 16


@kernel
def count_cells(leaves: Ptr[U32], count: int, planes: int, populations: Ptr[int]) -> None:
    for leaf in range(count):
        words = recast(int, leaves) + leaf * planes * _PLANE_WORDS
        population = 0
        for word in range(_PLANE_WORDS):
            live = 0
            for plane in range(planes):
                live |= words[plane * _PLANE_WORDS + word]
            population += count_ones(live)
        populations[leaf] = population


@kernel
def add_children(layer: Ptr[U32], count: int, below: Ptr[int], totals: Ptr[int]) -> None:
    for node in range(count):
        children = layer + 4 * node
        totals[node] = below[children[0]] + below[children[1]] + below[children[2]] + below[children[3]]
