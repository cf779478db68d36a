"""The run loop with a folder: what it records, and how that is saved and restored."""

import logging
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any, Protocol

from arena.dealer.jobs import Job, Played
from arena.dealer.stuck_bots.stop_advice import advising_if_stopped
from arena.hosts.concurrent.answers import AnswerStore
from arena.parallel.logs import logging_to
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.progress import Advance
from arena.runs.disqualifications import Disqualifications
from arena.runs.loop import RunLoop, no_progress
from arena.runs.plan import Plan
from arena.runs.storage.champion_file import record_bred_bots
from arena.runs.storage.database import Database, Row
from arena.runs.storage.highlights import Highlights
from arena.runs.storage.history_writer import HistoryWriter
from arena.runs.storage.inputs import CONFIG
from arena.runs.storage.run_folder import LOG, STOPS, Out, RunFolder, create_run_folder
from arena.runs.storage.states import RecordedHands, RunState
from arena.runs.storage.viewer_hands import VIEWER_HANDS, ViewerHands

OnTrace = Callable[[Job, Played], None]

log = logging.getLogger(__name__)


class EveningObserver(Protocol):
    """Is shown an evolution as it is played again."""

    def before_job(self, job: Job, names: Sequence[str]) -> None:
        """Before it is played."""

    def after_evening(self, row: Row) -> None: ...


class Session(RunLoop):
    """A run loop that keeps faults, breaches, recorded hands and highlights in a run folder."""

    def __init__(self, plan: Plan[Any], folder: RunFolder, workers: Workers) -> None:
        super().__init__(plan, workers)
        self.folder, self.disqualifications = folder, Disqualifications(plan)
        workers.dealer.stored_answers = AnswerStore(folder.path)
        self._histories, self._highlights = HistoryWriter(folder.path, plan), Highlights(plan)
        self._viewer_hands = ViewerHands(plan)
        self._records = (
            self.faults,
            self._histories,
            self._highlights,
            self._viewer_hands,
            self.disqualifications,
        )
        self._restore()
        with folder.database() as database:
            self.next_hand = RunState(database).next_hand
        self._observer: EveningObserver | None = None
        self.on_trace: OnTrace | None = None
        """If it is set, every job is traced, and given to it."""
        self._is_numbering = False

    def show_to(self, observer: EveningObserver) -> None:
        """The run is then only a repeat, for which slow bots are asked nothing."""
        self._observer = observer
        self.workers.dealer.stored_answers = AnswerStore(self.folder.path, may_ask=False)

    def play(
        self, jobs: Iterable[Job], names: Sequence[str], advance: Advance = no_progress
    ) -> Iterator[tuple[Job, Played]]:
        jobs = (replace(job, noted=True) for job in jobs) if self.on_trace else jobs
        return super().play(self._numbered(jobs, names) if self._is_numbering else jobs, names, advance)

    def play_evening(self, play: Callable[[], Row]) -> Row:
        """Numbers the hands of the jobs that `play` makes. It returns the evening's row of the history."""
        self._is_numbering = bool(self.next_hand)
        try:
            row = play()
        finally:
            self._is_numbering = False
        if self._observer:
            self._observer.after_evening(row)
        return row

    def _numbered(self, jobs: Iterable[Job], names: Sequence[str]) -> Iterator[Job]:
        for job in jobs:
            job.first_hand = self.next_hand
            self.next_hand += job.size
            if self._observer:
                self._observer.before_job(job, names)
            yield job

    def _keep(self, job: Job, played: Played, names: Sequence[str]) -> None:
        numbers = self._histories.write(job, played.transcripts, names) if played.transcripts else {}
        kept_before = len(self.faults.kept)
        if played.faults:
            faults = [replace(one, recorded_as=numbers.get((one.sitting, one.hand))) for one in played.faults]
            self.faults.add(faults, names)
        if played.fault_hands or played.transcripts:
            self._viewer_hands.add(job, played, names, [fault for _, fault in self.faults.kept[kept_before:]])
        if self.on_trace and not played.stopped:
            self.on_trace(job, played)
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
            RunState(database).next_hand = self.next_hand
            yield database

    def void(self, stage_prefix: str) -> None:
        """Forgets those stages' play, but for the faults and breaches of the disqualified."""
        out, breaches = self.disqualifications.disqualified, self.disqualifications.breaches
        breaches[:] = [row for row in breaches if row["name"] in out]
        self.faults.kept = [
            (name, replace(fault, number=None)) for name, fault in self.faults.kept if name in out
        ]
        with self.saving() as database:
            forget_stages(database, (stage_prefix,))
            stops = database.rows(STOPS)
            database.replace(STOPS, [row for row in stops if not row["loop"].startswith(stage_prefix)])
            RunState(database).recorded = RecordedHands()
            database.replace("highlights", [])
            database.replace(VIEWER_HANDS, [])
        self._restore()

    def _restore(self) -> None:
        with self.folder.database() as database:
            for record in self._records:
                record.restore(database)


def forget_stages(database: Database, prefixes: tuple[str, ...]) -> None:
    """The checkpoints of those whose names begin so."""
    state = RunState(database)
    state.stages = {name: stage for name, stage in state.stages.items() if not name.startswith(prefixes)}
    database.forget_arrays(prefixes)


@contextmanager
def open_session(plan: Plan[Any], kind: str, out: Out, where: Where) -> Iterator[Session]:
    # The workers compile the bots, whose mistakes should leave no folder behind.
    with Workers(plan.setup, where) as workers, running_in(plan, kind, out) as folder:
        yield Session(plan, folder, workers)
        workers.close_pool()  # while the log is open, since their last records may still be on the way


@contextmanager
def running_in(plan: Plan[Any], kind: str, out: Out) -> Iterator[RunFolder]:
    folder = out if isinstance(out, RunFolder) else create_run_folder(plan, kind, out)
    with holding(folder):
        log.info("Starting a %s %s of %d players", plan.game.name, kind, len(plan.players))
        for warning in plan.warnings:
            log.warning(warning)
        yield folder
        if (folder.path / CONFIG).exists() and not plan.setup.sandbox:
            record_bred_bots(folder.path)


@contextmanager
def holding(folder: RunFolder) -> Iterator[None]:
    """Locks a run's folder, logs to it, and says how to go on if the run is stopped."""
    advice = f"What was played is saved. Go on with: arena resume {shlex.quote(str(folder.path))}"
    is_kept = (folder.path / CONFIG).exists()  # a scratch folder has none, and is about to go
    advising = advising_if_stopped(advice) if is_kept else nullcontext()
    with folder.locked(), logging_to(folder.path / LOG), advising:
        yield
