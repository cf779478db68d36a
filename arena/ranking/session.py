"""What tournaments and evolutions share while they run: the workers, the run folder and the faults."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from arena.dealer.faults import FaultBook
from arena.dealer.jobs import Job, Played
from arena.dealer.logs import logging_to
from arena.dealer.plan import Plan
from arena.dealer.workers import Workers
from arena.errors import ArenaError
from arena.ranking.competition import Competition
from arena.ranking.notes import write_notes
from arena.ranking.stage import Stage
from arena.ranking.standings import Standings
from arena.storage.database import Database
from arena.storage.history_writer import HistoryWriter
from arena.storage.run_folder import LOG, RunFolder, create_run_folder, fault_rows, faults_from

MAX_WORKERS = 1024
log = logging.getLogger(__name__)


class Session:
    def __init__(self, plan: Plan[Any], folder: RunFolder, workers: Workers) -> None:
        self.plan, self.folder, self.workers = plan, folder, workers
        self.faults = FaultBook(plan.setup.stop_on_fault)
        self._histories = HistoryWriter(folder.path, plan)
        with folder.database() as database:
            self.faults.restore(faults_from(database.rows("faults")))
            self._histories.restore(database)

    def note(self, job: Job, played: Played, names: Sequence[str]) -> None:
        """Keeps what a job brought back besides its outcomes."""
        self.faults.add(played.faults, names)
        if played.transcripts:
            self._histories.write(job, played.transcripts, names)

    def compete(
        self, competition: Competition, names: Sequence[str], label: str, more_hands: int = 0
    ) -> Standings:
        """Plays what is left of a competition, saving it as it goes."""

        def play_stage(stage: Stage) -> None:
            def on_job(job: Job, played: Played, completed_round: bool) -> None:
                self.note(job, played, names)
                if completed_round and (stage.ended_by or self.folder.save_is_due()):
                    with self.saving() as database:
                        stage.save(database)

            with self.folder.database() as database:
                stage.restore(database)
            if more_hands and len(stage.entrants) == competition.sizes[-1]:
                stage.extend(more_hands)
            several = len(competition.sizes) > 1
            stage.play(self.workers, f"{label}: {len(stage.entrants)} left" if several else label, on_job)
            log.info("%s: %d hands in %.2f s", stage.name, stage.ledger.hands, stage.seconds)

        game = self.plan.game
        return Standings(competition.play(play_stage), names, self.plan.unit.scale, game.against_house)

    @contextmanager
    def saving(self) -> Iterator[Database]:
        """A transaction that also saves the faults and the recorded hands so far."""
        with self.folder.database() as database:
            database.replace("faults", fault_rows(self.faults.kept))
            self._histories.save(database)
            yield database

    def publish(self, database: Database, competition: Competition, standings: Standings) -> None:
        database.replace("leaderboard", standings.leaderboard)
        database.replace("styles", standings.styles)
        database.replace("pairs", standings.pairs)
        findings = self.plan.game.findings(self.plan.setup.settings, standings.tallies)
        for finding in findings:
            database.replace(finding.name, finding.rows)
        database.put(findings=[[each.name, each.title, each.brief] for each in findings])
        winner = standings.stages[-1].winner()
        database.put(notes=write_notes(competition, standings), finished=True)
        database.put(winner=None if winner is None else standings.names[winner])
        self.folder.write_leaderboard(standings.leaderboard)


@contextmanager
def open_session(
    plan: Plan[Any], kind: str, out: str | Path | RunFolder | None, workers: int | None
) -> Iterator[Session]:
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MAX_WORKERS):
        raise ArenaError(f"The number of workers should be from 1 to {MAX_WORKERS}, not {workers!r}.")
    pool = Workers(plan.setup, workers)  # compiles the bots, whose mistakes should leave no folder behind
    folder = out if isinstance(out, RunFolder) else create_run_folder(plan, kind, out)
    with logging_to(folder.path / LOG), pool:
        log.info("Starting a %s %s of %d players", plan.game.name, kind, len(plan.players))
        try:
            yield Session(plan, folder, pool)
        except KeyboardInterrupt as interrupt:
            log.info("Interrupted")
            interrupt.add_note(f"What was played is saved. Go on with: arena resume {folder.path}")
            raise
