"""Shares jobs among processes, and hands their results back in order."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from itertools import chain
from typing import Any, Self

from arena.dealer.dealer import Dealer
from arena.dealer.jobs import Job, Played, Setup
from arena.dealer.parcels import pack, play_parcel
from arena.dealer.processes import Processes, core_count, start_method
from arena.errors import ArenaError

_JOBS_AHEAD = 3
_MAX_RESTARTS = 3
# With the number of workers left open, processes start only where they will repay their cost.
_WORTHWHILE_JOB_SECONDS = 0.004
_WORTHWHILE_RUN_SECONDS = {"fork": 1.0}
_WORTHWHILE_RUN_SECONDS_OTHERWISE = 6.0
log = logging.getLogger(__name__)


class Workers:
    def __init__(self, setup: Setup, count: int | None) -> None:
        self.dealer = Dealer(setup)
        self.count = count or core_count()
        self._decided = count is not None
        self._processes: Processes | None = None
        self._parcel = b""
        self._restarts = 0
        self._hands_left = 0
        self._timed_jobs = self._timed_hands = 0
        self._timed_seconds = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: Any) -> None:
        if self._processes:
            self._processes.close(at_once=kind is not None)

    def expect(self, hands: int) -> None:
        """Says how much play is to come, from which it is judged whether to start processes."""
        self._hands_left = hands

    @property
    def in_process(self) -> bool:
        return self.count == 1 or not self._decided

    def play(self, jobs: Iterable[Job], on_hands: Callable[[int], None]) -> Iterator[tuple[Job, Played]]:
        remaining = iter(jobs)
        for job in remaining:
            if not self.in_process:
                yield from self._play_in_processes(chain([job], remaining), on_hands)
                return
            started = time.perf_counter()
            played = self.dealer.play(job, on_hands)
            if not self._decided:
                self._consider_processes(len(job.lineups) * job.hands, time.perf_counter() - started)
            yield job, played

    def _consider_processes(self, hands: int, seconds: float) -> None:
        self._hands_left -= hands
        self._timed_jobs += 1
        self._timed_hands += hands
        self._timed_seconds += seconds
        if self._timed_seconds > 0.2:
            seconds_left = self._hands_left * self._timed_seconds / self._timed_hands
            worthwhile = _WORTHWHILE_RUN_SECONDS.get(start_method(), _WORTHWHILE_RUN_SECONDS_OTHERWISE)
            long_jobs = self._timed_seconds / self._timed_jobs > _WORTHWHILE_JOB_SECONDS
            self._decided = long_jobs and seconds_left > worthwhile
            self._timed_jobs, self._timed_hands, self._timed_seconds = 0, 0, 0.0

    def _play_in_processes(
        self, jobs: Iterator[Job], on_hands: Callable[[int], None]
    ) -> Iterator[tuple[Job, Played]]:
        pending: deque[tuple[Job, Future[Played]]] = deque()
        try:
            while True:
                while len(pending) < _JOBS_AHEAD * self.count and (job := next(jobs, None)):
                    pending.append((job, self._submit(job)))
                if not pending:
                    return
                try:
                    played = pending[0][1].result()
                except BrokenProcessPool:
                    self._restart()
                    pending = deque((job, self._submit(job)) for job, _ in pending)
                    continue
                self._restarts = 0
                on_hands(int(played.outcomes["hands"][:, 0].sum()))
                yield pending.popleft()[0], played
        finally:
            for _, future in pending:
                future.cancel()

    def _submit(self, job: Job) -> Future[Played]:
        if self._processes is None:
            self._parcel = self._parcel or pack(self.dealer.setup)
            self._processes = Processes(self.count)
        try:
            return self._processes.submit(play_parcel, self._parcel, job)
        except BrokenProcessPool as error:
            failed: Future[Played] = Future()
            failed.set_exception(error)
            return failed

    def _restart(self) -> None:
        """One dead worker breaks its whole pool. Jobs have no side effects, so they are simply redone."""
        if self._processes:
            self._processes.close(at_once=True)
            self._processes = None
        self._restarts += 1
        if self._restarts > _MAX_RESTARTS:
            raise ArenaError(
                "Workers keep dying on the same job. A bot may be crashing its process, or using up memory."
            )
        log.warning("A worker died; its jobs are being redone.")
