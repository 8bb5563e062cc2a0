"""The running total of a census.

Batches are entered in order, so the total is always that of the first so many soups: all that a file needs
in order to be taken up again. An exact lifespan costs as much as a hundred soups, so a batch gives only
upper bounds, and lifespans are worked out as late as possible, for the few soups that could still rank.
"""

from concurrent.futures import Executor
from copy import copy
from functools import partial
from itertools import takewhile

import numpy as np

from pasture._spread import capacity, spread
from pasture.life._census.batch import GROWING, UNSETTLED, Harvest, Tally
from pasture.life._census.result import Census
from pasture.life._census.soups import soup
from pasture.life._objects.identify import BUDGET, Inquiry, commonest_first

_RANKED = 10
_MAX_CONTENDERS = 50_000
_SHORTEST_RANKED = 1000  # generations; the bounds are too loose to tell shorter lives apart


class Ledger:
    def __init__(self, census: Census) -> None:
        self._seed, self._rule, self.soups = census.seed, census.rule, census.soups
        self._lifespans = dict(census.lifespans)
        self._contenders: list[tuple[int, int]] = []  # the bound and the index of each
        self._tally = Tally()
        for code, count in census.objects.items():
            self._tally.add(code, count, census.samples[code])
        self._tally.add(GROWING, census.growing, census.growing_samples)
        self._tally.add(UNSETTLED, census.unsettled, census.unsettled_samples)

    def after(self, harvest: Harvest) -> "Ledger":
        """The ledger with the next batch in it. This one stays whole, whenever Ctrl-C may come."""
        later = copy(self)
        later.soups += len(harvest.settled_by)
        later._tally = self._tally + harvest.tally
        contending = np.flatnonzero(harvest.settled_by >= self._entry_level()).tolist()
        later._contenders = self._contenders + [
            (int(harvest.settled_by[at]), self.soups + at) for at in contending
        ]
        if len(later._contenders) > _MAX_CONTENDERS:
            later.rank()
        return later

    def census(self) -> Census:
        self.rank()
        counts = dict(self._tally.counts)
        samples = {found: tuple(soups) for found, soups in self._tally.samples.items()}
        growing, unsettled = counts.pop(GROWING), counts.pop(UNSETTLED)
        objects = commonest_first(counts.items())
        return Census(
            seed=self._seed,
            rule=self._rule,
            soups=self.soups,
            objects=objects,
            samples={code: samples[code] for code in objects},
            lifespans=self._lifespans,
            growing=growing,
            growing_samples=samples[GROWING],
            unsettled=unsettled,
            unsettled_samples=samples[UNSETTLED],
        )

    def _entry_level(self) -> int:
        return min(self._lifespans.values()) if len(self._lifespans) == _RANKED else _SHORTEST_RANKED

    def rank(self, executor: Executor | None = None) -> None:
        """Work out the lifespans of the contenders, the likeliest first, until no more can rank."""
        likeliest = takewhile(
            lambda pair: pair[0] >= self._entry_level(), sorted(self._contenders, reverse=True)
        )
        measure = partial(_lifespan, self._seed, self._rule)
        measured = (
            spread(executor, measure, likeliest, in_flight=min(capacity(executor), _RANKED))
            if executor
            else ((contender, measure(contender)) for contender in likeliest)
        )
        for (_, index), lifespan in measured:
            if lifespan >= _SHORTEST_RANKED:
                ranking = sorted(
                    {**self._lifespans, index: lifespan}.items(), key=lambda item: (-item[1], item[0])
                )
                self._lifespans = dict(ranking[:_RANKED])
        self._contenders = []


def _lifespan(seed: str, rule: str, contender: tuple[int, int]) -> int:
    bound, index = contender
    return Inquiry(soup(seed, index, rule=rule), BUDGET, BUDGET, 1, None).lifespan(bound) or 0
