"""A tournament: bots play a schedule, and are ranked."""

from collections.abc import Iterator

from arena.config.document import Document
from arena.kinds.kind import RunKind, Scored
from arena.parallel.task_pool import Where
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.ranking.tournament import run_tournament
from arena.report.findings import Section
from arena.report.leaks import leak_sections
from arena.report.learning_curves import does_it_learn
from arena.report.play import faults_and_hands, game_tables, styles
from arena.report.results import each_bot, leaderboard, meetings, over_time, standing
from arena.report.summary import closing, rows_to_show
from arena.runs.confining import confining_if_needed
from arena.runs.plan import make_plan
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import Out, Repeat, RunFolder


class Tournament(RunKind):
    """It is the one kind that can turn the sandbox on for a stranger's champion."""

    name = command = "tournament"
    config = TournamentConfig
    extended_by = "hands"
    tables = ("learning", "learning_curves")

    def play(self, document: Document, out: Out, where: Where) -> StoredRun:
        if isinstance(out, RunFolder | Repeat):  # its config is settled
            return run_tournament(document, out, where)
        return confining_if_needed(lambda confined: run_tournament(confined, out, where), document)

    def extend(self, document: Document, folder: RunFolder, where: Where, amount: int) -> StoredRun:
        return run_tournament(document, folder, where, amount)

    def scored(self, run: StoredRun, document: Document) -> Scored:
        with open_database(run.folder) as database:
            out = self.state(database).disqualified
        plan = make_plan(document, self.config)
        competition = Competition(plan, plan.players, self.name, recorded=True)
        competition.leave_out([player for player, name in enumerate(plan.names) if name in out])
        return Scored(competition, plan.names)

    def findings(self, run: StoredRun, brief: bool) -> Iterator[Section]:
        shown = rows_to_show(run, brief)
        yield Section(parts=[self.setting(run)])
        yield leaderboard(run, shown, standing(run))
        yield from meetings(run, shown, brief)
        yield from does_it_learn(run)
        yield from over_time(run)
        yield from each_bot(run)
        yield from styles(run, shown)
        yield from game_tables(run, shown, brief)
        yield Section(parts=run.notes)
        yield from leak_sections(run)
        yield from faults_and_hands(run)
        yield closing(run)


KIND = Tournament()
