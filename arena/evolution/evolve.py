"""Runs an evolution: its evenings, the race for champion, a leaderboard, and a review of its progress."""

import json
import logging
import math
import time
from collections.abc import Iterator
from functools import partial

from arena.config.document import Document
from arena.errors import ArenaError, counted
from arena.evolution.config import CMA_ES, ES, GENERATIONAL, NSGA_2, TEN_DYKE, Evolution, EvolutionConfig
from arena.evolution.description import describe_genome, gene_labels
from arena.evolution.evenings import TenDyke
from arena.evolution.front import score_front
from arena.evolution.generations import Generational
from arena.evolution.genome import borrowed_random
from arena.evolution.nsga import Nsga2
from arena.evolution.operators import load_operators
from arena.evolution.pool import Pool
from arena.evolution.race import on_its_rank, race_hands, run_race
from arena.evolution.records import give_records, restore_records
from arena.evolution.review import MeasureDistance, review_evolution
from arena.evolution.roles import roles_in_words, with_genomes_marked
from arena.evolution.scheme import SITTING_HANDS, Scheme
from arena.evolution.scoring import Roster
from arena.evolution.searches import CmaEs, Es
from arena.evolution.starts import read_start
from arena.evolution.tracking import ProgressTracker
from arena.parallel.task_pool import Where
from arena.progress import progress
from arena.ranking.competition import DEFAULT_HANDS, Competition
from arena.ranking.config import MAX_ENTRANTS
from arena.ranking.playing import play_competition, publish
from arena.runs.faults import fault_in_brief, faults_made
from arena.runs.plan import Plan, distinct, make_plan
from arena.runs.session import EveningObserver, Session, open_session
from arena.runs.storage.champion_file import write_champion
from arena.runs.storage.database import Database, Row
from arena.runs.storage.run import Run
from arena.runs.storage.run_folder import Out

KIND = "evolution"
_SCHEMES: dict[str, type[Scheme]] = {
    TEN_DYKE: TenDyke,
    GENERATIONAL: Generational,
    CMA_ES: CmaEs,
    ES: Es,
    NSGA_2: Nsga2,
}
_MEASUREMENTS_A_DOUBLING = 20
_LEAST_SCORING_HANDS = 10_000
_SAMPLED_RIVALS = 99

log = logging.getLogger(__name__)


def prepare(plan: Plan[EvolutionConfig]) -> Scheme:
    """Finds every mistake in the config. The scheme's own plan is the one to play, with all filled in."""
    plan = plan.with_values("tables", hands=plan.config.tables.hands or SITTING_HANDS)
    plan = plan.with_values("evolution", start=read_start(plan), **load_operators(plan)[1])
    scheme = _SCHEMES[plan.config.evolution.scheme](plan, Pool(plan))
    _final(scheme, next(iter(scheme.pool.genomes)))
    return scheme


def breed_champion(session: Session, scheme: Scheme, tracker: ProgressTracker) -> int:
    """Returns its place in the pool."""
    with borrowed_random():
        _play_evenings(session, scheme, tracker)
        return _choose_champion(session, scheme)


def _choose_champion(session: Session, scheme: Scheme) -> int:
    """The race is run once for each evening on which the evolution ends."""
    with session.folder.database() as database:
        evening, played, stored = database.get("evenings"), database.get("hands"), database.get("race", {})
    # A run from before there were races is repeated with the champion that it chose.
    original, pool = session.folder.original_facts, scheme.pool
    if "race" not in original and (chosen := original.get("champion")):
        for place, name in enumerate(distinct(pool.names)):
            genes = json.loads(json.dumps(pool.players[place].genes))
            if (name == chosen["name"]) if "name" in chosen else (genes == chosen["genes"]):
                return place
    if stored.get("evening") == evening:
        return stored["champion"]
    race = run_race(session, scheme, race_hands(scheme, played))
    with session.saving() as database:
        database.replace("race", race.rows)
        database.put(race={"evening": evening, "champion": race.champion, "note": race.note})
    return race.champion


