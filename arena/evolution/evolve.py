"""Plays an evolution's evenings, and then its race for champion."""

import logging
from functools import partial

from arena.errors import counted
from arena.evolution.config import CMA_ES, ES, GENERATIONAL, NSGA_2, TEN_DYKE, Evolution, EvolutionConfig
from arena.evolution.defaults import with_choices
from arena.evolution.generations import Generational
from arena.evolution.genome import borrowed_random
from arena.evolution.judging.final import final_of
from arena.evolution.judging.race import race_hands, run_race
from arena.evolution.judging.tracking import ProgressTracker
from arena.evolution.nsga import Nsga2
from arena.evolution.operators import load_operators
from arena.evolution.outsiders import with_outsiders
from arena.evolution.pool import Pool
from arena.evolution.scheme import SITTING_HANDS, Scheme
from arena.evolution.searches import CmaEs, Es
from arena.evolution.starts import read_start
from arena.evolution.ten_dyke import TenDyke
from arena.progress import progress
from arena.runs.clock import Clock
from arena.runs.plan import Plan
from arena.runs.session import Session
from arena.runs.storage.database import Database, Row
from arena.runs.storage.states import EvolutionState, RaceResult

_SCHEMES: dict[str, type[Scheme]] = {
    TEN_DYKE: TenDyke,
    GENERATIONAL: Generational,
    CMA_ES: CmaEs,
    ES: Es,
    NSGA_2: Nsga2,
}
_MEASUREMENTS_A_DOUBLING = 20

log = logging.getLogger(__name__)


def prepare(plan: Plan[EvolutionConfig]) -> Scheme:
    """Finds every mistake in the config. The scheme's own plan is the one to play, with all filled in."""
    plan = with_outsiders(with_choices(plan))
    plan = plan.with_values("tables", hands=plan.config.tables.hands or SITTING_HANDS)
    plan = plan.with_values("evolution", start=read_start(plan), **load_operators(plan)[1])
    scheme = _SCHEMES[str(plan.config.evolution.scheme)](plan, Pool(plan))
    final_of(scheme, next(iter(scheme.pool.genomes)))
    return scheme


def breed_champion(session: Session, scheme: Scheme, tracker: ProgressTracker) -> int:
    """Returns its place in the pool."""
    with borrowed_random():
        _play_evenings(session, scheme, tracker)
        return _choose_champion(session, scheme)


def _choose_champion(session: Session, scheme: Scheme) -> int:
    """The race is run once for each evening on which the evolution ends."""
    with session.folder.database() as database:
        state = EvolutionState(database)
        evening, played, stored = state.evenings, state.hands, state.race
    if stored and stored.evening == evening:
        return stored.champion
    race = run_race(session, scheme, race_hands(scheme, played))
    with session.saving() as database:
        database.replace("race", race.rows)
        EvolutionState(database).race = RaceResult(evening, race.champion, race.note)
    return race.champion


def faults_while_evolving(database: Database) -> int:
    return sum(row["faults"] for row in database.newest_first("history"))


def _play_evenings(session: Session, scheme: Scheme, tracker: ProgressTracker) -> None:
    with session.folder.database() as database:
        scheme.restore(database)
        tracker.restore(database)
        state = EvolutionState(database)
        evening, ending = state.evenings, state.ending
        hands, decisions, seconds = state.hands, state.decisions, state.play_seconds
    hands_left = scheme.expected_hands - hands
    session.workers.expect(hands_left)
    clock = Clock(session.folder, "evenings", scheme.evolution.seconds)
    clock.start(seconds)
    unsaved: list[Row] = []
    with progress("Evolving", hands_left, clock.seconds_left) as advance:
        while not ending:
            evening += 1
            row = session.play_evening(partial(scheme.play, session, evening, advance))
            unsaved.append(row)
            hands, decisions, seconds = hands + row["hands"], decisions + row["decisions"], clock.seconds
            ending = _reason_to_end(scheme, evening, hands, clock.is_up(evening))
            if ending or _is_measured(scheme.evolution, evening):
                tracker.add_leader(evening)
                ending = _plateau(session, scheme, tracker, evening) or ending
            if ending or session.folder.save_is_due():
                with session.saving() as database:
                    scheme.save(database)
                    tracker.save(database)
                    database.append("history", unsaved)
                    state = EvolutionState(database)
                    state.evenings, state.ending = evening, ending
                    state.hands, state.decisions, state.play_seconds = hands, decisions, seconds
                    if ending:
                        clock.stop(database, evening)
                unsaved = []
                log.info("Evening %d: %d hands so far", evening, hands)


def _plateau(session: Session, scheme: Scheme, tracker: ProgressTracker, evening: int) -> str | None:
    """The ending, if progress has stalled for as long as the config allows."""
    plateau = scheme.evolution.plateau
    if not plateau:
        return None
    tracker.measure(session)
    if tracker.evenings_since_best() < plateau:
        return None
    return _stopped(evening, f"no leader had done better against the field for {plateau:,} evenings")


def _is_measured(evolution: Evolution, evening: int) -> bool:
    """Most is learned early, so it is measured at each doubling until the usual steps begin.

    A run of unknown length is measured half as often each time that it doubles.
    """
    every = evolution.measure_every or 1
    if not (evolution.evenings or evolution.plateau):
        every <<= (evening // (_MEASUREMENTS_A_DOUBLING * every)).bit_length()
    return evening % every == 0 or (evening < every and evening.bit_count() == 1)


def _reason_to_end(scheme: Scheme, evening: int, hands: int, out_of_time: bool) -> str | None:
    evolution = scheme.evolution
    if evening == evolution.evenings:
        return f"Ran all {evening:,} evenings." if evening > 1 else "Ran one evening."
    if evolution.hands and hands + scheme.hands_each > evolution.hands:
        return _stopped(evening, "its budget of hands was spent")
    return _stopped(evening, "its time was up") if out_of_time else None


def _stopped(evening: int, reason: str) -> str:
    return f"The evolution stopped after {counted(evening, 'evening')}, because {reason}."
