"""An exact number of sittings among one table's players, for a game's own results. Nothing is stored."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.dealer.jobs import Job
from arena.hosts.requests import MAX_SITTINGS
from arena.parallel.task_pool import where_from
from arena.parallel.workers import Workers
from arena.progress import progress
from arena.runs.faults import describe_fault
from arena.runs.loop import RunLoop
from arena.runs.plan import Plan


class Series(NamedTuple):
    """Each part is by player."""

    tallies: Array
    faults: list[int]
    first_faults: list[str]
    """Only for those who made any."""


def play_series(plan: Plan[Any], sittings: int, worker_count: int | None) -> Series:
    """The seats rotate from one sitting to the next. The game must have a tally, and a sitting a length."""
    faults = np.zeros(plan.setup.seats, np.int64)
    tallies: Any = 0
    with (
        Workers(plan.setup, where_from(worker_count, None)) as workers,
        progress("Playing", sittings) as advance,
    ):
        workers.expect(sittings * plan.config.tables.hands)
        loop = RunLoop(plan, workers)
        for job, played in loop.play(_jobs(plan, sittings), plan.names):
            assert played.tallies is not None
            by_player = np.arange(len(job.lineups))[:, None], job.lineups.argsort(axis=1)
            tallies += played.tallies[by_player].sum(axis=0)
            faults += played.outcomes["faults"][by_player].sum(axis=0)
            advance(len(job.lineups))
    first = {name: f"Fault: {describe_fault(name, fault)}" for name, fault in reversed(loop.faults.kept)}
    return Series(tallies, faults.tolist(), list(first.values()))


def _jobs(plan: Plan[Any], sittings: int) -> Iterator[Job]:
    seats = plan.setup.seats
    for first in range(0, sittings, MAX_SITTINGS):
        numbers = np.arange(first, min(first + MAX_SITTINGS, sittings))
        lineups = (numbers[:, None] + np.arange(seats)) % seats
        yield Job("series", first, lineups, numbers, plan.config.tables.hands, plan.players)
