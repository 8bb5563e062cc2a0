"""Chooses between tiles and HashLife on the endless plane, and changes its mind as the pattern changes.

What tiles will cost is easy to foretell: the present pace, times the generations left. HashLife is
slower at first and may then be a million times faster, and only trying tells. So HashLife gets trials,
which together may waste a small share of that forecast. It keeps the job for as long as it beats the
pace of the tiles, which is measured afresh each time the stint has doubled.
"""

import zlib
from typing import TYPE_CHECKING

from pasture._errors import LimitError
from pasture._jit.cache import working_time
from pasture.life._engines import tiles
from pasture.life._engines.engine import Job
from pasture.life._engines.strips import MARGIN
from pasture.life._engines.tiles import Tiles
from pasture.life._quadtree import Quadtree

if TYPE_CHECKING:
    from pasture.life._engines.hashlife import HashLife

_TRIAL_SHARE = 0.1  # of the forecast
_SHARE_FOR_ASH = 0.3  # what chaos leaves behind nearly always repeats
_SHORTEST_TRIAL, _FIRST_TRIAL = 0.02, 0.5  # seconds; later trials grow with the run
_SECONDS_A_LEAF = 2e-6  # to hand a pattern over
_WELL_SHARED = 16  # leaves for each one stored
_CHAOS_LASTS = 2048  # generations, before a random pattern has made anything that repeats
_COOLED = 0.25  # of the highest activity
_STILL_COOLING = 0.8  # of the activity at half the age


class Pilot:
    def __init__(self, tree: Quadtree, job: Job) -> None:
        self._job, self._first_tree = job, tree
        self._hashlife: HashLife | None = None  # kept between trials for what it remembers
        self._age, self._seconds, self._wasted = 0, 0.0, 0.0
        self._activity: dict[int, float] = {}  # of the tiles, by the bit length of the age
        self._engine: Tiles | HashLife
        if tiles.fits(tree, job) and tree.occupied_leaves < _WELL_SHARED * tree.leaf_count + 1000:
            self._begin(Tiles(tree, job), review_in=0)
        else:
            self._begin(self._hashlife_for(tree), review_in=_FIRST_TRIAL)

    @property
    def name(self) -> str:
        return self._engine.name

    def tree(self) -> Quadtree:
        return self._engine.tree()

    def advance(self, generations: int) -> int:
        started = working_time()
        try:
            done = self._engine.advance(generations)
        except LimitError:
            if not isinstance(self._engine, Tiles):
                raise
            self._begin(self._hashlife_for(self.tree()), review_in=self._seconds + _FIRST_TRIAL)
            return 0
        seconds = working_time() - started
        self._job, self._age, self._seconds = self._job.later(done), self._age + done, self._seconds + seconds
        if isinstance(self._engine, Tiles):
            self._activity[self._age.bit_length()] = self._engine.activity
            if 0 < done < generations and self._seconds >= self._review_at:
                self._consider_a_trial(self._engine, seconds / done * min(generations - done, 1 << 64))
        elif self._seconds >= self._review_at:
            self._review_hashlife(self._engine)
        return done

    def _begin(self, engine: "Tiles | HashLife", review_in: float) -> None:
        self._engine, self._review_at = engine, self._seconds + review_in
        self._age_then, self._seconds_then = self._age, self._seconds

    def _hashlife_for(self, tree: Quadtree) -> "HashLife":
        from pasture.life._engines.hashlife import HashLife  # small jobs never load it

        if self._hashlife:
            self._hashlife.load(tree, self._job)
        else:
            self._hashlife = HashLife(tree, self._job)
        return self._hashlife

    def _consider_a_trial(self, engine: Tiles, forecast: float) -> None:
        cooled = engine.activity < _COOLED * max(self._activity.values())
        share = _SHARE_FOR_ASH if cooled else _TRIAL_SHARE
        trial = min(share * (self._seconds + forecast) - self._wasted, _FIRST_TRIAL + 2 * self._seconds)
        if trial < _SHORTEST_TRIAL + 2 * _SECONDS_A_LEAF * engine.tile_count:
            return
        earlier = self._activity.get(self._age.bit_length() - 1, 0)
        if engine.activity < _STILL_COOLING * earlier or (
            self._age < _CHAOS_LASTS and _is_random(self._first_tree)
        ):
            return
        try:
            self._begin(self._hashlife_for(self.tree()), review_in=trial)
        except LimitError:
            self._hashlife, self._wasted = None, float("inf")

    def _review_hashlife(self, engine: "HashLife") -> None:
        seconds, done = self._seconds - self._seconds_then, self._age - self._age_then
        tree = self.tree()
        if (
            tiles.fits(tree, self._job)
            and tree.occupied_leaves * _SECONDS_A_LEAF < _TRIAL_SHARE * self._seconds
        ):
            pace = _pace_of_tiles(tree, self._job)
            # The leap under way counts in HashLife's favour, as if it were about to end.
            if pace * min(done + engine.leap, 1 << 64) < seconds:
                self._wasted += seconds - pace * done
                self._begin(Tiles(tree, self._job), review_in=seconds / 2)
                return
        self._begin(engine, review_in=self._seconds)


def _is_random(tree: Quadtree) -> bool:
    """Whether its cells hardly compress, so that HashLife would find nothing twice."""
    middle = len(tree.leaves) // 2
    sample = tree.leaves[middle : middle + (1 << 13)]
    return len(zlib.compress(sample, 1)) > len(sample) // 3


def _pace_of_tiles(tree: Quadtree, job: Job) -> float:
    """Seconds a generation, once the first pass has put the ash to sleep."""
    try:
        engine = Tiles(tree, job)
        engine.advance(MARGIN)
        started = working_time()
        done = engine.advance(4 * MARGIN)
    except LimitError:
        return float("inf")
    return (working_time() - started) / done if done else float("inf")
