"""The run loop with a folder: what it records, and how that is saved and restored."""

import logging
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any

from arena.dealer.jobs import Job, Played
from arena.dealer.stop_advice import advising_if_stopped
from arena.parallel.logs import logging_to
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.runs.disqualifications import Disqualifications
from arena.runs.loop import RunLoop
from arena.runs.plan import Plan
from arena.runs.storage.database import Database
from arena.runs.storage.highlights import Highlights
from arena.runs.storage.history_writer import HistoryWriter
from arena.runs.storage.run_folder import CONFIG, LOG, Out, RunFolder, create_run_folder
from arena.runs.storage.run_inputs import record_inputs

log = logging.getLogger(__name__)


class Session(RunLoop):
    """A run loop that keeps faults, breaches, recorded hands and highlights in a run folder."""

    def __init__(self, plan: Plan[Any], folder: RunFolder, workers: Workers) -> None:
        super().__init__(plan, workers)
        self.folder, self.disqualifications = folder, Disqualifications(plan)
        self._histories, self._highlights = HistoryWriter(folder.path, plan), Highlights(plan)
        self._records = self.faults, self._histories, self._highlights, self.disqualifications
        self._restore()

    def _keep(self, job: Job, played: Played, names: Sequence[str]) -> None:
        numbers = self._histories.write(job, played.transcripts, names) if played.transcripts else {}
        if played.faults:
            faults = [replace(one, recorded_as=numbers.get((one.sitting, one.hand))) for one in played.faults]
            self.faults.add(faults, names)
        if self.plan.setup.sandbox:
            self.disqualifications.add(job, played, names)
        if played.biggest or played.examples:
            self._highlights.add(job, played, names)

    @contextmanager
    def saving(self) -> Iterator[Database]:
        """A checkpoint: a transaction that also saves the records so far."""
        with self.folder.database() as database:
            for record in self._records:
                record.save(database)
            yield database

    def void(self, stage_prefix: str) -> None:
        """Forgets those stages' play, but for the faults and breaches of the disqualified."""
        out, breaches = self.disqualifications.disqualified, self.disqualifications.breaches
        breaches[:] = [row for row in breaches if row["name"] in out]
        self.faults.kept = [(name, fault) for name, fault in self.faults.kept if name in out]
        with self.saving() as database:
            database.forget(stage_prefix, "recorded")
            database.replace("highlights", [])
        self._restore()

    def _restore(self) -> None:
        with self.folder.database() as database:
            for record in self._records:
                record.restore(database)


@contextmanager
def open_session(plan: Plan[Any], kind: str, out: Out, where: Where) -> Iterator[Session]:
    # The workers compile the bots, whose mistakes should leave no folder behind.
    with Workers(plan.setup, where) as workers, running_in(plan, kind, out) as folder:
        yield Session(plan, folder, workers)
        workers.close_pool()  # while the log is open, since their last records may still be on the way


@contextmanager
def running_in(plan: Plan[Any], kind: str, out: Out) -> Iterator[RunFolder]:
    folder = out if isinstance(out, RunFolder) else create_run_folder(plan, kind, out)
    with folder.locked(), logging_to(folder.path / LOG):
        record_inputs(folder.path)
        log.info("Starting a %s %s of %d players", plan.game.name, kind, len(plan.players))
        for warning in plan.warnings:
            log.warning(warning)
        advice = f"What was played is saved. Go on with: arena resume {shlex.quote(str(folder.path))}"
        is_kept = (folder.path / CONFIG).exists()  # a scratch folder has none, and is about to go
        with advising_if_stopped(advice) if is_kept else nullcontext():
            yield folder
