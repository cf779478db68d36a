"""Plays a competition's stages in a session, and stores its results."""

import logging
from collections.abc import Sequence

from arena.dealer.sharing_bots import add_findings, on_shared_state, on_unseen_state
from arena.progress import progress
from arena.ranking.caveats import not_compiled, on_the_leader, write_notes
from arena.ranking.competition import Competition
from arena.ranking.game_tables import game_tables_of
from arena.ranking.stage import Stage
from arena.ranking.standings import Standings
from arena.runs.clock import Clock
from arena.runs.session import Session
from arena.runs.storage.database import Database
from arena.runs.storage.highlights import with_highlights
from arena.runs.storage.states import GameTable, RunState

log = logging.getLogger(__name__)


def play_competition(
    session: Session, competition: Competition, names: Sequence[str], label: str, more_hands: int = 0
) -> Standings:
    """Plays what is left of it, saving as it goes."""
    plan, names = session.plan, [names[place] for place in competition.places]
    stages: list[Stage] = []
    for size in competition.sizes:
        stage = competition.next_stage(stages, session.next_hand)
        stages.append(stage)
        with session.folder.database() as database:
            stage.restore(database)
        title = f"{label}: {size} left" if len(competition.sizes) > 1 else label
        to_add = more_hands if size == competition.sizes[-1] else 0
        while True:  # a repeat plays each of the original's legs, before any is added
            clock = Clock(session.folder, stage.name, stage.stop_rule.seconds, len(stage.legs))
            if clock.planned:
                stage.plan_rounds(clock.planned)
            elif to_add:
                stage.extend(to_add)
                to_add = 0
                continue  # with a clock that has no limit
            if stage.ended_by:
                break
            _play_stage(session, stage, clock, names, title)
        log.info("%s: %d hands in %.2f s", stage.name, stage.ledger.hands, stage.seconds)
    return Standings(
        stages, names, plan.unit.scale, plan.game.against_house, session.disqualifications.disqualified
    )


def _play_stage(session: Session, stage: Stage, clock: Clock, names: Sequence[str], label: str) -> None:
    session.workers.expect(stage.hands_left)
    if stage.stop_rule.luck_samples:
        session.workers.dealer.prepare_for_luck()
    jobs = stage.jobs(session.plan.setup.seed)
    clock.start(stage.seconds)
    with progress(label, stage.hands_left, clock.seconds_left) as advance:
        for job, played in session.play(map(with_highlights, jobs), names, advance):
            if stage.learning and played.by_stretch is not None:
                stage.learning.add(job.lineups, played.by_stretch)
            if not stage.add(job, played):
                continue
            rounds, stage.seconds = int(stage.ledger.rounds), clock.seconds
            stage.end_if_done(clock.is_up(rounds))
            if stage.ended_by or session.folder.save_is_due():
                with session.saving() as database:
                    stage.save(database)
                    RunState(database).unpublished = True
                    if stage.ended_by:
                        clock.stop(database, rounds, stage.timetable.rounds)
            if stage.ended_by:
                break


def publish(
    session: Session,
    database: Database,
    competition: Competition,
    standings: Standings,
    notes: Sequence[str] = (),
) -> None:
    """Stores the tables and the notes, and marks the run as finished."""
    database.replace("leaderboard", standings.leaderboard)
    database.replace("styles", standings.styles)
    standings.pair_arrays.save(database)
    state = RunState(database)
    state.dynamics, state.leaks = None, {}  # of the results before an extension
    tables = game_tables_of(competition, standings)
    for table in tables:
        database.replace(table.name, table.rows)
    state.game_tables = [GameTable(each.name, each.title, each.brief, list(each.drawing)) for each in tables]
    shared = state.shared_state
    add_findings(shared, session.workers.shared_state)
    state.shared_state = shared
    slow, unseen = session.workers.slow_bots, session.workers.unseen_state
    notes = [
        *notes,
        *(on_shared_state(name, shared[name], name in slow) for name in sorted(shared)),
        *(on_unseen_state(name, unseen[name]) for name in sorted(unseen)),
    ]
    state.notes = [*notes, *write_notes(competition, standings), *state.mismatches, *state.migration_notes]
    state.not_compiled = not_compiled(competition)
    state.standing = next(on_the_leader(standings), None)
    state.winner, state.challenger = standings.winner, standings.challenger
    state.finished, state.unpublished = True, False
    session.folder.write_leaderboard(standings.leaderboard)
