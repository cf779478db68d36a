"""Runs a study: an evolution for each variant and replicate, then a tournament for each replicate."""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from arena.cards.streams import derive
from arena.config.document import Document
from arena.dealer.dealer import Dealer
from arena.errors import counted
from arena.evolution.studies.config import StudyConfig
from arena.evolution.studies.gains import gains_table
from arena.evolution.studies.planning import draw_up, keep_as_written, plan_variants
from arena.evolution.studies.tasks import Breed, Meet, StudyPlan, run_packed_task, run_task
from arena.parallel.payloads import pack
from arena.parallel.processes import core_count
from arena.parallel.task_pool import TaskPool, Where
from arena.progress import progress
from arena.ranking.session import running_in
from arena.runs.plan import Plan, distinct, make_plan
from arena.runs.storage.database import Row
from arena.runs.storage.run import Run
from arena.runs.storage.run_folder import Out, RunFolder

KIND = "study"

RunTasks = Callable[[Sequence[Any]], Iterator[list[Row]]]


def run_study(document: Document, out: Out, where: Where) -> Run:
    plan = make_plan(document, StudyConfig)
    with document.blaming():
        variants = plan.config.study.variants()
    names, plans = distinct([variant.name for variant in variants]), plan_variants(plan, variants)
    study_plan, code = draw_up(plan, plans, names)
    Dealer(plans[0].setup)  # compiles once, before the workers start
    keep_as_written(plan, plans)
    with _task_pool(study_plan, code, where) as run_tasks, running_in(plan, KIND, out) as folder:
        replicates = range(1, plan.config.study.replicates + 1)
        seeds = {number: f"{derive(plan.setup.seed, 'replicate', number):032x}" for number in replicates}
        lengths = folder.original_fact("lengths") or {}
        breeds = [
            Breed(variant, each, seeds[each], lengths.get(f"{variant}.{each}"))
            for each in replicates
            for variant in range(len(names))
        ]
        champions = _complete(folder, "champions", "Evolving", breeds, run_tasks, names)
        meets = [
            Meet(each, seeds[each], [row for row in champions if row["replicate"] == each])
            for each in replicates
        ]
        results = _complete(folder, "history", "Playing the champions", meets, run_tasks, names)
        _publish(folder, plan, str(plans[0].conditions), names, champions, results)
    return Run(folder.path)


@contextmanager
def _task_pool(study_plan: StudyPlan, code: list[Any], where: Where) -> Iterator[RunTasks]:
    where = where or core_count()
    if where == 1:
        yield lambda tasks: (run_task(study_plan, task) for task in tasks)
        return
    task_pool = TaskPool(where, pack(study_plan, code, with_files=isinstance(where, str)))
    try:
        yield lambda tasks: (rows for _, rows in task_pool.map(run_packed_task, tasks))
    finally:
        task_pool.close(at_once=True)


def _complete(
    folder: RunFolder, table: str, label: str, tasks: Sequence[Any], run_tasks: RunTasks, names: list[str]
) -> list[Row]:
    """Each task is saved as it ends, so a resumed study loses only those that were under way."""
    with folder.database() as database:
        done, seconds = database.get(f"{table} done", 0), database.get("play_seconds", 0)
    started = time.perf_counter() - seconds
    with progress(label, len(tasks) - done) as advance:
        for number, rows in enumerate(run_tasks(tasks[done:]), done + 1):
            faults = rows[0].pop("faults") if table == "champions" else 0
            stored = [
                {"name": names[row["variant"]], **row}
                | ({"genes": json.dumps(row["genes"])} if "genes" in row else {})
                for row in rows
            ]
            with folder.database() as database:
                database.append(table, stored)
                if faults:
                    faulty = Counter(database.get("faults while evolving")) + Counter(
                        {stored[0]["name"]: faults}
                    )
                    database.put(**{"faults while evolving": faulty})
                database.put(**{f"{table} done": number}, play_seconds=time.perf_counter() - started)
            advance(1)
    return Run(folder.path).rows(table)


def _publish(
    folder: RunFolder,
    plan: Plan[StudyConfig],
    played: str,
    names: list[str],
    champions: list[Row],
    results: list[Row],
) -> None:
    gains, replicates = gains_table(names, results), plan.config.study.replicates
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
            f"While evolving ({name}), bots made {counted(faults, 'fault')}, "
            "and the safe action was played for each."
            for name, faults in database.get("faults while evolving", {}).items()
        ]
        notes += database.get("mismatches", [])
        database.replace("leaderboard", gains)
        database.put(**{key: sum(row[key] for row in champions) for key in ("hands", "decisions")})
        database.put(lengths={f"{row['variant']}.{row['replicate']}": row["evenings"] for row in champions})
        folder.write_leaderboard(gains)
        database.put(played=played, notes=notes, finished=True)
