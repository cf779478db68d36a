"""The one loop that plays a plan's jobs. Each kind of run makes the jobs, and adds up what comes back."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from arena.dealer.jobs import Job, Played
from arena.dealer.sharing_bots import on_shared_state
from arena.errors import ArenaError
from arena.parallel.workers import Workers
from arena.progress import Advance
from arena.runs.faults import FaultLog
from arena.runs.plan import Plan

log = logging.getLogger(__name__)


def no_progress(hands: float) -> None:
    pass


def _named(jobs: Iterable[Job], names: Sequence[str]) -> Iterator[Job]:
    for job in jobs:
        job.names = names
        yield job


class RunLoop:
    """Plays jobs in order and keeps their faults. It stores nothing: a Session does."""

    def __init__(self, plan: Plan[Any], workers: Workers) -> None:
        self.plan, self.workers, self.faults = plan, workers, FaultLog(plan.setup.stop_on_fault)
        self._said_to_share: set[str] = set()

    def play(
        self, jobs: Iterable[Job], names: Sequence[str], advance: Advance = no_progress
    ) -> Iterator[tuple[Job, Played]]:
        """`names` are those of the jobs' players. `advance` is told of hands as they are played."""
        for job, played in self.workers.play(_named(jobs, names), advance):
            self._keep(job, played, names)
            yield job, played

    def _keep(self, job: Job, played: Played, names: Sequence[str]) -> None:
        """Takes what a job brings back besides its outcomes."""
        if played.stopped and played.breaches:
            raise ArenaError(f"{names[played.breaches[-1].player]} {played.breaches[-1].reason}.")
        self.faults.add(played.faults, names)
        for name in sorted(self.workers.shared_state.keys() - self._said_to_share):
            self._said_to_share.add(name)
            log.warning(
                on_shared_state(name, self.workers.shared_state[name], name in self.workers.slow_bots)
            )
