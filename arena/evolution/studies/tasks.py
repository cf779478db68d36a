"""A study's units of work. Each is a whole evolution or tournament, played on one core."""

import json
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from arena.config.document import open_config
from arena.errors import ArenaError
from arena.evolution.config import RUN, EvolutionConfig
from arena.evolution.evolve import breed_champion, faults_while_evolving, prepare
from arena.evolution.judging.panel import judge_by_panel
from arena.evolution.judging.tracking import ProgressTracker
from arena.evolution.records import give_records
from arena.evolution.roulette import CheckedWheel
from arena.evolution.studies.curves import measure_curve
from arena.progress import showing_progress
from arena.ranking.tournament import WarmUp, run_tournament
from arena.runs.faults import fault_in_brief
from arena.runs.plan import make_plan
from arena.runs.session import open_session
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import STOPS, scratch_folder
from arena.runs.storage.states import EvolutionState
from arena.tracebacks import own_traceback


class StudyPlan(NamedTuple):
    """Configs that stand alone: bots are classes or built-in names, and operators are functions."""

    variants: list[dict[str, Any]]
    final: dict[str, Any]


class EvolutionTask(NamedTuple):
    """One variant's evolution in one replicate."""

    variant: int
    replicate: int
    seed: str
    to_repeat: list[Row]
    """Where it stopped in the study that is being repeated, if any."""


class TournamentTask(NamedTuple):
    """The tournament among one replicate's champions."""

    replicate: int
    seed: str
    champions: list[Row]
    """One for each variant that hasn't failed."""


@dataclass
class Outcome:
    """What a task adds to the study."""

    tables: dict[str, list[Row]]
    faults: int = 0
    """Made while evolving."""
    remarks: dict[str, str] = field(default_factory=dict)
    """On the task's variant, by subject. A study keeps the first on each."""
    stops: list[Row] = field(default_factory=list)


def _seeded(config: dict[str, Any], seed: str) -> dict[str, Any]:
    return config | {"seed": seed, "record": 0}


def evolve_variant(study_plan: StudyPlan, task: EvolutionTask) -> Outcome:
    """Its champion and its curve, or else why it failed."""
    key = {"variant": task.variant, "replicate": task.replicate}
    try:
        with showing_progress(False):
            return _evolve(study_plan, task, key)
    except (OSError, MemoryError):  # the machine's trouble, which a resumed study may not meet again
        raise
    except Exception as error:
        cause = str(error) if isinstance(error, ArenaError) else own_traceback(error)
        return Outcome({"failures": [key | {"stage": "evolution", "cause": cause}]})


def _evolve(study_plan: StudyPlan, task: EvolutionTask, key: Row) -> Outcome:
    own, first = (_seeded(study_plan.variants[each], task.seed) for each in (task.variant, 0))
    scheme = prepare(make_plan(open_config(own), EvolutionConfig))
    remarks: dict[str, str] = {}
    wheel = scheme.operators.get("selection")
    if isinstance(wheel, CheckedWheel):
        wheel.warn = partial(remarks.setdefault, "selection")  # one note, not a warning for each replicate
    with (
        scratch_folder(task.to_repeat) as folder,
        open_session(scheme.plan, "evolution", folder, 1) as session,
    ):
        tracker = ProgressTracker(scheme)
        place = breed_champion(session, scheme, tracker)
        champion, verdict = scheme.pool.players[place], judge_by_panel(session, scheme, place)
        with folder.database() as database:
            state, stops = EvolutionState(database), database.rows(STOPS)
            played = {"evenings": state.evenings, "hands": state.hands, "decisions": state.decisions}
            faults, history = faults_while_evolving(database), database.rows("history")
    found = {"entry": champion.spec, "genes": json.dumps(champion.genes)}
    on_panel = {name: figure["mean"] for name, figure in verdict.figures.items()}
    outcome = Outcome(
        {"champions": [key | found | played], "panel": [key | on_panel]}, faults, remarks, stops
    )
    try:
        curve = measure_curve(first, own["pool"], tracker.leaders, history)
        outcome.tables["curves"] = [key | row for row in curve]
    except ArenaError as error:  # the field may be to blame, so the champion stands
        remarks["curve"] = f"A curve couldn't be measured, so its replicate is in no band. {error}"
    return outcome


def _warm_up(baseline: dict[str, Any]) -> WarmUp | None:
    """The champions come from different evolutions, so where records last they have to earn new ones."""
    if baseline["evolution"]["records_last"] != RUN:
        return None
    return partial(give_records, tables=baseline["tables"]["per_evening"], hands=baseline["tables"]["hands"])


def play_champions(study_plan: StudyPlan, task: TournamentTask) -> Outcome:
    """Each variant's result, or else the champions that were disqualified."""
    pool = []
    for champion in task.champions:
        entry = study_plan.variants[champion["variant"]]["pool"][champion["entry"]]
        own = {"name": champion["variant"], "genes": champion["genes"]}
        pool.append(own | {"bot": entry["bot"], "settings": entry["settings"]})
    fixed = [entry | {"name": f"fixed {place}"} for place, entry in enumerate(study_plan.final["pool"])]
    with showing_progress(False), scratch_folder() as folder:
        config = _seeded(study_plan.final | {"pool": [*pool, *fixed]}, task.seed)
        run = run_tournament(open_config(config), folder, 1, warm_up=_warm_up(study_plan.variants[0]))
        rows = [row for row in run.rows("leaderboard") if row["name"].isdecimal()]
        first_faults = {row["name"]: fault_in_brief(row) for row in reversed(run.rows("faults"))}
    results, failures = [], []
    for row in rows:
        key = {"variant": int(row["name"]), "replicate": task.replicate}
        if why := row.get("disqualified"):
            cause = f"is disqualified: it {why}. Mend the bot, or raise the sandbox's limits."
            failures.append(key | {"stage": "final", "cause": cause})
        figures = {name: row[name] for name in ("hands", "mean", "faults")}
        results.append(key | figures | {"first_fault": first_faults.get(row["name"], "")})
    return Outcome({"failures": failures} if failures else {"history": results})
