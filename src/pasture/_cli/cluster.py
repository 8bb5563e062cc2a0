"""The --scheduler option: an executor whose workers are those of a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import click

from pasture import PastureError
from pasture._cli.output import notify
from pasture._text import quoted

_PATIENCE = 3  # seconds for a scheduler to answer

scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address, like tcp://host:8786."
)


@contextmanager
def cluster_executor(address: str | None) -> Iterator[Executor | None]:
    """The executor of the cluster at the address, or None without one."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise PastureError("--scheduler needs Dask: pip install 'pasture[cluster]'.") from None
    _check_address(address)
    for name in ("distributed", "distributed.client"):  # their tracebacks say what our one line does
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError):
        raise PastureError(
            f"no Dask scheduler answered at {quoted(address, 200)} within {_PATIENCE} seconds. "
            "Check the address, or start one with `dask scheduler`."
        ) from None
    try:
        if not client.nthreads():
            notify(f"Waiting for a worker to join {address}. Start one with `dask worker {address}`.")
            client.wait_for_workers(1)
        yield client.get_executor(pure=False)
    except Exception as error:
        if client.status != "running":
            raise ConnectionError(f"the scheduler at {quoted(address, 200)} stopped answering.") from None
        if isinstance(error, ModuleNotFoundError) and "pasture" in str(error):
            raise PastureError("the cluster needs this version of pasture on every machine.") from None
        raise
    finally:
        client.close()


def _check_address(address: str) -> None:
    """Refuse what Dask would take for a request to start a cluster, or to guess a host."""
    scheme, _, place = address.rpartition("://")
    host, _, port = place.rstrip("/").rpartition(":")
    if scheme not in ("", "tcp", "tls") or not host or not port.isdecimal() or len(port) > 5:
        raise PastureError(f"{quoted(address, 200)} is not a scheduler's address, like tcp://host:8786.")
