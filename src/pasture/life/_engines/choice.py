"""Which engine runs a job."""

from pasture.life._engines.engine import Engine, Job
from pasture.life._quadtree import Quadtree

NAMES = ("auto", "dense", "tiles", "hashlife")


def start(tree: Quadtree, job: Job, hint: str) -> Engine:
    """The engine that `hint` names, if it can run the job, or else a pilot that chooses as it goes."""
    from pasture.life._engines import dense, tiles
    from pasture.life._engines.hashlife import HashLife

    if job.rule.grid:
        return dense.Dense(tree, job) if hint != "tiles" and dense.fits(job) else tiles.Tiles(tree, job)
    return tiles.Tiles(tree, job) if hint == "tiles" else HashLife(tree, job)
