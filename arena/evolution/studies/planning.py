"""Turns a study's config into one config for each variant, and checks them all before any work starts."""

import copy
from dataclasses import replace
from typing import Any

from arena.config.document import open_config
from arena.config.section import KeyProblem
from arena.errors import suggestion
from arena.evolution.config import EvolutionConfig
from arena.evolution.evolve import prepare
from arena.evolution.roles import evolving_entries, with_genomes_marked, would_evolve
from arena.evolution.studies.config import StudyConfig, Variant
from arena.evolution.studies.tasks import StudyPlan
from arena.parallel.workers import code_of
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.runs.plan import Plan, make_plan
from arena.runs.storage.run_folder import filled_config

_HANDS_A_CHAMPION = 100_000


def plan_variants(plan: Plan[StudyConfig], variants: list[Variant]) -> list[Plan[EvolutionConfig]]:
    plans = []
    for variant in variants:
        data = {key: value for key, value in plan.document.data.items() if key != "study"}
        document = replace(plan.document, data=copy.deepcopy(data), overridden=set(plan.document.overridden))
        document.data.setdefault("pool", [entry.model_dump(exclude_none=True) for entry in plan.entries])
        with plan.document.blaming("study", "sweep"):
            for path, value in variant.changes.items():
                if path.split(".")[0] in ("game", "seed", "study"):
                    raise KeyProblem(path, "can't be swept")
                document.set(path, copy.deepcopy(value))
            unswitched = make_plan(document, EvolutionConfig)
        with plan.document.blaming():
            for path, on in _switch_paths(unswitched, variant.switches).items():
                document.set(path, on)
        plans.append(prepare(make_plan(document, EvolutionConfig) if variant.switches else unswitched).plan)
    return plans


def _switch_paths(plan: Plan[EvolutionConfig], switches: dict[str, bool]) -> dict[str, bool]:
    evolving = [
        (index, plan.setup.specs[index]) for index, evolves in enumerate(would_evolve(plan)) if evolves
    ]
    known = {name for _, spec in evolving for name, value in spec.settings.items() if isinstance(value, bool)}
    for name in switches:
        if name not in known:
            problem = f"{name!r} isn't a yes-or-no setting of a bot that evolves. {suggestion(name, known)}"
            raise KeyProblem("study.ablation.factors", problem)
    return {
        f"pool.{index}.settings.{name}": on
        for index, spec in evolving
        for name, on in switches.items()
        if name in spec.settings
    }


def plan_study(plan: Plan[StudyConfig], plans: list[Plan[EvolutionConfig]]) -> tuple[StudyPlan, list[Any]]:
    """Also returns the code that it needs. Champions meet under the baseline's rules, with its fixed bots."""
    configs = [
        filled_config(with_genomes_marked(each), [found.portable or found.bot for found in each.found])
        for each in plans
    ]
    study, baseline = plan.config.study, plans[0]
    keys = "bot", "count", "genes", "settings"
    fixed = [
        {key: entry[key] for key in keys}
        for entry, evolves in zip(configs[0]["pool"], evolving_entries(baseline), strict=True)
        if not evolves
    ]
    entrants = len(plans) + sum(entry["count"] for entry in fixed)
    with plan.document.blaming():
        if entrants < 2 and not plan.game.against_house:
            raise KeyProblem(
                "study", "needs something to compare: a sweep, an ablation, or fixed bots in the pool"
            )
    hands = study.hands or max(_HANDS_A_CHAMPION * entrants // baseline.setup.seats, _HANDS_A_CHAMPION)
    final = {key: value for key, value in configs[0].items() if key != "evolution"}
    rules = {key: final["tournament"][key] for key in ("duplicate", "remove_luck", "aivat", "sandbox")}
    final |= {"pool": fixed, "tournament": rules | {"hands": hands}}
    final["tables"] = {"seats": baseline.setup.seats, "hands": study.sitting_hands}
    _check_final(plan, final, [configs[0]["pool"][evolving_entries(baseline).index(True)]] * len(plans))
    code = [part for each in plans for part in code_of(each.setup)]
    for value in (value for config in configs for value in config["evolution"].values()):
        if isinstance(value, dict) and callable(value.get("use")):
            code.append(value["use"])
    return StudyPlan(configs, final), code


def _check_final(plan: Plan[StudyConfig], final: dict[str, Any], champions: list[dict[str, Any]]) -> None:
    """Tries the final with unevolved bots, so that too small a budget is refused before any evolution."""
    pool = [*({key: each[key] for key in ("bot", "settings")} for each in champions), *final["pool"]]
    trial = make_plan(open_config(final | {"pool": pool}), TournamentConfig)
    Competition(replace(trial, document=plan.document), trial.players, "final", budget_key="study.hands")


def as_written(plan: Plan[StudyConfig], plans: list[Plan[EvolutionConfig]]) -> Plan[StudyConfig]:
    """The plan for the run folder, whose config fills in no default that a swept key could change."""
    study, sweep = plan.config.study, {}
    changes = [variant.changes for variant in study.variants()]
    for path, values in study.sweep.items():
        used_by: dict[int, Plan[EvolutionConfig]] = {}
        for changed, each in zip(changes, plans, strict=True):
            used_by.setdefault(id(changed[path]), each)
        sweep[path] = [_with_code(path, value, used_by[id(value)]) for value in values]
    sections = {}
    for section in {"evolution", "tables", *plan.game.settings_type.model_fields}:
        swept = {path.split(".")[1] for path in sweep if path.startswith(f"{section}.")}
        sections[section] = {
            key: value if key in swept else _with_code(f"{section}.{key}", value, plans[0])
            for key, value in (plan.document.data.get(section) or {}).items()
        }
    if all(each.has_chosen for each in plans):
        for section in ("evolution", "tables"):
            sections[section] = _chosen_alike(plans, section) | sections[section]
    for kind in ("selection", "crossover", "mutation", "fitness"):
        first, *others = (getattr(each.config.evolution, kind) for each in plans)
        if first and all(other == first for other in others):
            sections["evolution"][kind] = first
    labels = study.labels | {path: study.labels_of(path) for path in sweep}
    stored = with_genomes_marked(plan).with_values("study", sweep=sweep, labels=labels)
    return replace(stored, as_written=sections)


def chosen_schemes(plans: list[Plan[EvolutionConfig]]) -> str | None:
    schemes = dict.fromkeys(str(each.config.evolution.scheme) for each in plans if each.has_chosen)
    if not schemes:
        return None
    return f"Arena chose the scheme {' or '.join(schemes)}. config.yaml has the settings that variants share."


def _chosen_alike(plans: list[Plan[EvolutionConfig]], section: str) -> dict[str, Any]:
    """Not the scheme: if that were named, nothing else would be chosen where the variants differ."""
    first, *others = (each.document.data[section] for each in plans)
    return {
        key: value
        for key, value in first.items()
        if key != "scheme" and all(other.get(key) == value for other in others)
    }


def _with_code(path: str, written: Any, variant: Plan[EvolutionConfig]) -> Any:
    """A user's code or genomes in place of the file that names them, so that the run folder gets a copy."""
    match path.split("."):
        case ["evolution", "selection" | "crossover" | "mutation" | "fitness" | "start" as key]:
            return getattr(variant.config.evolution, key)
        case ["pool", index, "bot"] if not variant.found[int(index)].portable:
            return variant.found[int(index)].bot
    return written
