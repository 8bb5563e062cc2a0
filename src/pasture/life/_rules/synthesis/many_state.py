"""Circuits for rules with many states, built around the circuit of a two-state rule."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial, reduce
from random import Random

from pasture.life._rules.blocks import CELLS, CENTRE
from pasture.life._rules.circuit import FIRST_INPUT, ONES, ZEROS, Circuit, Gate, Operation
from pasture.life._rules.synthesis.network import AND, AND_NOT, EAST, OR, WEST, Network
from pasture.life._rules.synthesis.rewiring import shrunk
from pasture.life._rules.synthesis.search import build

Successors = tuple[tuple[int, int], ...]  # for each state: the next if the cell is to be dead, and if alive

_MOVES_A_PLANE = 30


class _Assembly:
    """A circuit being put together from gates and smaller circuits."""

    def __init__(self, planes: int) -> None:
        self._first_gate = FIRST_INPUT + 3 * planes
        self._signals: dict[Gate, int] = {}
        # The row above, the row itself and the row below, each as a signal for every plane.
        self.rows = [range(FIRST_INPUT + row, self._first_gate, 3) for row in range(3)]

    def gate(self, operation: Operation, a: int, b: int) -> int:
        return self._signals.setdefault(Gate(operation, a, b), self._first_gate + len(self._signals))

    def include(self, part: Circuit, inputs: Sequence[int]) -> tuple[int, ...]:
        signals = [ZEROS, ONES, *inputs]
        for operation, a, b in part.gates:
            signals.append(self.gate(operation, signals[a], signals[b]))
        return tuple(signals[output] for output in part.outputs)

    def circuit(self, outputs: tuple[int, ...]) -> Circuit:
        return Circuit(tuple(self._signals), outputs)


def with_ageing(base: Circuit, states: int) -> Circuit:
    assembly = _Assembly((states - 1).bit_length())

    def alive(row: Sequence[int]) -> int:
        """State 1 has bit 0 and lacks each bit that another odd state has."""
        bits = [bit for plane, bit in enumerate(row) if plane and (1 << plane) + 1 < states]
        return reduce(lambda so_far, bit: assembly.gate(AND_NOT, so_far, bit), bits, row[0])

    living = [alive(row) for row in assembly.rows]
    (verdict,) = assembly.include(base, living)
    successors = ((0, 1), (2, 1), *(((state + 1) % states,) * 2 for state in range(2, states)))
    return assembly.circuit(assembly.include(_transition(successors), [verdict, *assembly.rows[1]]))


def with_history(base: Circuit, neighbours: int, successors: Successors) -> Circuit:
    assembly = _Assembly(3)
    living = [row[0] for row in assembly.rows]
    # Of the seven states, only the wall, 6, has both of the high bits.
    walls = [assembly.gate(AND, row[1], row[2]) for row in assembly.rows]
    (walled,) = assembly.include(_touching(neighbours), walls)
    (verdict,) = assembly.include(base, living)
    verdict = assembly.gate(AND_NOT, verdict, assembly.gate(AND, walled, living[1]))
    return assembly.circuit(assembly.include(_transition(successors), [verdict, *assembly.rows[1]]))


def _touching(neighbours: int) -> Circuit:
    """Whether any neighbour is on, for a centre that is off."""
    assembly = _Assembly(1)
    rows = [row[0] for row in assembly.rows]

    def any_of(signals: Iterable[int]) -> int:
        return reduce(partial(assembly.gate, OR), signals)

    west, middle, east = (
        any_of(row for row, cell in zip(rows, CELLS[column::3], strict=True) if cell & (neighbours | CENTRE))
        for column in range(3)
    )
    sides = assembly.gate(WEST, west, ZEROS), assembly.gate(EAST, east, ZEROS)
    return assembly.circuit((any_of([middle, *sides]),))


@lru_cache(maxsize=256)
def _transition(successors: Successors) -> Circuit:
    """From whether the cell is to be alive, and the bits of its state, to the bits of its next state."""
    planes = (len(successors) - 1).bit_length()
    following = [state for pair in successors for state in pair]  # by case: twice the state, plus the verdict

    def bits(numbers: Sequence[int], count: int) -> list[int]:
        return [sum((n >> bit & 1) << case for case, n in enumerate(numbers)) for bit in range(count)]

    ones = (1 << len(following)) - 1
    network, outputs = Network(bits(range(len(following)), planes + 1), ones), bits(following, planes)
    random = Random(0)
    for output in outputs:
        build(network, output, ones ^ output, random)
    return shrunk(network, outputs, _MOVES_A_PLANE * planes, random).circuit(outputs)
