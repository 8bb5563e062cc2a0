"""A small decision tree as a circuit, which steps hundreds of cells for the price of looking up a few."""

from collections import defaultdict

from pasture.life._rules.circuit import FIRST_INPUT, ONES, ZEROS, Circuit, Gate, Operation
from pasture.life._rules.rule_file.tree import Offset, Tree

AND, OR, XOR, AND_NOT, WEST, EAST = Operation


def circuit_of(tree: Tree, most_gates: int) -> Circuit | None:
    """None if it would take more gates than that."""
    if sum(map(len, tree.levels)) > most_gates // 2:
        return None
    planes = (tree.states - 1).bit_length()
    gates = _Gates(planes, tree.states)
    below = [
        [ONES if state >> plane & 1 else ZEROS for state in range(tree.states)] for plane in range(planes)
    ]
    for cell, level in zip(reversed(tree.cells), reversed(tree.levels), strict=True):
        below = [[gates.choose(cell, [bits[child] for child in node]) for node in level] for bits in below]
        if len(gates.signals) > most_gates:
            return None
    return Circuit(tuple(gates.signals), tuple(root for (root,) in below))


class _Gates:
    """Gates, each made once, and none whose result is plain without it."""

    def __init__(self, planes: int, states: int) -> None:
        self._planes, self._states = planes, states
        self.signals: dict[Gate, int] = {}

    def choose(self, cell: Offset, options: list[int]) -> int:
        """The option that goes with the cell's state."""
        states_of = defaultdict(set)
        for state, option in enumerate(options):
            states_of[option].add(state)
        usual = chosen = max(states_of, key=lambda option: (option == ZEROS, len(states_of[option])))
        for option, states in states_of.items():
            if option != usual:
                matches = self._is_among(states, cell[1], range(1 << self._planes))
                if cell[0]:
                    matches = self._gate(WEST if cell[0] < 0 else EAST, matches, ZEROS)
                chosen = self._odd(chosen, self._both(matches, self._odd(usual, option)))
        return chosen

    def _is_among(self, states: set[int], down: int, known: range) -> int:
        """Whether a row's cells have one of the states, given that their high bits put them in `known`."""
        answers = {state in states for state in known if state < self._states}
        if len(answers) == 1:
            return ONES if answers.pop() else ZEROS
        half = len(known) // 2
        low = self._is_among(states, down, known[:half])
        if known[half] >= self._states:
            return low
        high = self._is_among(states, down, known[half:])
        bit = FIRST_INPUT + 3 * (half.bit_length() - 1) + 1 + down
        if high == ZEROS:
            return self._gate(AND_NOT, low, bit)
        return self._odd(low, self._both(bit, self._odd(low, high)))

    def _odd(self, a: int, b: int) -> int:
        a, b = sorted((a, b))
        return ZEROS if a == b else b if a == ZEROS else self._gate(XOR, a, b)

    def _both(self, a: int, b: int) -> int:
        a, b = sorted((a, b))
        return ZEROS if a == ZEROS else b if a in (ONES, b) else self._gate(AND, a, b)

    def _gate(self, operation: Operation, a: int, b: int) -> int:
        return self.signals.setdefault(
            Gate(operation, a, b), FIRST_INPUT + 3 * self._planes + len(self.signals)
        )
