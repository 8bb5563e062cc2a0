"""Reading growth from populations. All of it is observation: a pattern may yet stop, at any time."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from pasture.life._objects.cells import Numbers

Growth = Literal["linear", "quadratic"]

_PERIODS_SEEN = 4
_COMMON_PERIODS = 120  # a multiple of nearly every period in ash
_DOUBLINGS_SEEN = 3
_LEAST_POPULATION = 5000  # smaller patterns can look like anything for a while
_GAIN_RATIOS: dict[Growth, tuple[float, float]] = {"linear": (1.8, 2.2), "quadratic": (3.4, 4.6)}


class Beat(NamedTuple):
    """A population that gains the same in every period, as that of a gun or a puffer does."""

    start: int
    period: int
    populations: Sequence[int]  # for one period
    gains: Sequence[int]  # in a period, from each generation on; these repeat, as the output oscillates

    def population_at(self, generation: int) -> int:
        periods, phase = divmod(generation - self.start, self.period)
        gains = [
            self.gains[(phase + turn * self.period) % len(self.gains)] for turn in range(len(self.gains))
        ]
        rounds, rest = divmod(periods, len(gains))
        return self.populations[phase] + rounds * sum(gains) + sum(gains[:rest])


def beat_in(populations: Sequence[int], textures: Sequence[int], start: int) -> Beat | None:
    """Both are of generation `start` and each one after it."""
    counts, hashes = np.array(populations), np.array(textures)
    for period in range(1, len(populations) // _PERIODS_SEEN + 1):
        lags = [lag for lag in (period, _COMMON_PERIODS) if lag + period < len(populations)]
        gain = populations[period] - populations[0]
        if all(populations[lag + period] - populations[lag] != gain for lag in lags):
            continue
        gains = _added(counts, period)
        if sum(gains) > 0 and (period % len(gains) == 0 or len(gains) * _PERIODS_SEEN <= period):
            # The population cannot tell a switch engine from its mirror image, half a period on.
            if not _added(hashes, period) and _added(hashes, 2 * period, period):
                period *= 2
            return Beat(start, period, populations[:period], _added(counts, period))
    return None


def _added(totals: Numbers, period: int, longest: int | None = None) -> list[int]:
    """What each period adds, if that repeats within `longest` generations: one round of it, or nothing."""
    added = totals[period:] - totals[:-period]
    for lag in np.flatnonzero(added[1 : (longest or period) + 1] == added[0]) + 1:
        if np.array_equal(added[lag:], added[:-lag]):
            return list(map(int, added[:lag]))
    return []


def trend_in(populations: list[int]) -> Growth | None:
    """The populations are of generations that double. Linear growth doubles the gain each time."""
    gains = [after - before for before, after in pairwise(populations)][-_DOUBLINGS_SEEN - 1 :]
    if len(gains) <= _DOUBLINGS_SEEN or min(gains) <= 0 or populations[-1] < _LEAST_POPULATION:
        return None
    for growth, (least, most) in _GAIN_RATIOS.items():
        if all(least <= later / gain <= most for gain, later in pairwise(gains)):
            return growth
    return None
