"""A Dask cluster as a crew. Dask itself redoes the tasks of a worker that dies."""

import logging
import time
from collections.abc import Callable
from importlib import metadata
from typing import Any

from arena.errors import ArenaError

_CONNECT_SECONDS = 20
_RECOUNT_SECONDS = 2.0

log = logging.getLogger(__name__)


class Cluster:
    def __init__(self, address: str, parcel: bytes) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise ArenaError('A cluster needs Dask: pip install ".[cluster]" in Arena\'s folder.') from None
        try:
            self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ArenaError(f"Can't reach a Dask scheduler at {address}: {error}") from None
        self._size, self._counted = 0, 0.0
        self._require_same_version()
        # As a task's result it is sent to each worker once, and can be made again if they all die.
        self._parcel = self._client.submit(bytes, parcel, pure=False)

    def size(self) -> int:
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            self._size, self._counted = sum(self._client.nthreads().values()), time.monotonic()
            if not self._size:
                log.warning("The cluster has no workers yet.")
        return max(self._size, 1)

    def submit(self, function: Callable[[bytes, Any], Any], task: Any) -> Any:
        # In a closure, because Dask would look through a task's lists and dataclasses for its own futures.
        return self._client.submit(lambda parcel: function(parcel, task), self._parcel, pure=False)

    def result(self, future: Any) -> Any:
        from distributed import KilledWorker

        try:
            return future.result()
        except KilledWorker:
            raise ArenaError(
                "The cluster's workers keep dying on the same job. A bot may be crashing them."
            ) from None

    def close(self) -> None:
        self._client.close()

    def _require_same_version(self) -> None:
        def installed() -> str:
            from importlib.metadata import distributions

            return next((each.version for each in distributions(name="card-arena")), "none")

        own = metadata.version("card-arena")
        for worker, version in self._client.run(installed).items():
            if version != own:
                self.close()
                raise ArenaError(f"The worker {worker} needs Arena {own} installed, and has {version}.")
