"""Runs a TaskPool's tasks on a Dask cluster. Dask itself redoes the tasks of a worker that dies."""

import asyncio
import logging
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module, metadata
from typing import Any

from arena.errors import ArenaError

_CONNECT_SECONDS = 20
_RECOUNT_SECONDS = 2.0

log = logging.getLogger(__name__)


class SchedulerLost(ArenaError, ConnectionError):
    """The scheduler went away. As after any OSError, the run can be resumed."""


class ClusterJob:
    """A task on the cluster. Dask's own `cancel` needs a live scheduler; letting go of the future doesn't."""

    def __init__(self, future: Any) -> None:
        self.future = future

    def cancel(self) -> None:
        self.future.release()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ArenaError('A cluster needs Dask: pip install ".[cluster]" in Arena\'s folder.') from None

    try:
        if not address.startswith("tls://"):  # only the client has the certificates
            with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
                thread.submit(asyncio.run, _greet(address)).result()
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        reason = str(error) or f"none answered in {_CONNECT_SECONDS} s."
        raise ArenaError(f"Can't reach a Dask scheduler at {address}: {reason}") from None


async def _greet(address: str) -> None:
    """A client would wait for ever on a port that accepts the connection and then says nothing."""
    from distributed.comm.core import connect

    async with asyncio.timeout(_CONNECT_SECONDS):
        connection = await connect(address, timeout=_CONNECT_SECONDS)  # type: ignore[no-untyped-call]
        await connection.close()


def _spare_global_random() -> None:
    """Dask's threads sample each message with the global generator, which would unsettle a seeded run."""
    own = random.Random()
    vars(import_module("dask.sizeof"))["random"] = own
    vars(import_module("distributed.protocol.compression"))["randint"] = own.randint


class Cluster:
    """A connection to a Dask scheduler."""

    def __init__(self, address: str, payload: bytes) -> None:
        self._client = _connect(address)
        _spare_global_random()
        self._address, self._size, self._counted = address, 0, 0.0
        self._require_same_version()
        with self._explaining_loss():
            # As a task's result it is sent to each worker once, and can be made again if they all die.
            self._payload = self._client.submit(bytes, payload, pure=False)

    def size(self) -> int:
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            with self._explaining_loss():
                self._size, self._counted = sum(self._client.nthreads().values()), time.monotonic()
            if not self._size:
                log.warning("The cluster has no workers yet.")
        return max(self._size, 1)

    def submit(self, function: Callable[[bytes, Any], Any], task: Any) -> ClusterJob:
        # In a closure, because Dask would look through a task's lists and dataclasses for its own futures.
        def call(payload: bytes) -> Any:
            _spare_global_random()
            return function(payload, task)

        with self._explaining_loss():
            future = self._client.submit(call, self._payload, pure=False)
        return ClusterJob(future)

    def result(self, job: ClusterJob) -> Any:
        from distributed import KilledWorker

        try:
            with self._explaining_loss():
                if job.future.exception() is None:
                    return job.future.result()
            return job.future.result()  # raises the task's own error, which may be an OSError too
        except KilledWorker:
            raise ArenaError(
                "The cluster's workers keep dying on the same job. A bot may be crashing them."
            ) from None

    def close(self) -> None:
        # Closing a client while it tries to reconnect makes Dask log a traceback.
        dask_log = logging.getLogger("distributed.client")
        disabled, dask_log.disabled = dask_log.disabled, True
        try:
            self._client.close()
        finally:
            dask_log.disabled = disabled

    @contextmanager
    def _explaining_loss(self) -> Iterator[None]:
        try:
            if self._client.status != "running":  # a call would wait while the client tries to reconnect
                raise ConnectionError
            yield
        except Exception as error:
            # A closed client's error has no class of its own in older versions of Dask.
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            self.close()
            raise SchedulerLost(
                f"Lost the connection to the Dask scheduler at {self._address}. Check that it is running."
            ) from None

    def _require_same_version(self) -> None:
        def installed() -> str:
            from importlib.metadata import distributions

            return next((each.version for each in distributions(name="card-arena")), "none")

        own = metadata.version("card-arena")
        with self._explaining_loss():
            versions = self._client.run(installed)
        for worker, version in versions.items():
            if version != own:
                self.close()
                raise ArenaError(f"The worker {worker} needs Arena {own} installed, and has {version}.")
