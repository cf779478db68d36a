"""A study's units of work. Each is a whole evolution or tournament, played on one core."""

import json
from typing import Any, NamedTuple

from arena.config.document import Document, open_config
from arena.errors import ArenaError
from arena.evolution.config import EvolutionConfig
from arena.evolution.evolve import breed_champion, faults_while_evolving, prepare
from arena.evolution.tracking import ProgressTracker
from arena.progress import showing_progress
from arena.ranking.tournament import run_tournament
from arena.runs.faults import fault_in_brief
from arena.runs.plan import make_plan
from arena.runs.session import open_session
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import scratch_folder


class StudyPlan(NamedTuple):
    """Configs that stand alone: bots are classes or built-in names, and operators are functions."""

    names: list[str]
    variants: list[dict[str, Any]]
    final: dict[str, Any]


class EvolutionTask(NamedTuple):
    """One variant's evolution in one replicate."""

    variant: int
    replicate: int
    seed: str
    evenings: int | None
    """Where a run that is being repeated stopped."""


class TournamentTask(NamedTuple):
    """The tournament among one replicate's champions."""

    replicate: int
    seed: str
    champions: list[Row]
    """One for each variant."""


def _seeded(config: dict[str, Any], seed: str) -> Document:
    return open_config(config | {"seed": seed, "record": 0})


def evolve_variant(study_plan: StudyPlan, task: EvolutionTask) -> list[Row]:
    """The one row is its champion."""
    scheme = prepare(make_plan(_seeded(study_plan.variants[task.variant], task.seed), EvolutionConfig))
    with (
        showing_progress(False),
        scratch_folder(evenings=task.evenings) as folder,
        open_session(scheme.plan, "evolution", folder, 1) as session,
    ):
        champion = scheme.pool.players[breed_champion(session, scheme, ProgressTracker(scheme))]
        with folder.database() as database:
            played = {key: database.get(key) for key in ("evenings", "hands", "decisions")}
            played["faults"] = faults_while_evolving(database)
    found = {"entry": champion.spec, "genes": json.dumps(champion.genes)}
    return [{"variant": task.variant, "replicate": task.replicate, **found, **played}]


def play_champions(study_plan: StudyPlan, task: TournamentTask) -> list[Row]:
    """A row for each variant."""
    pool = []
    for champion in task.champions:
        entry = study_plan.variants[champion["variant"]]["pool"][champion["entry"]]
        own = {"name": champion["variant"], "genes": champion["genes"]}
        pool.append(own | {"bot": entry["bot"], "settings": entry["settings"]})
    fixed = [entry | {"name": f"fixed {place}"} for place, entry in enumerate(study_plan.final["pool"])]
    with showing_progress(False), scratch_folder() as folder:
        run = run_tournament(_seeded(study_plan.final | {"pool": [*pool, *fixed]}, task.seed), folder, 1)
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
