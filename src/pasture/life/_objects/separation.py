"""Splitting something periodic into strict objects: as many parts as can each do the same on their own.

Cells that touch, or that cause one another, make up an *atom*, which is never split. Atoms affect each
other only at a *junction*: a dead cell beside several of them, which stays dead with all of them there.
A split is valid if at no junction would one part, alone, give birth. So a part that would must be joined to
another that is there; where there is a choice, the choices are searched for the split with the most parts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations

import numpy as np

from pasture.life._objects.cells import ROW, Cells, Numbers, components, orientations
from pasture.life._objects.orbit import MAX_CODED_CELLS, Orbit, apgcode, orbit_of

Codes = tuple[str | None, ...]  # None for an object that is past the limits
Junction = frozenset[tuple[int, int]]  # each atom there, with its cells as bits of the 3×3 block
Split = dict[int, int]  # from each atom to the lowest atom of its part

_OFFSETS = np.array([down * ROW + across for down in (-1, 0, 1) for across in (-1, 0, 1)])
_BITS = 1 << np.arange(9)  # of a cell in the block that is centred at each offset from it
_MAX_TRIALS = 2_000_000  # junctions looked at in one search; after that its atoms are left as one object
_MAX_CELLS = 2 * MAX_CODED_CELLS  # in all phases together
_REMEMBERED_CELLS = 200


def objects_in(cells: Cells, table: int) -> Codes:
    """The apgcode of each strict object. The cells must repeat as one, in a rule that has apgcodes."""
    if len(cells) > _REMEMBERED_CELLS:
        return _objects_in(cells, table)
    return _remembered((cells - cells[0]).tobytes(), table)


@lru_cache(maxsize=1 << 16)
def _remembered(shape: bytes, table: int) -> Codes:
    cells = np.frombuffer(shape, np.int64)
    turned = (np.sort(ys * ROW + xs) for xs, ys in orientations(cells))
    first = min((side - side[0]).tobytes() for side in turned)
    return _objects_in(cells, table) if first == shape else _remembered(first, table)


def _objects_in(cells: Cells, table: int) -> Codes:
    orbit = orbit_of(cells, table)
    if sum(map(len, orbit.phases)) > _MAX_CELLS:
        return (None,)
    parts = separated(orbit, table)
    if len(parts) == 1:
        return (apgcode(orbit),)
    return tuple(code for part in parts for code in objects_in(part, table))


def separated(orbit: Orbit, table: int) -> list[Cells]:
    """The first phase of each strict object."""
    atoms, count = components(orbit.phases, 1, orbit.shift)
    if count == 1:
        return orbit.phases[:1]
    found = {junction for pair in zip(orbit.phases, atoms, strict=True) for junction in _junctions(*pair)}
    junctions = sorted((junction for junction in found if _matters(junction, table)), key=sorted)
    sizes = np.bincount(np.concatenate(atoms[1:])).tolist()
    part_of = np.arange(count)
    for tangle in _tangles(junctions):
        for atom, part in _finest_split(tangle, sizes, table).items():
            part_of[atom] = part
    return grouped_by(orbit.phases[0], part_of[atoms[0]])


def grouped_by(cells: Cells, numbers: Numbers) -> list[Cells]:
    """The cells of each number that occurs, in order."""
    order = np.argsort(numbers, kind="stable")
    return np.split(cells[order], np.flatnonzero(np.diff(numbers[order])) + 1)


def _junctions(cells: Cells, atoms: Numbers) -> Iterator[Junction]:
    centres = (cells[:, None] + _OFFSETS).ravel()
    order = centres.argsort()
    owners, bits = atoms[order // 9], _BITS[order % 9]
    starts = np.flatnonzero(np.diff(centres[order], prepend=centres.min() - 1))
    ends = np.append(starts[1:], len(order))
    shared = np.minimum.reduceat(owners, starts) != np.maximum.reduceat(owners, starts)
    for start, end in zip(starts[shared], ends[shared], strict=True):
        yield frozenset(
            _blocks(zip(owners[start:end].tolist(), bits[start:end].tolist(), strict=True)).items()
        )


def _blocks(pieces: Iterable[tuple[int, int]]) -> Counter[int]:
    """All the bits of each owner."""
    blocks = Counter[int]()
    for owner, bits in pieces:
        blocks[owner] |= bits
    return blocks


def _matters(junction: Junction, table: int) -> bool:
    blocks = [block for _, block in junction]
    return any(
        table >> sum(some) & 1 for size in range(1, len(blocks)) for some in combinations(blocks, size)
    )


def _tangles(junctions: list[Junction]) -> Iterator[list[Junction]]:
    """The junctions, in groups that share no atom."""
    junctions_at = defaultdict(list)
    for junction in junctions:
        for atom, _ in junction:
            junctions_at[atom].append(junction)
    while junctions_at:
        tangle = junctions_at.popitem()[1]
        for junction in tangle:  # which grows
            for atom, _ in junction:
                tangle += junctions_at.pop(atom, [])
        yield list(dict.fromkeys(tangle))


def _finest_split(junctions: list[Junction], sizes: list[int], table: int) -> Split:
    """Of the valid splits with the most parts, the one with the smallest, whichever way the pattern lies."""
    atoms = sorted({atom for junction in junctions for atom, _ in junction})

    def rank(split: Split) -> tuple[int, list[int]]:
        totals = Counter[int]()
        for atom, part in split.items():
            totals[part] += sizes[atom]
        return -len(totals), sorted(totals.values())

    queue, seen = [((0, list[int]()), tuple(atoms))], set()
    for _ in range(_MAX_TRIALS // len(junctions)):
        split = dict(zip(atoms, heappop(queue)[1], strict=True))
        choices = _remedies(split, junctions, table)
        if not choices:
            return split
        for choice in choices:
            if (parts := tuple(choice.values())) not in seen:
                seen.add(parts)
                heappush(queue, (rank(choice), parts))
    return dict.fromkeys(atoms, atoms[0])


def _remedies(split: Split, junctions: list[Junction], table: int) -> list[Split]:
    """Coarser splits, of which every valid one is a coarsening in turn. None at all if this one is valid."""
    fewest: list[tuple[int, int]] = []
    for junction in junctions:
        blocks = _blocks((split[atom], bits) for atom, bits in junction)
        for part, block in blocks.items():
            if table >> block & 1 and (not fewest or len(blocks) <= len(fewest)):
                fewest = [(min(part, other), max(part, other)) for other in blocks if other != part]
        if len(fewest) == 1:
            break
    return [{atom: low if part == high else part for atom, part in split.items()} for low, high in fewest]
