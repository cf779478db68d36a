"""An evolution: its evenings, the race for champion, a leaderboard, and a review of its progress."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from arena.config.document import Document
from arena.errors import StoppedAtFault, counted
from arena.evolution.config import EvolutionConfig
from arena.evolution.defaults import choices_in_words
from arena.evolution.description import describe_genome, gene_labels
from arena.evolution.evolve import breed_champion, faults_while_evolving, prepare
from arena.evolution.extending import config_of_leg, legs_left, on_extensions
from arena.evolution.front import score_front
from arena.evolution.judging.final import final_of, on_sampling, scoring_hands
from arena.evolution.judging.panel import Verdict, judge_by_panel
from arena.evolution.judging.race import on_its_rank
from arena.evolution.judging.review import review_evolution
from arena.evolution.judging.tracking import ProgressTracker
from arena.evolution.nsga import Nsga2
from arena.evolution.pace import pace_in_words
from arena.evolution.records import give_records, restore_records
from arena.evolution.roles import roles_in_words, with_genomes_marked
from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Roster
from arena.kinds.kind import RunKind, Scored, hands_and_time
from arena.parallel.processes import core_count
from arena.parallel.task_pool import Where
from arena.progress import is_showing_progress, tell
from arena.ranking.playing import play_competition, publish
from arena.ranking.standings import Standings
from arena.report import genomes
from arena.report.findings import Section
from arena.report.leaks import leak_sections
from arena.report.play import faults_and_hands, game_tables, styles
from arena.report.progress import progress, verdict
from arena.report.results import leaderboard, meetings, standing
from arena.report.summary import closing, rows_to_show
from arena.runs.faults import fault_in_brief, faults_made
from arena.runs.plan import distinct, make_plan
from arena.runs.session import EveningObserver, Session, open_session
from arena.runs.storage.champion_file import write_champion
from arena.runs.storage.database import Database, Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import Out, RunFolder
from arena.runs.storage.states import EvolutionState
from arena.solving.distance import measure_distance


class Evolution(RunKind):
    """It is played in legs: the evenings of its config, and then each lot that was added."""

    name, command = "evolution", "evolve"
    config: type[EvolutionConfig] = EvolutionConfig
    state: type[EvolutionState] = EvolutionState
    tables = ("race", "curve", "grid", "distance", "front", "panel")
    extended_by = "evenings"
    exploitability: Row | None = None
    """Marks a run whose champion is a reply to one bot."""

    def __init__(self, observer: EveningObserver | None = None) -> None:
        self._observer = observer

    def play(self, document: Document, out: Out, where: Where) -> StoredRun:
        path = out.path if isinstance(out, RunFolder) else self._play_leg(document, out, where)
        return self.extend(document, RunFolder(path), where, 0)

    def extend(self, document: Document, folder: RunFolder, where: Where, amount: int) -> StoredRun:
        for config, leg in legs_left(document, folder.path, amount):
            self._play_leg(config, leg, where)
        return StoredRun(folder.path)

    def _play_leg(self, document: Document, out: Out, where: Where) -> Path:
        scheme = prepare(make_plan(document, self.config))
        tracker = ProgressTracker(scheme)
        with open_session(with_genomes_marked(scheme.plan), self.name, out, where) as session:
            if self._observer:
                session.show_to(self._observer)
            if scheme.plan.has_chosen:
                _tell_choices(session, scheme, where)
            self._score(session, scheme, tracker, breed_champion(session, scheme, tracker))
        return session.folder.path

    def _score(self, session: Session, scheme: Scheme, tracker: ProgressTracker, champion: int) -> None:
        """The best of many looks better than it is on the deals that chose it, so it is scored on others."""
        pool, folder, front = scheme.pool, session.folder.path, None
        if isinstance(scheme, Nsga2):
            front = score_front(session, scheme, champion, scoring_hands(scheme))
        names, final = distinct(pool.names), final_of(scheme, champion)
        if scheme.evolution.scores_with_records:
            give_records(
                session, final, scheme.tables, scheme.hands, Roster(pool.players, names, pool.records)
            )
        standings = play_competition(session, final, names, "Scoring the pool")
        tracker.measure(session)
        measure = None if self.exploitability else measure_distance
        review = review_evolution(session, scheme, tracker.snapshots.kept, champion, measure)
        verdict = None if self.exploitability else _verdict(session, scheme, champion)
        with session.saving() as database:
            state = self.state(database)
            if verdict:
                verdict.save(database)
            state.exploitability = self.exploitability
            _save_champion(state, folder, scheme, champion)
            if front:
                front.save(database, folder)
            tracker.save(database)
            review.save(database)
            notes = list(_notes(database, folder, scheme, champion, standings))
            publish(session, database, final, standings, notes)

    def scored(self, run: StoredRun, document: Document) -> Scored | None:
        with open_database(run.folder) as database:
            state = self.state(database)
            if state.race is None:
                return None
            scheme = prepare(make_plan(config_of_leg(document, state.added, state.reopened), self.config))
            scheme.restore(database)
            final = final_of(scheme, state.race.champion)
            restore_records(database, final)
        return Scored(final, distinct(scheme.pool.names))

    def own_bot(self, run: StoredRun, names: list[str]) -> str | None:
        return run.champion["name"] if run.champion else None

    def extent(self, run: StoredRun) -> str:
        return f"{hands_and_time(run)} while evolving."

    def findings(self, run: StoredRun, brief: bool) -> Iterator[Section]:
        shown = rows_to_show(run, brief)
        with open_database(run.folder) as database:
            roles, choices = self.state(database).roles, self.state(database).choices
        yield from verdict(run)
        words = {"roles": roles or None, "choices": choices, "conclusion": run.conclusion}
        yield Section(parts=[each for each in words.values() if each], facts=words)
        yield from (replace(section, leads=True) for section in progress(run))
        yield Section(parts=[self.setting(run)])
        yield leaderboard(run, shown, run.conclusion or standing(run))
        if not brief:
            yield from meetings(run, shown, brief)
            yield from styles(run, shown, folded=True)
        yield from game_tables(run, shown, brief)
        yield from genomes.front(run, brief)
        yield Section(parts=run.notes)
        yield from leak_sections(run)
        yield from faults_and_hands(run, evolved=True)
        yield from genomes.champion(run)
        yield from genomes.on_breeding(run)
        yield closing(run)


def _tell_choices(session: Session, scheme: Scheme, where: Where) -> None:
    with session.folder.database() as database:
        EvolutionState(database).choices = choices = choices_in_words(scheme)
    if is_showing_progress():
        tell(f"Playing {scheme.plan.conditions}.")
        tell(choices)
        if pace := pace_in_words(scheme, where if isinstance(where, int) else core_count()):
            tell(pace)


def _verdict(session: Session, scheme: Scheme, champion: int) -> Verdict:
    """A fault of the unevolved bot mustn't cost the champion."""
    try:
        return judge_by_panel(session, scheme, champion)
    except StoppedAtFault as stop:
        return Verdict({}, [], f"The panel gave no verdict. {stop}")


