"""The circuit of a two-state rule: adders that count the neighbours, and a search for the rest."""

from functools import lru_cache
from random import Random

from pasture.life._rules.blocks import ALL, CENTRE, LIVE, NE, NW, SE, SW, E, N, S, W
from pasture.life._rules.circuit import Circuit
from pasture.life._rules.synthesis.network import EAST, WEST, Network
from pasture.life._rules.synthesis.search import build

ABOVE, OWN, BELOW = COLUMN = LIVE[N], LIVE[CENTRE], LIVE[S]


@lru_cache(maxsize=256)
def circuit_for(table: int) -> Circuit:
    """The table must leave empty space empty."""
    network = Network(COLUMN, ALL)
    _count_moore(network)
    for cell in COLUMN:
        _beside(network, cell)
    build(network, table, ALL ^ table, Random(0))
    network.keep([table])
    return network.circuit([table])


def _beside(network: Network, signal: int) -> tuple[int, int]:
    """A function of the centre column, taken at the west column and at the east one."""
    shifted = []
    for operation, cells in (WEST, (NW, W, SW)), (EAST, (NE, E, SE)):
        table = 0
        for block in (above | own | below for above in (0, N) for own in (0, CENTRE) for below in (0, S)):
            if signal >> block & 1:
                cases = ALL
                for cell, source in zip(cells, (N, CENTRE, S), strict=True):
                    cases &= LIVE[cell] if block & source else ~LIVE[cell]
                table |= cases
        network.gates.setdefault(table, (operation, signal, 0))
        shifted.append(table)
    return shifted[0], shifted[1]


def _count_moore(network: Network) -> None:
    ones, twos = network.add(ABOVE, BELOW, OWN)
    _, carry = network.add(*_beside(network, ones), ABOVE ^ BELOW)
    west, east = _beside(network, twos)
    twos, fours = network.add(west, east, carry)
    network.odd(twos, ABOVE & BELOW)
    network.odd(fours, network.both(twos, ABOVE & BELOW))