def run_evolution(
    document: Document,
    out: Out,
    where: Where,
    measure_distance: MeasureDistance | None = None,
    exploitability: Row | None = None,
    observer: EveningObserver | None = None,
) -> Run:
    """`exploitability` marks a run whose champion is a reply to one bot."""
    scheme = prepare(make_plan(document, EvolutionConfig))
    plan, pool, tracker = scheme.plan, scheme.pool, ProgressTracker(scheme)
    with open_session(with_genomes_marked(plan), KIND, out, where) as session:
        if observer:
            session.show_to(observer)
        if exploitability := exploitability or session.folder.original_facts.get("exploitability"):
            with session.folder.database() as database:
                database.put(exploitability=exploitability)
        champion = breed_champion(session, scheme, tracker)
        front = (
            score_front(session, scheme, champion, _scoring_hands(scheme))
            if isinstance(scheme, Nsga2)
            else None
        )
        # The best of many looks better than it is on the deals that chose it, so it is scored on others.
        names, final = distinct(pool.names), _final(scheme, champion)
        if scheme.evolution.scores_with_records:
            roster = Roster(pool.players, names, pool.records)
            give_records(session, final, scheme.tables, scheme.hands, roster)
        standings = play_competition(session, final, names, "Scoring the pool")
        tracker.measure(session)
        review = review_evolution(session, scheme, tracker.snapshots.kept, champion, measure_distance)
        with session.saving() as database:
            name, player = names[champion], pool.players[champion]
            spec, genes = plan.setup.specs[player.spec], player.genes
            genome = {"bot": database.get("bots")[player.spec], "game": plan.game.name, "name": name}
            genome |= {"genes": dict(genes), "settings": dict(spec.settings)}
            write_champion(session.folder.path, genome | {"bred_for": plan.conditions.as_config()})
            if front:
                front.save(database, session.folder.path)
            words = describe_genome(name, pool.genomes[champion], spec, genes)
            database.put(champion=genome, champion_in_words=list(words), roles=roles_in_words(plan))
            database.put(gene_labels={each.name: gene_labels(each.genes) for each in pool.species})
            tracker.save(database)
            review.save(database)
            notes = [database.get("ending"), *_on_faults(database), *_on_sampling(scheme)]
            if race := database.get("race"):
                rivals = [names[place] for place in scheme.contenders()]
                notes += [race["note"], *on_its_rank(name, rivals, standings)]
            publish(session, database, final, standings, notes)
    return Run(session.folder.path)


def has_reached_final(facts: Row) -> bool:
    is_raced = facts.get("ending") and (facts.get("race") or {}).get("evening") == facts.get("evenings")
    return bool(is_raced or (facts["finished"] and not facts.get("unpublished")))


def final_as_played(document: Document, database: Database) -> tuple[Competition, list[str]]:
    """An evolution's last tournament, with the names of its pool."""
    scheme = prepare(make_plan(document, EvolutionConfig))
    scheme.restore(database)
    names, race = distinct(scheme.pool.names), database.get("race")
    final = _final(scheme, race["champion"] if race else names.index(database.get("champion")["name"]))
    restore_records(database, final)
    return final, names


def faults_while_evolving(database: Database) -> int:
    return sum(row["faults"] for row in database.newest_first("history"))


def _on_faults(database: Database) -> Iterator[str]:
    if faults := faults_while_evolving(database):
        decisions = counted(database.get("decisions"), "decision")
        first = "".join(
            f" The first was by {row['name']}. {fault_in_brief(row)}" for row in database.rows("faults")[:1]
        )
        yield faults_made("While evolving, bots", faults, decisions) + first


def _on_sampling(scheme: Scheme) -> Iterator[str]:
    if _is_sampled(scheme):
        yield (
            f"There are no fixed bots, so the champion is scored with {_SAMPLED_RIVALS} "
            f"of the pool's {len(scheme.pool.players):,} players."
        )


