import os
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from pasture._spread import spread


def test_jobs_are_drawn_only_as_room_appears():
    drawn, results = [], {}
    jobs = (drawn.append(job) or job for job in range(50))
    with ThreadPoolExecutor(2) as executor:
        for job, result in spread(executor, lambda job: job * job, jobs):
            assert len(drawn) - len(results) <= 4
            results[job] = result
    assert results == {job: job * job for job in range(50)}


class KilledWorker(Exception):  # noqa: N818
    pass


class Unlucky(Executor):
    def __init__(self, losses):
        self.losses = losses

    def submit(self, function, job):
        future = Future()
        self.losses -= 1
        future.set_exception(KilledWorker()) if self.losses >= 0 else future.set_result(function(job))
        return future


def test_a_lost_job_is_sent_again_but_not_for_ever():
    assert list(spread(Unlucky(2), str, [7])) == [(7, "7")]
    with pytest.raises(ChildProcessError, match="3 times"):
        list(spread(Unlucky(3), str, [7]))


def test_a_jobs_own_error_reaches_the_caller():
    with ThreadPoolExecutor(1) as executor, pytest.raises(ValueError, match="seven"):
        list(spread(executor, int, ["seven"]))


def test_a_broken_pool_is_one_clear_error():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool, pytest.raises(ChildProcessError, match="died"):
        list(spread(pool, os._exit, [1]))
