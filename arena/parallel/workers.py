"""Plays jobs in this process, or shares them among others if that saves time."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from arena.aivat.sittings import play_with_aivat
from arena.dealer.dealer import Dealer
from arena.dealer.jobs import Job, Played, Setup
from arena.dealer.sharing_bots import add_findings
from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.errors import ArenaError
from arena.parallel.processes import core_count, start_method
from arena.parallel.task_pool import TaskRunner, Where

# With the number of workers left open, processes start only where they will repay their cost.
_WORTH_FORKING_SECONDS, _WORTH_SPAWNING_SECONDS = 0.5, 6.0
_JOBS_FORESEEN, _WORTH_SHARING_SECONDS = 8, 0.005
"""Handing out work and waiting for it costs about a millisecond, so the next few jobs must take this long."""
_BUNDLE_SECONDS = 0.015
_TIMED_SECONDS = 0.1

log = logging.getLogger(__name__)


def code_of(setup: Setup) -> list[Any]:
    """The bots and the game's file that `pack` must send with this setup."""
    return [*(spec.bot for spec in setup.specs), *([Path(setup.game)] if setup.game.endswith(".py") else [])]


def has_a_caller(setup: Setup) -> bool:
    """Whether a bot is a program that connects to a port, and so has one connection for all sittings."""
    return any(spec.bot._connects_to_us(spec.settings) for spec in setup.specs)


class Workers:
    """Plays one setup's jobs in order. Unless told where, it goes by the pace of those played here."""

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
        self._is_told_where = where is not None
        self._task_pool = self._start_pool() if isinstance(where, str) else None
        self._hands_left = 0
        self._timed_hands, self._timed_seconds = 0, 0.0
        self._seconds_a_hand = 0.0
        """Here, in the latest stretch of play that was timed."""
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
        """Whether all has been played here so far, and may go on so."""
        return self._where == 1 or not (self._is_told_where or self._task_pool)

    def play(self, jobs: Iterable[Job], on_hands: Callable[[int], None]) -> Iterator[tuple[Job, Played]]:
        remaining = iter(jobs)
        while coming := list(islice(remaining, _JOBS_FORESEEN if self._may_share() else 1)):
            if self._may_share() and self._is_worth_sharing(coming):
                yield from self._play_elsewhere(self._bundles(coming, remaining), on_hands)
                return
            for job in coming:
                yield job, self._play_here(job, on_hands)

    def _may_share(self) -> bool:
        """Whether there are other processes, or enough is left to play to start them."""
        if self._where == 1 or not self.in_process:
            return self._where != 1
        seconds_left = self._hands_left * self._seconds_a_hand
        if seconds_left < _WORTH_FORKING_SECONDS:
            return False
        forks = not self.dealer.setup.sandbox and start_method() == "fork"
        return forks or seconds_left > _WORTH_SPAWNING_SECONDS

    def _is_worth_sharing(self, jobs: list[Job]) -> bool:
        return self._is_told_where or self._seconds_for(jobs) > _WORTH_SHARING_SECONDS

    def _seconds_for(self, jobs: list[Job]) -> float:
        return self._seconds_a_hand * sum(job.size for job in jobs)

    def _bundles(self, first: list[Job], others: Iterator[Job]) -> Iterator[list[Job]]:
        """Short jobs go several at a time, but so that the first few reach every worker."""
        size = 1
        if not self._is_told_where:
            wanted = int(_BUNDLE_SECONDS * len(first) / self._seconds_for(first))
            size = max(min(wanted, len(first) // core_count()), 1)
        jobs = chain(first, others)
        while bundle := list(islice(jobs, size)):
            yield bundle

    def _play_elsewhere(
        self, bundles: Iterable[list[Job]], on_hands: Callable[[int], None]
    ) -> Iterator[tuple[Job, Played]]:
        self._task_pool = self._task_pool or self._start_pool()
        for bundle, done in self._task_pool.map(_play_in_worker, bundles):
            add_findings(self.unseen_state, done.unseen_state)
            add_findings(self.shared_state, done.shared_state)
            on_hands(done.hands)
            yield from zip(bundle, done.results, strict=True)

    def _play_here(self, job: Job, on_hands: Callable[[int], None]) -> Played:
        started = time.perf_counter()
        played = _play(self.dealer, job, on_hands)
        self._hands_left -= job.size
        self._timed_hands += job.size
        self._timed_seconds += time.perf_counter() - started
        if self._timed_seconds > _TIMED_SECONDS:
            self._seconds_a_hand = self._timed_seconds / self._timed_hands
            self._timed_hands, self._timed_seconds = 0, 0.0
        add_findings(self.shared_state, self.dealer.sharing.found)
        add_findings(self.unseen_state, self.dealer.sharing.unseen)
        return played

    def _start_pool(self) -> TaskRunner:
        return TaskRunner(self._where, self.dealer.setup, code_of(self.dealer.setup))


_dealer_for = lru_cache(maxsize=1)(Dealer)


class _PlayedBundle(NamedTuple):
    results: list[Played]
    hands: int
    shared_state: dict[str, list[str]]
    unseen_state: dict[str, list[str]]


def _play_in_worker(setup: Setup, jobs: list[Job]) -> _PlayedBundle:
    dealer, results, hands = _dealer_for(setup), [], 0
    for job in jobs:
        played = _play(dealer, job)
        hands += int(played.outcomes["hands"][:, 0].sum())
        if job.add_up and not (played.stopped or job.noted):
            played.sums = job.add_up(job, played)
            played.outcomes, played.tallies = played.outcomes[:0], None
        results.append(played)
    return _PlayedBundle(results, hands, dealer.sharing.found, dealer.sharing.unseen)


def _play(dealer: Dealer, job: Job, on_hands: Callable[[int], None] | None = None) -> Played:
    return play_with_aivat(dealer, job, on_hands) if job.known_policies else dealer.play(job, on_hands)