def _is_sampled(scheme: Scheme) -> bool:
    pool = scheme.pool
    return len(pool.players) > MAX_ENTRANTS and not (pool.fixed or pool.field)


def _scoring_hands(scheme: Scheme) -> int:
    return min(max(scheme.expected_hands // 3, _LEAST_SCORING_HANDS), DEFAULT_HANDS)


def _final(scheme: Scheme, champion: int) -> Competition:
    """The champion comes first, which makes it the challenger in a gauntlet."""
    pool = scheme.pool
    others = [place for place in range(len(pool.players)) if place != champion]
    if scheme.evolution.leaderboard == "champion":
        others = sorted([*pool.fixed, *pool.field]) or others
        if _is_sampled(scheme):
            others = others[:: len(others) // _SAMPLED_RIVALS][:_SAMPLED_RIVALS]
    if len(others) >= MAX_ENTRANTS:
        advice = " Set it to champion, or shrink the pool." * (scheme.evolution.leaderboard != "champion")
        with scheme.plan.document.blaming("evolution", "leaderboard"):
            raise ArenaError(
                f"would have {len(others) + 1:,} players, and takes up to {MAX_ENTRANTS:,}.{advice}"
            )
    return Competition(scheme.plan, pool.players, "final", _scoring_hands(scheme), [champion, *others])


def _play_evenings(session: Session, scheme: Scheme, tracker: ProgressTracker) -> None:
    with session.folder.database() as database:
        scheme.restore(database)
        tracker.restore(database)
        evening, ending = database.get("evenings", 0), database.get("ending")
        totals = {key: database.get(key, 0) for key in ("hands", "decisions", "play_seconds")}
    evolution, repeated = scheme.evolution, session.folder.original_facts.get("evenings")
    session.workers.expect(hands_left := scheme.expected_hands - totals["hands"])
    unsaved: list[Row] = []
    started = time.perf_counter() - totals["play_seconds"]
    limit = evolution.seconds
    with progress("Evolving", hands_left, limit and limit - totals["play_seconds"]) as advance:
        while not ending:
            evening += 1
            unsaved.append(row := session.play_evening(partial(scheme.play, session, evening, advance)))
            totals["hands"] += row["hands"]
            totals["decisions"] += row["decisions"]
            totals["play_seconds"] = time.perf_counter() - started
            out_of_time = evening == repeated if repeated else totals["play_seconds"] >= (limit or math.inf)
            ending = _reason_to_end(scheme, evening, totals["hands"], out_of_time)
            if ending or _is_measured(evolution, evening):
                tracker.note(evening)
                if plateau := evolution.plateau:
                    tracker.measure(session)
                    if tracker.evenings_since_best() >= plateau:
                        reason = f"no leader had done better against the field for {plateau:,} evenings"
                        ending = _stopped(evening, reason)
            if ending or session.folder.save_is_due():
                with session.saving() as database:
                    scheme.save(database)
                    tracker.save(database)
                    database.append("history", unsaved)
                    database.put(evenings=evening, ending=ending, **totals)
                unsaved = []
                log.info("Evening %d: %d hands so far", evening, totals["hands"])


def _is_measured(evolution: Evolution, evening: int) -> bool:
    """A run of unknown length is measured half as often each time that it doubles."""
    every = evolution.measure_every or 1
    if not (evolution.evenings or evolution.plateau):
        every <<= (evening // (_MEASUREMENTS_A_DOUBLING * every)).bit_length()
    return evening == 1 or evening % every == 0


def _reason_to_end(scheme: Scheme, evening: int, hands: int, out_of_time: bool) -> str | None:
    evolution = scheme.evolution
    if evening == evolution.evenings:
        return f"Ran all {evening:,} evenings." if evening > 1 else "Ran one evening."
    if evolution.hands and hands + scheme.hands_each > evolution.hands:
        return _stopped(evening, "its budget of hands was spent")
    return _stopped(evening, "its time was up") if out_of_time else None


def _stopped(evening: int, reason: str) -> str:
    return f"The evolution stopped after {counted(evening, 'evening')}, because {reason}."
