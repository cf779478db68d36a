"""Runs an evolution: its evenings, then the choice of a champion, then a leaderboard."""

import logging
import time
from pathlib import Path
from typing import Any

from arena.config.document import Document
from arena.dealer.plan import Plan, distinct, make_plan
from arena.evolution.config import EvolutionConfig
from arena.evolution.evenings import SITTING_HANDS, Evenings
from arena.evolution.genome import borrowed_random
from arena.evolution.pool import Pool
from arena.progress import progress
from arena.ranking.competition import DEFAULT_HANDS, Competition
from arena.ranking.session import Session, open_session
from arena.storage.database import Row
from arena.storage.run import Run
from arena.storage.run_folder import CHAMPION, RunFolder

KIND = "evolution"
_LEAST_SCORING_HANDS = 10_000
log = logging.getLogger(__name__)


def run_evolution(document: Document, out: str | Path | RunFolder | None, workers: int | None) -> Run:
    plan = make_plan(document, EvolutionConfig)
    plan.config.tables.hands = plan.config.tables.hands or SITTING_HANDS
    pool = Pool(plan)
    _final(plan, pool, "trial")  # so that a mistake in the `tournament` section shows now
    with open_session(plan, KIND, out, workers) as session:
        _play_evenings(session, pool)
        names = distinct(pool.names)
        # The best of many looks better than it is on the deals that chose it, so it is scored on others.
        trial = session.compete(_final(plan, pool, "trial"), names, "Choosing a champion")
        places = {names[place]: place for place in pool.genomes}
        champion = next(places[row["name"]] for row in trial.leaderboard if row["name"] in places)
        final = _final(plan, pool, "final")
        standings = session.compete(final, names, "Scoring the pool")
        with session.saving() as database:
            genome = _genome_file(plan, pool, champion, names[champion], database.get("bots"))
            session.folder.write_yaml(CHAMPION, genome)
            database.put(champion=genome)
            session.publish(database, final, standings)
    return Run(session.folder.path)


def _final(plan: Plan[Any], pool: Pool, name: str) -> Competition:
    tables, evenings = plan.config.tables, plan.config.evolution.evenings
    played = evenings * tables.per_evening * tables.hands
    return Competition(plan, pool.players, name, min(max(played // 3, _LEAST_SCORING_HANDS), DEFAULT_HANDS))


def _play_evenings(session: Session, pool: Pool) -> None:
    with session.folder.database() as database:
        pool.restore(database)
        done = database.get("evenings", 0)
        totals = {key: database.get(key, 0) for key in ("hands", "decisions", "play_seconds")}
    evenings, last = Evenings(session, pool), session.plan.config.evolution.evenings
    hands_left = (last - done) * evenings.hands_each
    session.workers.expect(hands_left)
    unsaved: list[Row] = []
    started = time.perf_counter() - totals["play_seconds"]
    with borrowed_random(), progress("Evolving", hands_left) as advance:
        for evening in range(done + 1, last + 1):
            unsaved.append(evenings.play(evening, advance))
            if evening == last or session.folder.save_is_due():
                totals["play_seconds"] = time.perf_counter() - started
                for key in ("hands", "decisions"):
                    totals[key] += sum(row[key] for row in unsaved)
                with session.saving() as database:
                    pool.save(database)
                    database.append("history", unsaved)
                    database.put(evenings=evening, **totals)
                unsaved = []
                log.info("Evening %d: %d hands so far", evening, totals["hands"])


def _genome_file(plan: Plan[Any], pool: Pool, place: int, name: str, references: list[str]) -> dict[str, Any]:
    player = pool.players[place]
    settings = dict(plan.setup.kits[player.kit].settings)
    return {
        "bot": references[player.kit],
        "game": plan.game.name,
        "name": name,
        "genes": dict(player.genes),
        "settings": settings,
    }
