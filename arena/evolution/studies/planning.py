"""Turns a study's config into one config for each variant, and checks them all before any work starts."""

import copy
from dataclasses import replace
from typing import Any

from arena.config.document import open_config
from arena.config.section import KeyProblem
from arena.errors import suggestion
from arena.evolution.config import EvolutionConfig
from arena.evolution.evolve import prepare
from arena.evolution.pool import evolving_entries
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
        plans.append(make_plan(document, EvolutionConfig) if variant.switches else unswitched)
        prepare(plans[-1])
    return plans


def _switch_paths(plan: Plan[EvolutionConfig], switches: dict[str, bool]) -> dict[str, bool]:
    evolving = [
        (index, plan.setup.specs[index]) for index, evolves in enumerate(evolving_entries(plan)) if evolves
    ]
    known = {name for _, spec in evolving for name, value in spec.settings.items() if isinstance(value, bool)}
    for name in switches.keys() - known:
        raise KeyProblem(
            "study.ablation.factors",
            f"{name!r} is no yes-or-no setting of a bot that evolves. {suggestion(name, known)}",
        )
    return {
        f"pool.{index}.settings.{name}": on
        for index, spec in evolving
        for name, on in switches.items()
        if name in spec.settings
    }


def draw_up(
    plan: Plan[StudyConfig], plans: list[Plan[EvolutionConfig]], names: list[str]
) -> tuple[StudyPlan, list[Any]]:
    """Also returns the code that it needs. Champions meet under the baseline's rules, with its fixed bots."""
    configs = [filled_config(each, [found.portable or found.bot for found in each.found]) for each in plans]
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
    final: dict[str, Any] = {key: value for key, value in configs[0].items() if key != "evolution"} | {
        "pool": fixed
    }
    final["tables"] = {"seats": baseline.setup.seats, "hands": study.sitting_hands}
    final["tournament"] = {
        key: final["tournament"][key] for key in ("duplicate", "remove_luck", "sandbox")
    } | {"hands": hands}
    _check_final(plan, final, [configs[0]["pool"][evolving_entries(baseline).index(True)]] * len(plans))
    operators = [
        each["use"]
        for config in configs
        for each in config["evolution"].values()
        if isinstance(each, dict) and callable(each.get("use"))
    ]
    return StudyPlan(names, configs, final), [
        *(code for each in plans for code in code_of(each.setup)),
        *operators,
    ]


def _check_final(plan: Plan[StudyConfig], final: dict[str, Any], champions: list[dict[str, Any]]) -> None:
    """With pool entries standing in for the champions, so that too small a budget wastes no evolution."""
    pool = [*({key: each[key] for key in ("bot", "settings")} for each in champions), *final["pool"]]
    trial = make_plan(open_config(final | {"pool": pool}), TournamentConfig)
    Competition(replace(trial, document=plan.document), trial.players, "final", budget_key="study.hands")


def keep_as_written(plan: Plan[StudyConfig], plans: list[Plan[EvolutionConfig]]) -> None:
    """Defaults depend on keys that a sweep may change, so the run folder's config fills in none that could.

    Users' code that the config names is put there itself, so that the folder gets a copy.
    """

    def resolved(path: str, written: Any, variant: Plan[EvolutionConfig]) -> Any:
        section, *keys = path.split(".")
        if section == "evolution" and keys in (
            ["selection"],
            ["crossover"],
            ["mutation"],
            ["fitness"],
            ["start"],
        ):
            return getattr(variant.config.evolution, keys[0])
        if section == "pool" and keys[1:] == ["bot"] and not (found := variant.found[int(keys[0])]).portable:
            return found.bot
        return written

    sweep, variants = plan.config.study.sweep, plan.config.study.variants()
    for path, values in sweep.items():
        users = [
            next(
                each for each, variant in zip(plans, variants, strict=True) if variant.changes[path] is value
            )
            for value in values
        ]
        plan.config.study.labels[path] = plan.config.study.labels_of(path)
        sweep[path] = [resolved(path, value, user) for value, user in zip(values, users, strict=True)]
    for section in {"evolution", "tables", *plan.game.settings_type.model_fields}:
        written = plan.document.data.get(section) or {}
        swept = {path.split(".")[1] for path in sweep if path.startswith(f"{section}.")}
        plan.as_written[section] = {
            key: value if key in swept else resolved(f"{section}.{key}", value, plans[0])
            for key, value in written.items()
        }
