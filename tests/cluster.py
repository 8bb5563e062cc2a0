"""A real Dask cluster on loopback. To use it: `from tests.cluster import cluster  # noqa: F401`."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass

import pytest

LOOPBACK = "127.0.0.1"


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]

    def kill_worker(self):
        worker = self.workers.pop()
        worker.kill()
        worker.wait()

    def client(self):
        from distributed import Client

        return Client(self.address, set_as_default=False)


@pytest.fixture
def cluster(tmp_path_factory):
    """A scheduler and two worker processes of one thread each."""
    pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("cluster")
    contact = folder / "scheduler.json"
    processes = []

    def start(role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments]
        command += ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"]
        with (folder / f"{role}-{len(processes)}.log").open("w") as log:
            environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(folder)}
            processes.append(subprocess.Popen(command, stdout=log, stderr=log, env=environment))
        return processes[-1]

    try:
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(contact))
        address = _address_in(contact, scheduler)
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        running = Cluster(address, scheduler, workers)
        with running.client() as client:
            client.wait_for_workers(2, timeout=60)
        yield running
    finally:
        for process in processes:
            process.kill()
            process.wait()


def _address_in(contact, scheduler):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline and scheduler.poll() is None:
        try:
            return json.loads(contact.read_text())["address"]
        except (FileNotFoundError, json.JSONDecodeError):
            time.sleep(0.05)
    pytest.fail(f"the scheduler did not start: see {contact.parent}")
