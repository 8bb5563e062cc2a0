"""Reading growth from populations. All of it is observation: a pattern may yet stop, at any time."""

from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

Growth = Literal["linear", "quadratic"]

_PERIODS_SEEN = 4
_DOUBLINGS_SEEN = 3
_LEAST_POPULATION = 5000  # smaller patterns can look like anything for a while
_GAIN_RATIOS: dict[Growth, tuple[float, float]] = {"linear": (1.8, 2.2), "quadratic": (3.4, 4.6)}


class Beat(NamedTuple):
    """A population that gains the same in every period, as that of a gun or a puffer does."""

    start: int
    period: int
    populations: list[int]  # for two periods

    def population_at(self, generation: int) -> int:
        periods, phase = divmod(generation - self.start, self.period)
        first, second = self.populations[phase :: self.period]
        return first + periods * (second - first)


def beat_in(populations: list[int], start: int) -> Beat | None:
    """The populations are of generation `start` and each one after it."""
    counts = np.array(populations)
    for period in range(1, len(populations) // _PERIODS_SEEN + 1):
        if 0 < populations[period] - populations[0] == populations[2 * period] - populations[period]:
            gains = counts[period:] - counts[:-period]
            if gains.min() > 0 and np.array_equal(gains[period:], gains[:-period]):
                return Beat(start, period, populations[: 2 * period])
    return None


def trend_in(populations: list[int]) -> Growth | None:
    """The populations are of generations that double. Linear growth doubles the gain each time."""
    gains = [after - before for before, after in pairwise(populations)][-_DOUBLINGS_SEEN - 1 :]
    if len(gains) <= _DOUBLINGS_SEEN or min(gains) <= 0 or populations[-1] < _LEAST_POPULATION:
        return None
    for growth, (least, most) in _GAIN_RATIOS.items():
        if all(least <= later / gain <= most for gain, later in pairwise(gains)):
            return growth
    return None
