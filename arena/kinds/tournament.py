"""A tournament: bots play a schedule, and are ranked."""

from collections.abc import Iterator

from arena.config.document import Document
from arena.kinds.kind import RunKind, Scored
from arena.parallel.task_pool import Where
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.ranking.tournament import run_tournament
from arena.report import summary
from arena.report.page_parts import Section
from arena.report.rankings import verdict
from arena.report.results import leaderboard_section, sections_on_meetings
from arena.report.sections import ranked_names, sections_on_play
from arena.report.summary import Part
from arena.report.tables import leaderboard_table
from arena.runs.confining import confining_if_needed
from arena.runs.plan import make_plan
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun, challenger_in
from arena.runs.storage.run_folder import Out, Repeat, RunFolder


class Tournament(RunKind):
    """It is the one kind that can turn the sandbox on for a stranger's champion."""

    name = command = "tournament"
    config = TournamentConfig
    extended_by = "hands"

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

    def verdict(self, run: StoredRun) -> str:
        if challenger_in(run) and not run.winner:
            with open_database(run.folder) as database:
                return self.state(database).standing or "There is no winner."
        return verdict(run.rows("leaderboard"), run.unit, run.rows("pairs"))

    def summary(self, run: StoredRun, brief: bool) -> Iterator[Part]:
        shown = summary.rows_to_show(run, brief)
        yield self.setting(run)
        yield leaderboard_table(shown, run.unit, None)
        yield from summary.on_the_rest(run, shown)
        yield from summary.on_meetings(run, shown)
        yield from summary.on_game_tables(run, shown, brief)
        yield from summary.closing_lines(run)

    def sections(self, run: StoredRun) -> Iterator[Section]:
        yield leaderboard_section(run, self.verdict(run))
        if names := ranked_names(run):
            yield from sections_on_meetings(run, names)
        yield from sections_on_play(run)


KIND = Tournament()
