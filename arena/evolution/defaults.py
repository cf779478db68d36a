"""Chooses how to evolve a pool whose config names no scheme, from its genomes and its table.

A bot that adapts gets long sittings under any scheme.
"""

from copy import deepcopy
from dataclasses import replace
from itertools import compress
from typing import Any

from arena.errors import ArenaError, counted
from arena.evolution.config import (
    ES,
    EXPLOITERS,
    FIXED,
    GENERATIONAL,
    HALL_OF_FAME,
    POOL,
    STYLES,
    EvolutionConfig,
)
from arena.evolution.genome import Species
from arena.evolution.roles import would_evolve
from arena.evolution.scheme import SITTING_HANDS, Scheme
from arena.hosts.bot_state.adapting import adapts
from arena.runs.plan import Plan, make_plan

_GENOMES, _FEWEST_GENOMES = 25, 5
_KEYS_OF_BREEDING = ("selection", "crossover", "crossover_rate", "mutation", "elites")
_SITTING_HANDS, _EVENINGS = 50, 200
_LONGER_SITTINGS, _LONG_SITTING = (1000, 500), 200
"""For a bot that adapts."""
_SEAT_HANDS = 200_000_000
"""The budget, in hands times seats, which a compiled bot plays in under two minutes on two cores."""
_AMPLE_VALUES, _LEAST_SHARE = 8, 0.25
"""A genome with fewer values gets a smaller share of the budget."""
_PLAIN_SHARE = 0.2
_EXPLOITERS = {"start": "strongest", "focus": 1, "evenings": 10, "sigma": 15}
_SOURCES_IN_WORDS = {POOL: "its own pool", FIXED: "the fixed bots", HALL_OF_FAME: "a hall of fame"}
_TABLES_FOR_EXPLOITERS = 4
"""Their search has a table for each so many of an evening's. With fewer there are no exploiters."""


def with_choices(plan: Plan[EvolutionConfig]) -> Plan[EvolutionConfig]:
    """Only keys that the config leaves out are filled in."""
    if plan.config.evolution.scheme:
        is_short = not plan.config.tables.hands and _learns(plan)
        hands = max(min(_LONG_SITTING, _room_in_final(plan)), SITTING_HANDS)
        return plan.with_values("tables", hands=hands) if is_short else plan
    document = replace(
        plan.document, data=deepcopy(plan.document.data), overridden={*plan.document.overridden}
    )
    document.data["seed"] = plan.config.seed
    document.data["pool"] = document.data.get("pool") or [
        entry.model_dump(exclude_defaults=True) for entry in plan.entries
    ]
    with document.blaming():
        evolving = [index for index, evolves in enumerate(would_evolve(plan)) if evolves]
    count = sum(plan.entries[index].count for index in evolving)
    if count == 1:
        count = _GENOMES
        document.set(f"pool.{evolving[0]}.count", count)
        plan = make_plan(document, EvolutionConfig)  # a pool of one has fewer seats
    species = [Species(plan.setup.specs[index], {}, plan.entries[index].frozen or ()) for index in evolving]
    has_fixed = any(index not in evolving and not entry.field for index, entry in enumerate(plan.entries))

    tables = _fill(document.data, "tables", _tables(plan, species, count))["per_evening"]
    evolution = _fill(document.data, "evolution", _search(plan, species, count))
    if not plan.game.against_house:
        with_exploiters = tables >= _TABLES_FOR_EXPLOITERS and not any(each.trees for each in species)
        opponents = plan.config.evolution.opponents or _opponents(plan, has_fixed, with_exploiters)
        evolution["opponents"] = list(opponents)
        if EXPLOITERS in opponents:
            _fill(evolution, "exploiters", _exploiters(plan, tables, evolution["scheme"]))
    try:
        return replace(make_plan(document, EvolutionConfig), has_chosen=True)
    except ArenaError as error:
        scheme = evolution["scheme"]
        raise ArenaError(
            f"{error}\nArena chose the scheme {scheme}. Name a `scheme` to change that."
        ) from None


def choices_in_words(scheme: Scheme) -> str:
    evolution = scheme.evolution
    sources = [_SOURCES_IN_WORDS.get(each, each) for each in dict.fromkeys(evolution.opponents or ())]
    *others, last = ["the house"] if scheme.plan.game.against_house else sources
    against = f"{', '.join(others)} and {last}" if others else last
    length = (
        f"It plays {counted(evolution.evenings, 'evening')} of" if evolution.evenings else "An evening has"
    )
    return (
        f"Arena chose the scheme {evolution.scheme}. It trains against {against}. "
        f"{length} {scheme.hands_each:,} hands, in sittings of {scheme.hands:,}. "
        "The run's config.yaml has the settings."
    )


