"""A rule as logic gates, which step a whole row of cells with each operation.

A signal is a word with a bit for each cell of a row, the leftmost cell the lowest. A state is spread
over *planes*, one for each of its bits. Signals are numbered: all zeros, all ones, then for each plane
the row above, the row itself and the row below, and then the gates in order.
"""

from enum import IntEnum
from typing import NamedTuple

ZEROS, ONES, FIRST_INPUT = 0, 1, 2


class Operation(IntEnum):
    AND = 0
    OR = 1
    XOR = 2
    AND_NOT = 3  # a & ~b
    WEST = 4  # each cell takes a's value at its left neighbour; b is ZEROS
    EAST = 5


class Gate(NamedTuple):
    operation: Operation
    a: int
    b: int


class Circuit(NamedTuple):
    """No path from an input to an output looks more than one cell to the west or east."""

    gates: tuple[Gate, ...]
    outputs: tuple[int, ...]  # the row's next generation: a signal for each plane


def _conway() -> Circuit:
    """Add each column of three, then the three columns. A long run of `synthesis.rewiring` found the end."""
    gates: list[Gate] = []
    above, own, below = range(FIRST_INPUT, FIRST_INPUT + 3)

    def gate(operation: Operation, a: int, b: int = ZEROS) -> int:
        gates.append(Gate(operation, a, b))
        return below + len(gates)

    both, either, odd, but_not, west, east = Operation
    pair1, pair2 = gate(odd, above, below), gate(both, above, below)
    own_carry = gate(both, pair1, own)
    column1, column2 = gate(odd, pair1, own), gate(either, pair2, own_carry)
    west1, east1, west2, east2 = (gate(side, bit) for bit in (column1, column2) for side in (west, east))
    sides1 = gate(odd, west1, east1)
    odd_or_alive = gate(either, gate(odd, sides1, pair1), own)
    # Where that holds, a cell lives if exactly one of four twos is on: west2, east2, pair2 and a carry.
    pair_or_carry = gate(odd, column2, gate(but_not, gate(odd, own_carry, east1), sides1))  # but not both
    odd_of_three = gate(odd, pair_or_carry, east2)
    odd_of_four = gate(odd, odd_of_three, west2)
    too_many = gate(odd, pair2, gate(but_not, pair_or_carry, gate(odd, odd_of_three, pair2)))
    output = gate(both, gate(but_not, odd_of_four, too_many), odd_or_alive)
    return Circuit(tuple(gates), (output,))


CONWAY = _conway()
