"""Runs a tournament."""

import logging
from collections.abc import Callable

from arena.config.document import Document
from arena.parallel.task_pool import Where
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.ranking.playing import play_competition, publish
from arena.ranking.standings import Standings
from arena.runs.disqualifications import Disqualified
from arena.runs.plan import make_plan
from arena.runs.session import OnTrace, Session, open_session
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import Out
from arena.runs.storage.states import RunState

KIND = "tournament"
WarmUp = Callable[[Session, Competition], None]
"""Plays before the competition, to give it records."""

log = logging.getLogger(__name__)


def run_tournament(
    document: Document,
    out: Out,
    where: Where,
    more_hands: int = 0,
    on_trace: OnTrace | None = None,
    warm_up: WarmUp | None = None,
) -> StoredRun:
    plan = make_plan(document, TournamentConfig)
    competition = Competition(plan, plan.players, KIND, recorded=True)
    competition.shows_learning = True
    if not plan.config.tournament.seconds:
        plan = plan.with_values("tournament", hands=competition.budget)
    with open_session(plan, KIND, out, where) as session:
        session.on_trace = on_trace
        standings = _play_without_the_disqualified(session, competition, more_hands, warm_up)
        stages = standings.stages
        with session.saving() as database:
            publish(session, database, competition, standings)
            database.replace("history", standings.history)
            for name, rows in standings.learning.items():
                database.replace(name, rows)
            state = RunState(database)
            state.hands = sum(stage.ledger.hands for stage in stages)
            state.decisions = sum(int(stage.ledger.totals["record"]["decisions"].sum()) for stage in stages)
            state.play_seconds = sum(stage.seconds for stage in stages)
    return StoredRun(session.folder.path)


def _play_without_the_disqualified(
    session: Session, competition: Competition, more_hands: int, warm_up: WarmUp | None
) -> Standings:
    """After a disqualification everything is played again without that bot, so nobody gains by it."""
    names = session.plan.names
    while True:
        out = session.disqualifications.disqualified
        competition.leave_out([player for player, name in enumerate(names) if name in out])
        label = "Playing, without the disqualified" if out else "Playing"
        try:
            if warm_up:
                warm_up(session, competition)
            return play_competition(session, competition, names, label, more_hands)
        except Disqualified as news:
            log.info("%s Its sittings are void.", news)
            session.void(competition.name)
