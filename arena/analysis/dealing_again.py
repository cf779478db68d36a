"""Deals some of a run's hands again, and checks that they come out as they did."""

import logging
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from arena.analysis.evolving_again import visit_evenings
from arena.analysis.rebuilt_run import RebuiltRun
from arena.analysis.traced_job import TracedJob, trace_jobs
from arena.dealer.jobs import Job
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.progress import progress
from arena.ranking.round_sums import RAW
from arena.ranking.stage import Stage
from arena.runs.storage.highlights import with_highlights

LABEL = "Dealing the hands again"
NOT_AS_PLAYED = (
    "Dealt again, the hands didn't end as they did in the run, so this isn't exactly what was played. A bot "
    "may go by the clock or by a generator of its own, or something outside the run's folder has changed."
)
_COMPILED_JOB = 32_000
"""In hands, since notes take half a kilobyte for each."""

log = logging.getLogger(__name__)


def visit_hands(played: RebuiltRun, numbers: range, see: Callable[[TracedJob], bool], where: Where) -> None:
    """Shows `see` each job that has any of those hands, in order, until it returns True."""
    played.require_numbers()
    is_done, audits = False, []

    def see_until_done(noted: TracedJob) -> bool:
        nonlocal is_done
        first = noted.job.first_hand
        if not is_done and first < numbers.stop and numbers.start < first + noted.job.size:
            is_done = see(noted)
        return is_done

    with progress(LABEL, len(numbers)) as advance:
        in_evenings = played.has_evenings and (numbers.start in played.evening_hands or not played.stages)
        repeats = not in_evenings or visit_evenings(played, numbers, see_until_done, advance)
        with played.workers(where) as workers:
            for stage in played.stages:
                rounds = _rounds_with(stage, numbers)
                if rounds and not is_done:
                    audit = Audit(stage, rounds)
                    audits.append(audit)
                    jobs = jobs_of(played, stage, audit.rounds, workers)
                    _visit_stage(trace_jobs(workers, jobs, advance), audit, see_until_done)
    if not (repeats and all(audit.repeats for audit in audits)):
        log.warning(NOT_AS_PLAYED)


def _visit_stage(
    jobs: Generator[TracedJob, None, None], audit: "Audit", see: Callable[[TracedJob], bool]
) -> None:
    """Play goes on until the last job that was wanted can be checked."""
    last_block = None
    with closing(jobs):
        for noted in jobs:
            audit.add(noted)
            if see(noted) and last_block is None:
                last_block = audit.begun
            if last_block is not None and audit.completed >= last_block:
                return


def _rounds_with(stage: Stage, numbers: range) -> range:
    size = stage.timetable.hands_a_round
    most = int(stage.ledger.rounds) if stage.ended_by else stage.timetable.rounds
    first, last = ((number - stage.first_hand) // size for number in (numbers[0], numbers[-1]))
    return range(max(first, 0), min(last + 1, most))


def jobs_of(played: RebuiltRun, stage: Stage, rounds: range, workers: Workers) -> Iterator[Job]:
    """Python bots may share state, so their jobs stay whole, and stop for the same recorded hands."""
    per_round = stage.timetable.schedule.sittings
    start, end = rounds.start * per_round, rounds.stop * per_round
    workers.expect(len(rounds) * stage.timetable.hands_a_round)
    for job in stage.jobs_played(played.plan.setup.seed):
        job.names, first = played.names, job.first_sitting
        places = range(max(start - first, 0), min(end - first, len(job.lineups)))
        if first >= end:
            return
        if places and workers.dealer.needs_python:
            yield with_highlights(job)
        elif places:
            step = max(_COMPILED_JOB // job.hands, 1)
            for place in places[::step]:
                yield replace(job.part(place, min(place + step, places.stop)), record_share=0)


class Audit:
    """Compares each bot's winnings with the stage's ledger, which has them by blocks of rounds."""

    def __init__(self, stage: Stage, rounds: range) -> None:
        self._ledger, size = stage.ledger, int(stage.ledger.block_rounds)
        saved = int(stage.ledger.rounds)
        end = min(-(-rounds.stop // size) * size, max(saved, rounds.stop))
        self.rounds = range(rounds.start // size * size, end)
        """Those asked for, widened to whole blocks."""
        self._per_round = stage.timetable.schedule.sittings
        self._per_block, self._saved = size * self._per_round, saved * self._per_round
        self._first_block, self._reached = self.rounds.start // size, 0
        self._won = np.zeros_like(stage.ledger.blocks[..., RAW])

    def add(self, noted: TracedJob) -> None:
        job = noted.job
        sittings = job.first_sitting + np.arange(len(job.lineups))
        saved, won = sittings < self._saved, noted.played.outcomes["record"]["winnings"]
        np.add.at(self._won, (sittings[saved, None] // self._per_block, job.lineups[saved]), won[saved])
        self._reached = int(sittings[-1]) + 1

    @property
    def begun(self) -> int:
        return min(-(-self._reached // self._per_block), len(self._won))

    @property
    def completed(self) -> int:
        return len(self._won) if self._reached >= self._saved else self._reached // self._per_block

    @property
    def repeats(self) -> bool:
        blocks = slice(self._first_block, self.completed)
        return np.array_equal(self._won[blocks], self._ledger.blocks[blocks, :, RAW])
