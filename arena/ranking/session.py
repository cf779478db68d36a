"""What every kind of run shares while it plays: the workers, the run folder, and its records."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from arena.dealer.jobs import Job, Played
from arena.parallel.logs import logging_to
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.ranking.competition import Competition
from arena.ranking.disqualifications import Disqualifications, Disqualified
from arena.ranking.findings import findings_of
from arena.ranking.notes import write_notes
from arena.ranking.stage import Stage
from arena.ranking.standings import Standings
from arena.runs.faults import FaultBook
from arena.runs.plan import Plan
from arena.runs.storage.database import Database
from arena.runs.storage.highlights import Highlights
from arena.runs.storage.history_writer import HistoryWriter
from arena.runs.storage.run_folder import LOG, Out, RunFolder, create_run_folder, fault_rows, faults_from
from arena.runs.storage.run_inputs import record_inputs

log = logging.getLogger(__name__)


class Session:
    def __init__(self, plan: Plan[Any], folder: RunFolder, workers: Workers) -> None:
        self.plan, self.folder, self.workers = plan, folder, workers
        self.faults, self.disqualifications = FaultBook(plan.setup.stop_on_fault), Disqualifications(plan)
        self._histories, self._highlights = HistoryWriter(folder.path, plan), Highlights(plan)
        self._restore()

    def play(
        self, jobs: Iterable[Job], names: Sequence[str], on_hands: Callable[[int], None]
    ) -> Iterator[tuple[Job, Played]]:
        """Keeps what each job brings back besides its outcomes."""
        for job, played in self.workers.play(jobs, on_hands):
            numbers = self._histories.write(job, played.transcripts, names) if played.transcripts else {}
            if played.faults:
                self.faults.add(
                    [
                        replace(each, recorded_as=numbers.get((each.sitting, each.hand)))
                        for each in played.faults
                    ],
                    names,
                )
            if self.plan.setup.sandbox:
                self.disqualifications.add(job, played, names)
            if played.biggest or played.examples:
                self._highlights.add(job, played, names)
            yield job, played

    def compete(
        self, competition: Competition, names: Sequence[str], label: str, more_hands: int = 0
    ) -> Standings:
        """Plays what is left of a competition, saving it as it goes."""
        names = [names[place] for place in competition.places]

        def play_jobs(jobs: Iterable[Job], on_hands: Callable[[int], None]) -> Iterator[tuple[Job, Played]]:
            return self.play(
                map(self._highlights.ask_of, jobs) if competition.is_shown else jobs, names, on_hands
            )

        def play_stage(stage: Stage) -> None:
            def on_round() -> None:
                if stage.ended_by or self.folder.save_is_due():
                    with self.saving() as database:
                        stage.save(database)
                        database.put(unpublished=True)

            with self.folder.database() as database:
                stage.restore(database)
            title = f"{label}: {len(stage.entrants)} left" if len(competition.sizes) > 1 else label
            if more_hands and len(stage.entrants) == competition.sizes[-1]:
                stage.extend(more_hands)
            for _ in stage.legs_to_play(self.folder.original_fact(stage.name)):
                self.workers.expect(stage.hands_left)
                stage.play(play_jobs, self.plan.setup.seed, title, on_round)
            log.info("%s: %d hands in %.2f s", stage.name, stage.ledger.hands, stage.seconds)

        stages = competition.play(play_stage)
        return Standings(
            stages,
            names,
            self.plan.unit.scale,
            self.plan.game.against_house,
            self.disqualifications.disqualified,
        )

    def compete_until_clean(
        self, competition: Competition, names: Sequence[str], more_hands: int
    ) -> Standings:
        """After a disqualification everything is played again without that bot, so nobody gains by it."""
        while True:
            competition.leave_out(
                [player for player, name in enumerate(names) if name in self.disqualifications.disqualified]
            )
            label = "Playing, without the disqualified" if self.disqualifications.disqualified else "Playing"
            try:
                return self.compete(competition, names, label, more_hands)
            except Disqualified as news:
                log.info("%s Its sittings are void.", news)
                self.disqualifications.start_again()
                self.faults.restore(
                    [each for each in self.faults.kept if each[0] in self.disqualifications.disqualified]
                )
                with self.saving() as database:
                    database.forget(competition.name, "recorded")
                    database.replace("highlights", [])
                self._restore()

    @contextmanager
    def saving(self) -> Iterator[Database]:
        """A transaction that also saves the faults and the recorded hands so far."""
        with self.folder.database() as database:
            database.replace("faults", fault_rows(self.faults.kept))
            for part in self._histories, self._highlights, self.disqualifications:
                part.save(database)
            yield database

    def publish(
        self, database: Database, competition: Competition, standings: Standings, notes: Sequence[str] = ()
    ) -> None:
        database.replace("leaderboard", standings.leaderboard)
        database.replace("styles", standings.styles)
        database.replace("pairs", standings.pairs)
        findings = findings_of(competition, standings)
        for finding in findings:
            database.replace(finding.name, finding.rows)
        database.put(findings=[[each.name, each.title, each.brief, each.drawing] for each in findings])
        database.put(notes=[*notes, *write_notes(competition, standings), *database.get("mismatches", [])])
        database.put(
            winner=standings.winner, challenger=standings.challenger, finished=True, unpublished=False
        )
        self.folder.write_leaderboard(standings.leaderboard)

    def _restore(self) -> None:
        with self.folder.database() as database:
            self.faults.restore(faults_from(database.rows("faults")))
            for part in self._histories, self._highlights, self.disqualifications:
                part.restore(database)


@contextmanager
def open_session(plan: Plan[Any], kind: str, out: Out, where: Where) -> Iterator[Session]:
    # The workers compile the bots, whose mistakes should leave no folder behind.
    with Workers(plan.setup, where) as workers, running_in(plan, kind, out) as folder:
        yield Session(plan, folder, workers)
        workers.dismiss()  # while the log is open, since their last records may still be on the way


@contextmanager
def running_in(plan: Plan[Any], kind: str, out: Out) -> Iterator[RunFolder]:
    folder = out if isinstance(out, RunFolder) else create_run_folder(plan, kind, out)
    with folder.locked(), logging_to(folder.path / LOG):
        record_inputs(folder.path)
        log.info("Starting a %s %s of %d players", plan.game.name, kind, len(plan.players))
        for warning in plan.warnings:
            log.warning(warning)
        try:
            yield folder
        except (KeyboardInterrupt, OSError) as interrupt:
            interrupt.add_note(f"What was played is saved. Go on with: arena resume {folder.path}")
            raise
