"""A study's units of work. Each is a whole evolution or tournament, played on one core."""

from typing import Any, NamedTuple

from arena.config.document import Document, open_config
from arena.errors import ArenaError
from arena.evolution.config import EvolutionConfig
from arena.evolution.evolve import breed_champion, faults_while_evolving, prepare
from arena.evolution.tracking import ProgressTracker
from arena.parallel.payloads import ONE_TASK_AT_A_TIME, unpack_once
from arena.progress import showing_progress
from arena.ranking.session import open_session
from arena.ranking.tournament import run_tournament
from arena.report.summary import fault_in_brief
from arena.runs.plan import make_plan
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import scratch_folder


class StudyPlan(NamedTuple):
    """Configs that stand alone: bots are classes or built-in names, and operators are functions."""

    names: list[str]
    variants: list[dict[str, Any]]
    final: dict[str, Any]


class Breed(NamedTuple):
    variant: int
    replicate: int
    seed: str
    evenings: int | None
    """Where a run that is being repeated stopped."""


class Meet(NamedTuple):
    replicate: int
    seed: str
    champions: list[Row]
    """One for each variant."""


def run_packed_task(payload: bytes, task: Breed | Meet) -> list[Row]:
    with ONE_TASK_AT_A_TIME:
        return run_task(unpack_once(payload), task)


def run_task(study_plan: StudyPlan, task: Breed | Meet) -> list[Row]:
    with showing_progress(False):
        return [_breed(study_plan, task)] if isinstance(task, Breed) else _meet(study_plan, task)


def _seeded(config: dict[str, Any], seed: str) -> Document:
    return open_config(config | {"seed": seed, "record": 0})


def _breed(study_plan: StudyPlan, task: Breed) -> Row:
    plan = make_plan(_seeded(study_plan.variants[task.variant], task.seed), EvolutionConfig)
    scheme = prepare(plan)
    with (
        scratch_folder(evenings=task.evenings) as folder,
        open_session(plan, "evolution", folder, 1) as session,
    ):
        champion = scheme.pool.players[breed_champion(session, scheme, ProgressTracker(scheme))]
        with folder.database() as database:
            played = {key: database.get(key) for key in ("evenings", "hands", "decisions")}
            played["faults"] = faults_while_evolving(database)
    return {
        "variant": task.variant,
        "replicate": task.replicate,
        "entry": champion.spec,
        "genes": champion.genes,
        **played,
    }


def _meet(study_plan: StudyPlan, task: Meet) -> list[Row]:
    pool = []
    for champion in task.champions:
        entry = study_plan.variants[champion["variant"]]["pool"][champion["entry"]]
        pool.append(
            {
                "bot": entry["bot"],
                "name": champion["variant"],
                "settings": entry["settings"],
                "genes": champion["genes"],
            }
        )
    yardsticks = [entry | {"name": f"fixed {place}"} for place, entry in enumerate(study_plan.final["pool"])]
    with scratch_folder() as folder:
        run = run_tournament(_seeded(study_plan.final | {"pool": [*pool, *yardsticks]}, task.seed), folder, 1)
        rows = [row for row in run.rows("leaderboard") if row["name"].isdecimal()]
        first_faults = {row["name"]: fault_in_brief(row) for row in reversed(run.rows("faults"))}
    for row in rows:
        if row.get("disqualified"):
            raise ArenaError(
                f"The champion of {study_plan.names[int(row['name'])]}, in replicate {task.replicate}, "
                f"is disqualified: it {row['disqualified']}. Mend the bot, or raise the sandbox's limits."
            )
    return [
        {"variant": int(row["name"]), "replicate": task.replicate}
        | {key: row[key] for key in ("hands", "mean", "faults")}
        | {"first_fault": first_faults.get(row["name"], "")}
        for row in rows
    ]
