"""Plays jobs in this process, or shares them among others where that pays."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any, Self

from arena.dealer.dealer import Dealer
from arena.dealer.jobs import Job, Played, Setup
from arena.dealer.watchdog import watching_bots
from arena.errors import ArenaError
from arena.parallel.payloads import pack, play_job
from arena.parallel.processes import core_count, start_method
from arena.parallel.task_pool import TaskPool, Where

# With the number of workers left open, processes start only where they will repay their cost.
_WORTHWHILE_JOB_SECONDS = 0.004
_WORTHWHILE_RUN_SECONDS = {"fork": 1.0}
_WORTHWHILE_RUN_SECONDS_OTHERWISE = 6.0


def code_of(setup: Setup) -> list[Any]:
    """What a parcel must bring along for this setup."""
    return [*(spec.bot for spec in setup.specs), *([Path(setup.game)] if setup.game.endswith(".py") else [])]


def has_a_caller(setup: Setup) -> bool:
    """Whether a program connects to us, and so plays every one of its sittings over one line."""
    return any(spec.bot._connects_to_us(spec.settings) for spec in setup.specs)


class Workers:
    def __init__(self, setup: Setup, where: Where) -> None:
        if has_a_caller(setup):
            if where not in (None, 1):
                raise ArenaError("A program that connects to a port plays on one worker only.")
            where = 1
        self.dealer = Dealer(setup)
        self._where = where or core_count()
        self._decided = where is not None
        self._task_pool = self._hire() if isinstance(where, str) else None
        self._hands_left = 0
        self._timed_jobs = self._timed_hands = 0
        self._timed_seconds = 0.0
        self._watch = ExitStack()

    def __enter__(self) -> Self:
        self._watch.enter_context(watching_bots())
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: Any) -> None:
        with self._watch:
            for spec in self.dealer.setup.specs:
                spec.bot._end_run()
            self.dismiss(at_once=kind is not None)

    def dismiss(self, at_once: bool = False) -> None:
        if self._task_pool:
            self._task_pool.close(at_once)
            self._task_pool = None

    def expect(self, hands: int) -> None:
        """Says how much play is to come, from which it is judged whether to start processes."""
        self._hands_left = hands

    @property
    def in_process(self) -> bool:
        return self._where == 1 or not self._decided

    def play(self, jobs: Iterable[Job], on_hands: Callable[[int], None]) -> Iterator[tuple[Job, Played]]:
        remaining = iter(jobs)
        for job in remaining:
            if not self.in_process:
                yield from self._play_elsewhere(chain([job], remaining), on_hands)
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
            quick = not self.dealer.setup.sandbox and _WORTHWHILE_RUN_SECONDS.get(start_method())
            long_jobs = self._timed_seconds / self._timed_jobs > _WORTHWHILE_JOB_SECONDS
            self._decided = long_jobs and seconds_left > (quick or _WORTHWHILE_RUN_SECONDS_OTHERWISE)
            self._timed_jobs, self._timed_hands, self._timed_seconds = 0, 0, 0.0

    def _play_elsewhere(
        self, jobs: Iterator[Job], on_hands: Callable[[int], None]
    ) -> Iterator[tuple[Job, Played]]:
        self._task_pool = self._task_pool or self._hire()
        for job, played in self._task_pool.map(play_job, jobs):
            on_hands(int(played.outcomes["hands"][:, 0].sum()))
            yield job, played

    def _hire(self) -> TaskPool:
        setup = self.dealer.setup
        return TaskPool(self._where, pack(setup, code_of(setup), with_files=isinstance(self._where, str)))
