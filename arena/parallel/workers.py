"""Plays jobs in this process, or shares them among others if that saves time."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, Self

from arena.aivat.sittings import play_with_aivat
from arena.dealer.dealer import Dealer
from arena.dealer.jobs import Job, Played, Setup
from arena.dealer.sharing_bots import add_findings
from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.errors import ArenaError
from arena.parallel.processes import core_count, start_method
from arena.parallel.task_pool import TaskRunner, Where

# With the number of workers left open, processes start only where they will repay their cost.
_WORTHWHILE_JOB_SECONDS = 0.004
_WORTH_FORKING_SECONDS, _WORTH_SPAWNING_SECONDS = 1.0, 6.0

log = logging.getLogger(__name__)


def code_of(setup: Setup) -> list[Any]:
    """The bots and the game's file that `pack` must send with this setup."""
    return [*(spec.bot for spec in setup.specs), *([Path(setup.game)] if setup.game.endswith(".py") else [])]


def has_a_caller(setup: Setup) -> bool:
    """Whether a bot is a program that connects to a port, and so has one connection for all sittings."""
    return any(spec.bot._connects_to_us(spec.settings) for spec in setup.specs)


class Workers:
    """Plays one setup's jobs in order. Unless told where, it times the first ones here and then decides."""

    def __init__(self, setup: Setup, where: Where) -> None:
        if has_a_caller(setup):
            if where not in (None, 1):
                raise ArenaError("A program that connects to a port plays on one worker only.")
            where = 1
        if setup.has_slow_bots:
            if where not in (None, 1):
                log.warning("A slow bot plays in this process alone, so that `at_once` caps all its calls.")
            where = 1
        self.dealer = Dealer(setup)
        self.shared_state: dict[str, list[str]] = {}
        """The variables that each bot has been found to change, and so has had copies of."""
        self.unseen_state = self.dealer.sharing.unseen
        """Those that Arena can't look into."""
        self.slow_bots = {spec.name for spec in setup.specs if spec.is_slow}
        self._where = where or core_count()
        self._decided = where is not None
        self._task_pool = self._start_pool() if isinstance(where, str) else None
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
            self.close_pool(at_once=kind is not None)

    def close_pool(self, at_once: bool = False) -> None:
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
                self._task_pool = self._task_pool or self._start_pool()
                results = self._task_pool.map(_play_in_worker, chain([job], remaining))
                for done, (hands, played, shared_state, unseen_state) in results:
                    add_findings(self.unseen_state, unseen_state)
                    add_findings(self.shared_state, shared_state)
                    on_hands(hands)
                    yield done, played
                return
            started = time.perf_counter()
            played = _play(self.dealer, job, on_hands)
            add_findings(self.shared_state, self.dealer.sharing.found)
            add_findings(self.unseen_state, self.dealer.sharing.unseen)
            if not self._decided:
                self._consider_processes(job.size, time.perf_counter() - started)
            yield job, played

    def _consider_processes(self, hands: int, seconds: float) -> None:
        self._hands_left -= hands
        self._timed_jobs += 1
        self._timed_hands += hands
        self._timed_seconds += seconds
        if self._timed_seconds > 0.2:
            seconds_left = self._hands_left * self._timed_seconds / self._timed_hands
            forks = not self.dealer.setup.sandbox and start_method() == "fork"
            long_run = seconds_left > (_WORTH_FORKING_SECONDS if forks else _WORTH_SPAWNING_SECONDS)
            self._decided = long_run and self._timed_seconds / self._timed_jobs > _WORTHWHILE_JOB_SECONDS
            self._timed_jobs, self._timed_hands, self._timed_seconds = 0, 0, 0.0

    def _start_pool(self) -> TaskRunner:
        return TaskRunner(self._where, self.dealer.setup, code_of(self.dealer.setup))


_dealer_for = lru_cache(maxsize=1)(Dealer)


def _play_in_worker(setup: Setup, job: Job) -> tuple[int, Played, dict[str, list[str]], dict[str, list[str]]]:
    """Also returns the number of hands played, and the shared state that it has found or can't see."""
    dealer = _dealer_for(setup)
    played = _play(dealer, job)
    hands = int(played.outcomes["hands"][:, 0].sum())
    if job.add_up and not (played.stopped or job.noted):
        played.sums = job.add_up(job, played)
        played.outcomes, played.tallies = played.outcomes[:0], None
    return hands, played, dealer.sharing.found, dealer.sharing.unseen


def _play(dealer: Dealer, job: Job, on_hands: Callable[[int], None] | None = None) -> Played:
    return play_with_aivat(dealer, job, on_hands) if job.known_policies else dealer.play(job, on_hands)
