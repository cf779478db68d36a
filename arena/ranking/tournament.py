"""Runs a tournament."""

from arena.config.document import Document
from arena.parallel.task_pool import Where
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.ranking.session import open_session
from arena.runs.plan import make_plan
from arena.runs.storage.run import Run
from arena.runs.storage.run_folder import Out

KIND = "tournament"


def run_tournament(document: Document, out: Out, where: Where, more_hands: int = 0) -> Run:
    plan = make_plan(document, TournamentConfig)
    competition = Competition(plan, plan.players, KIND)
    competition.record_share = plan.config.record_share(competition.budget)
    if not plan.config.tournament.seconds:
        plan.config.tournament.hands = competition.budget
    with open_session(plan, KIND, out, where) as session:
        standings = session.compete_until_clean(competition, plan.names, more_hands)
        stages = standings.stages
        with session.saving() as database:
            session.publish(database, competition, standings)
            database.replace("history", standings.history)
            database.put(
                hands=sum(stage.ledger.hands for stage in stages),
                decisions=sum(int(stage.ledger.totals["record"]["decisions"].sum()) for stage in stages),
                play_seconds=sum(stage.seconds for stage in stages),
            )
    return Run(session.folder.path)
