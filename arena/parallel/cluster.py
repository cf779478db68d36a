"""Runs tasks on a Dask cluster. Dask itself redoes the tasks of a worker that dies."""

import asyncio
import logging
import math
import os
import pickle
import platform
import random
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module, metadata
from itertools import islice, takewhile
from typing import Any, NamedTuple
from uuid import uuid4

import cloudpickle

from arena.errors import ArenaError
from arena.parallel.logs import keeping_logs, relay

_CONNECT_SECONDS = 20
_RECOUNT_SECONDS = 2.0
_BUNDLES_AHEAD, _MAX_BUNDLE = 2, 64
_SENT_WITH_EACH_BUNDLE = 100_000
"""A payload of up to this many bytes. Dask piles tasks on the workers that already hold what they need."""
_SECONDS_FOR_EACH_WORKER = 0.03
"""A Dask task costs some milliseconds to hand out, so with more workers each bundle must last longer."""

log = logging.getLogger(__name__)


class SchedulerLost(ArenaError, ConnectionError):
    """The scheduler went away. As after any OSError, the run can be resumed."""


class _Done(NamedTuple):
    """What a worker makes of a bundle. After an error, it leaves the rest."""

    results: list[Any]
    error: Exception | None
    records: list[logging.LogRecord]
    seconds: float


def _run_bundle(payload: bytes, packed: bytes, origin: tuple[str, int]) -> bytes:
    _spare_global_random()
    results, failure, started = [], None, time.perf_counter()
    with keeping_logs() as records:
        try:
            function, tasks = pickle.loads(packed)
            for task in tasks:
                results.append(function(payload, task))
        except Exception as error:
            if not isinstance(error, ArenaError | OSError):  # the command prints those, with their notes
                error.add_note(f"On a worker of the cluster:\n{traceback.format_exc()}")
            failure = error
    unheard = [] if origin == _this_process() else records
    return cloudpickle.dumps(_Done(results, failure, unheard, time.perf_counter() - started))


def _this_process() -> tuple[str, int]:
    return platform.node(), os.getpid()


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
        self._task_seconds = math.inf
        self._require_same_version()
        self._payload: Any = payload
        if len(payload) > _SENT_WITH_EACH_BUNDLE:
            with self._explaining_loss():
                # As a task's result it is sent to each worker once, and can be made again if they all die.
                self._payload = self._client.submit(bytes, payload, pure=False)

    def _workers(self) -> int:
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            with self._explaining_loss():
                self._size, self._counted = sum(self._client.nthreads().values()), time.monotonic()
            if not self._size:
                log.warning("The cluster has no workers yet.")
        return max(self._size, 1)

    def map(self, function: Callable[[bytes, Any], Any], tasks: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
        """Sends the tasks in bundles, and yields each with its result, in order."""
        bundles, self._task_seconds = self._bundles(iter(tasks)), math.inf
        pending: deque[tuple[list[Any], Any]] = deque()
        try:
            while True:
                room = max(_BUNDLES_AHEAD * self._workers() - len(pending), 0)
                pending.extend((bundle, self._submit(function, bundle)) for bundle in islice(bundles, room))
                if not pending:
                    return
                # One round trip fetches the next bundle, and all those after it that are ready.
                later = (future.status for _, future in islice(pending, 1, None))
                count = 1 + len(list(takewhile("finished".__eq__, later)))
                sent, futures = zip(*(pending.popleft() for _ in range(count)), strict=True)
                for bundle, done in zip(sent, self._results(futures), strict=True):
                    self._task_seconds = done.seconds / len(bundle)
                    for record in done.records:
                        relay(record)
                    yield from zip(bundle, done.results, strict=False)
                    if done.error:
                        raise done.error
        finally:
            for _, future in pending:
                future.release()  # Dask's own `cancel` needs a live scheduler

    def _bundles(self, tasks: Iterator[Any]) -> Iterator[list[Any]]:
        """They get smaller towards the end, so that the workers finish together."""
        waiting: deque[Any] = deque()
        while True:
            workers = self._workers()
            size = min(math.ceil(_SECONDS_FOR_EACH_WORKER * workers / self._task_seconds), _MAX_BUNDLE) or 1
            waiting.extend(islice(tasks, max(size * workers - len(waiting), 0)))
            if not waiting:
                return
            yield [waiting.popleft() for _ in range(min(size, math.ceil(len(waiting) / workers)))]

    def _submit(self, function: Callable[[bytes, Any], Any], bundle: list[Any]) -> Any:
        # As bytes in a closure, since Dask would search lists and dataclasses for its own futures.
        packed, origin = cloudpickle.dumps((function, bundle)), _this_process()
        with self._explaining_loss():
            return self._client.submit(
                lambda payload: _run_bundle(payload, packed, origin),
                self._payload,
                key=f"arena-{uuid4().hex}",
            )

    def _results(self, futures: Iterable[Any]) -> Iterator[_Done]:
        from distributed import KilledWorker

        try:
            with self._explaining_loss():
                return map(pickle.loads, self._client.gather(list(futures)))
        except KilledWorker:
            raise ArenaError(
                "The cluster's workers keep dying on the same job. A bot may be crashing them."
            ) from None

    def close(self, at_once: bool = True) -> None:
        """Like a TaskPool's, but it never waits."""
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
