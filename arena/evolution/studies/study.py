"""Runs a study: an evolution for each variant and replicate, then a tournament for each replicate."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from arena.cards.streams import derive
from arena.config.document import Document
from arena.dealer.dealer import Dealer
from arena.evolution.studies.config import StudyConfig
from arena.evolution.studies.gains import gains_table
from arena.evolution.studies.planning import as_written, plan_study, plan_variants
from arena.evolution.studies.tasks import EvolutionTask, TournamentTask, evolve_variant, play_champions
from arena.parallel.processes import core_count
from arena.parallel.task_pool import TaskRunner, Where
from arena.progress import progress
from arena.runs.faults import faults_made
from arena.runs.plan import distinct, make_plan
from arena.runs.session import running_in
from arena.runs.storage.database import Row
from arena.runs.storage.run import Run
from arena.runs.storage.run_folder import Out, RunFolder

KIND = "study"
_PHASES: dict[str, tuple[str, Callable[..., list[Row]]]] = {
    "champions": ("Evolving", evolve_variant),
    "history": ("Playing the champions", play_champions),
}
"""By the table that each fills: its label, and what does one of its tasks."""


def run_study(document: Document, out: Out, where: Where) -> Run:
    plan = make_plan(document, StudyConfig)
    with document.blaming():
        variants = plan.config.study.variants()
    names, plans = distinct([variant.name for variant in variants]), plan_variants(plan, variants)
    study_plan, code = plan_study(plan, plans, names)
    Dealer(plans[0].setup)  # compiles once, before the workers start
    with (
        closing(TaskRunner(where or core_count(), study_plan, code)) as runner,
        running_in(as_written(plan, plans), KIND, out) as folder,
    ):
        replicates = range(1, plan.config.study.replicates + 1)
        seeds = {number: f"{derive(plan.setup.seed, 'replicate', number):032x}" for number in replicates}
        lengths = folder.original_facts.get("lengths") or {}
        evolutions = [
            EvolutionTask(variant, each, seeds[each], lengths.get(f"{variant}.{each}"))
            for each in replicates
            for variant in range(len(names))
        ]
        champions = _complete(folder, "champions", runner, evolutions, names)
        tournaments = [
            TournamentTask(each, seeds[each], [row for row in champions if row["replicate"] == each])
            for each in replicates
        ]
        results = _complete(folder, "history", runner, tournaments, names)
        _publish(folder, str(plans[0].conditions), names, champions, results)
    return Run(folder.path)


def _complete(
    folder: RunFolder, table: str, runner: TaskRunner, tasks: Sequence[Any], names: list[str]
) -> list[Row]:
    """Each task is saved as it ends, so a resumed study loses only those that were under way."""
    label, function = _PHASES[table]
    with folder.database() as database:
        done, seconds = database.get(f"{table} done", 0), database.get("play_seconds", 0)
    started = time.perf_counter() - seconds
    with progress(label, len(tasks) - done) as advance:
        for number, (_, rows) in enumerate(runner.map(function, tasks[done:]), done + 1):
            faults = rows[0].pop("faults") if table == "champions" else 0
            with folder.database() as database:
                database.append(table, [{"name": names[row["variant"]], **row} for row in rows])
                if faults:
                    faulty = Counter(database.get("faults while evolving"))
                    faulty[names[rows[0]["variant"]]] += faults
                    database.put(**{"faults while evolving": faulty})
                database.put(**{f"{table} done": number}, play_seconds=time.perf_counter() - started)
            advance(1)
    return Run(folder.path).rows(table)


def _publish(
    folder: RunFolder, played: str, names: list[str], champions: list[Row], results: list[Row]
) -> None:
    gains, replicates = gains_table(names, results), len(champions) // len(names)
    measure = f"A gain is over the baseline, {names[0]}, in" if len(names) > 1 else "The result is from"
    notes = [
        f"{measure} a tournament among each replicate's champions. "
        f"Intervals are across {replicates:,} replicates, "
        "and verdicts are corrected for their number."
    ]
    faulty = {row["name"]: row["first_fault"] for row in reversed(results) if row["faults"]}
    notes += [f"A champion of {name} made faults. {faulty[name]}" for name in names if name in faulty]
    with folder.database() as database:
        notes += [
            faults_made(f"While evolving ({name}), bots", faults)
            for name, faults in database.get("faults while evolving", {}).items()
        ]
        notes += database.get("mismatches", [])
        database.replace("leaderboard", gains)
        database.put(**{key: sum(row[key] for row in champions) for key in ("hands", "decisions")})
        database.put(lengths={f"{row['variant']}.{row['replicate']}": row["evenings"] for row in champions})
        folder.write_leaderboard(gains)
        database.put(played=played, notes=notes, finished=True)