def _save_champion(state: EvolutionState, folder: Path, scheme: Scheme, place: int) -> None:
    plan, pool = scheme.plan, scheme.pool
    genome, player = scheme.as_genome(place, state.bots), pool.players[place]
    name, spec = genome["name"], plan.setup.specs[player.spec]
    write_champion(folder, genome | {"bred_for": plan.conditions.as_config()})
    state.champion, state.roles = genome, roles_in_words(plan)
    state.champion_in_words = list(describe_genome(name, pool.genomes[place], spec, player.genes))
    state.gene_labels = {each.name: gene_labels(each.genes) for each in pool.species[: len(plan.entries)]}


def _notes(
    database: Database, folder: Path, scheme: Scheme, champion: int, standings: Standings
) -> Iterator[str]:
    state, names = EvolutionState(database), distinct(scheme.pool.names)
    assert state.ending and state.race
    yield state.ending
    yield from on_extensions(folder, state)
    faults = faults_while_evolving(database)
    if faults:
        note = faults_made("While evolving, bots", faults, counted(state.decisions, "decision"))
        for first in database.rows("faults")[:1]:
            note += f" The first was by {first['name']}. {fault_in_brief(first)}"
        yield note
    yield from on_sampling(scheme)
    yield state.race.note
    yield from on_its_rank(names[champion], [names[place] for place in scheme.contenders()], standings)


KIND = Evolution()
