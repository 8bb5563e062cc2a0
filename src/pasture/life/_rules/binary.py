"""Two-state rules on the 3×3 block."""

from dataclasses import dataclass

from pasture.life._rules.circuit import CONWAY, Circuit
from pasture.life._rules.rule import Automaton


@dataclass(frozen=True)
class Binary(Automaton):
    # Bit n is the next state of the block n, read row by row with NW its highest bit (256) and the centre 16.
    # This is the rule as written, before any allowance for birth on 0.
    table: int

    def circuits(self) -> tuple[Circuit, ...]:
        return (CONWAY,)
