"""Which of a pool's entries evolve, and which are only opponents."""

from dataclasses import replace
from typing import TypeVar

from arena.config.section import KeyProblem
from arena.errors import suggestion
from arena.evolution.config import EvolutionConfig
from arena.runs.plan import Plan

Config = TypeVar("Config", bound=EvolutionConfig)
_NAMES_LISTED = 8


def would_evolve(plan: Plan[EvolutionConfig]) -> list[bool]:
    """An entry that doesn't say evolves if it has genes to evolve, and doesn't look like an opponent."""
    evolving = []
    has_counts = any(entry.count > 1 for entry in plan.entries)
    for index, entry in enumerate(plan.entries):
        can_evolve = _can_evolve(plan, index)
        if entry.evolve is not None or not can_evolve:
            evolving.append(bool(entry.evolve))
            continue
        is_opponent = _is_genome(plan, index) or (has_counts and entry.count == 1)
        evolving.append(plan.config.evolution.evolve_all or not is_opponent)
    return evolving


def evolving_entries(plan: Plan[EvolutionConfig]) -> list[bool]:
    """The same, for a pool that must have enough of them."""
    evolving = would_evolve(plan)
    passed_over = [
        plan.setup.specs[index].name
        for index, entry in enumerate(plan.entries)
        if entry.evolve is None and _can_evolve(plan, index) and not evolving[index]
    ]
    count = sum(evolving[player.spec] for player in plan.players)
    if count < 2:
        raise KeyProblem(
            "pool",
            f"an evolution needs two or more players that evolve, and this has {count}. "
            + _advice(count, passed_over),
        )
    return evolving


def with_genomes_marked(plan: Plan[Config]) -> Plan[Config]:
    """For a run's config.yaml, where a genome is written out as a bot with genes, and so looks like any."""
    entries = list(plan.entries)
    for index, entry in enumerate(entries):
        if entry.evolve is None and _is_genome(plan, index) and not plan.config.evolution.evolve_all:
            entries[index] = entry.model_copy(update={"evolve": False})
    return replace(plan, entries=entries)


def roles_in_words(plan: Plan[EvolutionConfig]) -> str:
    roles: dict[str, list[str]] = {"Evolved": [], "Fixed opponents": [], "Only measuring progress": []}
    evolved, fixed, field = roles.values()
    for entry, spec, evolves in zip(plan.entries, plan.entry_specs, evolving_entries(plan), strict=True):
        names = evolved if evolves else field if entry.field else fixed
        names.append(f"{entry.count:,} of {spec.name}" if entry.count > 1 else spec.name)
    return " ".join(f"{role}: {_listed(names)}." for role, names in roles.items() if names)


def _can_evolve(plan: Plan[EvolutionConfig], index: int) -> bool:
    """Raises KeyProblem if the entry asks for what its bot can't do."""
    entry, spec = plan.entries[index], plan.setup.specs[index]
    if spec.bot._unfit:
        raise KeyProblem(f"pool.{index}", f"{spec.name} {spec.bot._unfit}")
    for name in entry.frozen or ():
        if name not in spec.genes:
            hint = suggestion(name, spec.genes)
            raise KeyProblem(f"pool.{index}.frozen", f"{spec.name} has no gene {name!r}. {hint}")
    can_evolve = bool(set(spec.genes) - set(entry.frozen or ())) and not entry.field
    if entry.evolve and not can_evolve:
        reason = "has no genes to evolve. A bot declares one as in `nerve = Gene(0, 100, default=50)`"
        if entry.field:
            reason = "is in the field"
        raise KeyProblem(f"pool.{index}.evolve", f"{spec.name} {reason}")
    return can_evolve


def _is_genome(plan: Plan[EvolutionConfig], index: int) -> bool:
    """A file of values for a bot, or a dict that holds the same, such as a run's champion."""
    return plan.found[index].read_from is not None or isinstance(plan.entries[index].bot, dict)


def _advice(count: int, passed_over: list[str]) -> str:
    if passed_over:
        return (
            "A genome, or a bot named alone beside an entry with a count, is an opponent. To breed from "
            f"{_listed(passed_over)}, add `evolve: true` to the entry, as in "
            "{bot: champion.yaml, count: 32, evolve: true}."
        )
    if count:
        return "Raise its count, as in {bot: my_bot.py, count: 32}."
    return "Add a bot that declares a Gene."


def _listed(names: list[str]) -> str:
    if len(names) > _NAMES_LISTED:
        return f"{', '.join(names[:_NAMES_LISTED])} and {len(names) - _NAMES_LISTED:,} more"
    return ", ".join(names)
