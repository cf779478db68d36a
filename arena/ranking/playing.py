"""Plays a competition's stages in a session, and stores its results."""

import logging
import time
from collections.abc import Sequence

from arena.dealer.sharing_bots import SHARED_STATE, add_findings, on_shared_state
from arena.progress import progress
from arena.ranking.competition import Competition
from arena.ranking.findings import findings_of
from arena.ranking.notes import write_notes
from arena.ranking.stage import Stage
from arena.ranking.standings import Standings
from arena.runs.session import Session
from arena.runs.storage.database import Database
from arena.runs.storage.highlights import with_highlights

log = logging.getLogger(__name__)


def play_competition(
    session: Session,
    competition: Competition,
    names: Sequence[str],
    label: str,
    more_hands: int = 0,
    highlights: bool = True,
) -> Standings:
    """Plays what is left of it, saving as it goes. With `highlights`, the report may replay its hands."""
    plan, names = session.plan, [names[place] for place in competition.places]
    stages: list[Stage] = []
    for size in competition.sizes:
        stages.append(stage := competition.next_stage(stages, session.next_hand))
        with session.folder.database() as database:
            stage.restore(database)
        title = f"{label}: {size} left" if len(competition.sizes) > 1 else label
        if more_hands and size == competition.sizes[-1]:
            stage.extend(more_hands)
        if original := session.folder.original_facts.get(stage.name):
            for planned, reached in original["legs"]:
                stage.repeat_leg(planned, reached)
                _play_stage(session, stage, names, title, highlights)
        elif not stage.ended_by:
            _play_stage(session, stage, names, title, highlights)
        log.info("%s: %d hands in %.2f s", stage.name, stage.ledger.hands, stage.seconds)
    return Standings(
        stages, names, plan.unit.scale, plan.game.against_house, session.disqualifications.disqualified
    )


def _play_stage(session: Session, stage: Stage, names: Sequence[str], label: str, highlights: bool) -> None:
    session.workers.expect(stage.hands_left)
    if stage.stop_rule.luck_samples:
        session.workers.dealer.prepare_for_luck()
    jobs, limit = stage.jobs(session.plan.setup.seed), stage.stop_rule.seconds
    started = time.perf_counter() - stage.seconds
    with progress(label, stage.hands_left, limit and limit - stage.seconds) as advance:
        for job, played in session.play(map(with_highlights, jobs) if highlights else jobs, names, advance):
            between_rounds = stage.add(job, played, time.perf_counter() - started)
            if between_rounds and (stage.ended_by or session.folder.save_is_due()):
                with session.saving() as database:
                    stage.save(database)
                    database.put(unpublished=True)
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
    database.forget("dynamics", "leaks")  # of the results before an extension
    findings = findings_of(competition, standings)
    for finding in findings:
        database.replace(finding.name, finding.rows)
    database.put(findings=[[each.name, each.title, each.brief, each.drawing] for each in findings])
    shared_state = database.get(SHARED_STATE, {})
    add_findings(shared_state, session.workers.shared_state)
    database.put(**{SHARED_STATE: shared_state})
    notes = [*notes, *(on_shared_state(name, shared_state[name]) for name in sorted(shared_state))]
    database.put(notes=[*notes, *write_notes(competition, standings), *database.get("mismatches", [])])
    database.put(winner=standings.winner, challenger=standings.challenger, finished=True, unpublished=False)
    session.folder.write_leaderboard(standings.leaderboard)