def _fill(data: dict[str, Any], section: str, values: dict[str, Any]) -> dict[str, Any]:
    given = {key: value for key, value in (data.get(section) or {}).items() if value is not None}
    data[section] = filled = values | given
    return filled


def _tables(plan: Plan[EvolutionConfig], species: list[Species], count: int) -> dict[str, int]:
    setup = plan.setup
    values = max((each.length for each in species), default=0)
    budget = _SEAT_HANDS * min(max(values / _AMPLE_VALUES, _LEAST_SHARE), 1) / max(setup.seats, 2)
    if not all(spec.compiled_methods for spec in setup.specs):
        budget *= _PLAIN_SHARE
    budget, evenings = setup.default_budget(int(budget)), _EVENINGS
    if plan.config.evolution.hands:
        budget, evenings = plan.config.evolution.hands, plan.config.evolution.evenings or _EVENINGS
    if setup.seats == 2:
        budget /= 2  # the exploiters' searches take the rest
    each = int(budget) // (evenings * max(count, 1) * setup.seats)
    hands = plan.config.tables.hands or (_long_sitting(plan, each) if _learns(plan) else _SITTING_HANDS)
    return {"seats": setup.seats, "hands": hands, "per_evening": max(each // hands, 1)}


def _learns(plan: Plan[EvolutionConfig]) -> bool:
    """Whether a bot that evolves needs long sittings. A slow one can't afford them."""
    if plan.setup.has_slow_bots or plan.game.against_house or plan.config.evolution.keeps_records:
        return False
    with plan.document.blaming():
        return any(adapts(spec) for spec in compress(plan.setup.specs, would_evolve(plan)))


def _long_sitting(plan: Plan[EvolutionConfig], hands: int) -> int:
    """As long as leaves enough tables, where a genome has so many hands in each seat in an evening."""
    given = (plan.document.data.get("tables") or {}).get("per_evening") and plan.config.tables.per_evening
    fitting = [each for each in _LONGER_SITTINGS if each * (given or _TABLES_FOR_EXPLOITERS) <= hands]
    length = max(fitting, default=min(hands // (given or 1), _LONG_SITTING))
    return max(min(length, _room_in_final(plan)), _SITTING_HANDS)


def _room_in_final(plan: Plan[EvolutionConfig]) -> int:
    """The longest sitting with which a given `tournament.hands` still covers a round."""
    hands = plan.config.tournament.hands
    return hands // (len(plan.players) * plan.setup.seats) if hands else max(_LONGER_SITTINGS)


def _search(plan: Plan[EvolutionConfig], species: list[Species], count: int) -> dict[str, Any]:
    """`es` moves one vector of real numbers. Anything else is bred."""
    evolution = plan.config.evolution
    length = {} if evolution.hands or evolution.seconds else {"evenings": _EVENINGS}
    asks_for_breeding = any(getattr(evolution, key) is not None for key in _KEYS_OF_BREEDING)
    is_vector = (
        len(species) == 1 and not species[0].trees and 2 * len(species[0].unordered) <= species[0].length
    )
    if asks_for_breeding or not is_vector or count < _FEWEST_GENOMES:
        return {"scheme": GENERATIONAL} | length
    # Wide samples see further through noise, but end further from a sound strategy.
    sigma = 5 if plan.setup.seats == 2 else 10
    return {"scheme": ES, "start": "defaults", "sigma": sigma} | length


def _opponents(plan: Plan[EvolutionConfig], has_fixed: bool, with_exploiters: bool) -> list[str]:
    """Heads-up, one opponent can punish every flaw, so exploiters count for most. Otherwise styles do."""
    evolution = plan.config.evolution
    exploiters = [EXPLOITERS] if with_exploiters or evolution.exploiters else []
    if not plan.game.styles:
        opponents = [POOL, *exploiters]
    elif plan.setup.seats == 2 and exploiters:
        opponents = [STYLES, EXPLOITERS, EXPLOITERS]
    else:
        opponents = [STYLES, STYLES, POOL, *exploiters]
    if has_fixed:
        opponents.append(FIXED)
    if evolution.hall_of_fame:
        opponents.append(HALL_OF_FAME)
    return opponents


def _exploiters(plan: Plan[EvolutionConfig], tables: int, scheme: str) -> dict[str, Any]:
    return _EXPLOITERS | {
        "every": 1 if plan.setup.seats == 2 else 5,
        "per_evening": max(tables // _TABLES_FOR_EXPLOITERS, 1),
        "step": 5 if scheme == ES else None,
    }
