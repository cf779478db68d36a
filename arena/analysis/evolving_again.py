"""Deals an evolution's evenings again. Each depends on all before it, so the evolution is repeated."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from arena.analysis.rebuilt_run import RebuiltRun, config_of
from arena.analysis.traced_job import TracedJob, trace_jobs
from arena.dealer.jobs import Job
from arena.hosts.silence import bots_silenced
from arena.kinds.evolution import Evolution
from arena.parallel.workers import Workers
from arena.progress import Advance, showing_progress
from arena.runs.loop import no_progress
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import repeat_of


class _StopRepeating(Exception):
    """Ends the repeat."""


def visit_evenings(
    played: RebuiltRun, numbers: range, see: Callable[[TracedJob], bool], advance: Advance
) -> bool:
    """As `visit_hands`. Returns whether each evening ended as it did in the run."""
    last = min(numbers[-1], played.evening_hands[-1]) if played.stages else numbers[-1]
    with (
        played.workers(1) as workers,
        tempfile.TemporaryDirectory(prefix="arena-") as folder,
        bots_silenced(),
        showing_progress(False),
    ):
        share = len(range(numbers.start, last + 1)) / last
        observer = _NotingObserver(
            played, workers, range(numbers.start, last + 1), see, lambda hands: advance(hands * share)
        )
        with suppress(_StopRepeating):
            Evolution(observer).play(config_of(played.run), repeat_of(played.run.folder, folder), 1)
    return observer.repeats


class _NotingObserver:
    """Plays each wanted job once more, with notes, and holds each evening against the run's history."""

    def __init__(
        self,
        played: RebuiltRun,
        workers: Workers,
        numbers: range,
        see: Callable[[TracedJob], bool],
        advance: Advance,
    ) -> None:
        self._workers, self._numbers, self._see, self._advance = workers, numbers, see, advance
        self._history = iter(played.run.rows("history"))
        self._is_done, self.repeats = False, True

    def before_job(self, job: Job, names: Sequence[str]) -> None:
        end = job.first_hand + job.size
        if not self._is_done and end > self._numbers.start:
            records = None if job.records is None else job.records.copy()
            kept = replace(job, players=list(job.players), names=list(names), records=records)
            (noted,) = trace_jobs(self._workers, [kept], no_progress)
            self._is_done = self._see(noted) or end >= self._numbers.stop
        self._advance(job.size)

    def after_evening(self, row: Row) -> None:
        stored = next(self._history, {})
        self.repeats &= all(stored[key] == row[key] for key in stored.keys() & row.keys())
        if self._is_done:
            raise _StopRepeating
