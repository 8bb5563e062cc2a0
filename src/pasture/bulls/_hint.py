"""The hint that a guess earns."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from pasture._errors import PastureError


@dataclass(frozen=True, order=True)
class Hint:
    """Bulls are right symbols in the right place. Cows are right symbols in a wrong place."""

    bulls: int
    cows: int

    def __str__(self) -> str:
        return f"{self.bulls}A{self.cows}B"


def hint(secret: Sequence[Hashable], guess: Sequence[Hashable]) -> Hint:
    """Score a guess against a secret, matching each copy of a symbol once.

    >>> print(hint("1807", "7810"), hint("1123", "0111"))
    1A3B 1A1B
    """
    if len(secret) != len(guess):
        raise PastureError(
            f"the secret has length {len(secret)} and the guess has length {len(guess)}: they must be equal."
        )
    bulls = cows = 0
    # A symbol's unmatched copies so far: positive when they are the secret's, negative when the guess's.
    surplus: Counter[Hashable] = Counter()
    for hidden, guessed in zip(secret, guess, strict=True):
        if hidden == guessed:
            bulls += 1
            continue
        if surplus[hidden] < 0:
            cows += 1
        if surplus[guessed] > 0:
            cows += 1
        surplus[hidden] += 1
        surplus[guessed] -= 1
    return Hint(bulls, cows)
