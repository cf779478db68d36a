"""The `study` section of a config, and the variants that it stands for."""

import math
from itertools import combinations, product
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from arena.config.section import ONE_OR_MORE, Count, KeyProblem, Section, Whole, one_of
from arena.evolution.config import EvolutionConfig

MAX_VARIANTS = 500
BASELINE = "none"
_LARGEST_STORED = 2**63


class Ablation(Section):
    """Which settings to switch on, and in which combinations."""

    factors: Annotated[list[str], Field(min_length=1, max_length=30), ONE_OR_MORE]
    """Yes-or-no settings of the bots that evolve."""
    designs: Annotated[
        list[Annotated[str, one_of("alone", "pairs", "in-turn")]], Field(min_length=1), ONE_OR_MORE
    ] = Field(["alone", "pairs", "in-turn"])
    """Which are switched on: each `alone`, all `pairs`, and one more `in-turn`."""

    def sets(self) -> list[tuple[str, ...]]:
        """Of factors that are on, starting with none."""
        designs = {
            "alone": combinations(self.factors, 1),
            "pairs": combinations(self.factors, 2),
            "in-turn": (tuple(self.factors[:count]) for count in range(1, len(self.factors) + 1)),
        }
        return list(dict.fromkeys([(), *(each for design in self.designs for each in designs[design])]))


class Variant(NamedTuple):
    """One combination of swept values and switched settings."""

    name: str
    changes: dict[str, Any]
    switches: dict[str, bool]
    labels: dict[str, str]
    """Of the swept values."""

    @property
    def levels(self) -> dict[str, str]:
        return self.labels | {factor: "on" if on else "off" for factor, on in self.switches.items()}

    @property
    def columns(self) -> dict[str, Any]:
        """For a table: a number as it is, unless it was given a label, and otherwise the label."""
        numbers = {
            key: value
            for key, value in self.changes.items()
            if type(value) in (int, float) and abs(value) < _LARGEST_STORED and str(value) == self.labels[key]
        }
        return self.labels | numbers | self.switches


class Study(Section):
    """How variants of an evolution are compared."""

    replicates: Annotated[Whole, Field(ge=1, le=10_000)] = 10
    """How many times each variant is evolved."""
    sweep: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field({})
    """Keys of the config, each with a list of values. Every combination is a variant."""
    labels: dict[str, list[str]] = Field({})
    """Names for a swept key's values; by default the values themselves."""
    ablation: Ablation | None = None
    """Settings to switch on and off."""
    hands: Count | None = None
    """Hands in the tournament among one replicate's champions, adding up all tables. Each champion plays
    only those at its own tables: with 6 champions at 2 seats, a third. By default, enough for each to play
    about 100,000."""
    sitting_hands: Count | None = None
    """Hands in one sitting of that tournament. By default, as in any tournament."""

    def labels_of(self, key: str) -> list[str]:
        labels = self.labels.get(key) or [str(getattr(value, "__name__", value)) for value in self.sweep[key]]
        if len(labels) != len(self.sweep[key]):
            raise KeyProblem(
                "study.labels", f"has {len(labels)} for the {len(self.sweep[key])} values of {key}"
            )
        return labels

    def variants(self) -> list[Variant]:
        """Every combination. The first is the baseline, which the others are compared with."""
        factors, sets = (self.ablation.factors, self.ablation.sets()) if self.ablation else ([], [()])
        if (count := len(sets) * math.prod(map(len, self.sweep.values()))) > MAX_VARIANTS:
            raise KeyProblem("study", f"has {count:,} variants, and the limit is {MAX_VARIANTS}")
        variants = []
        labelled = [list(zip(self.labels_of(key), values, strict=True)) for key, values in self.sweep.items()]
        for values, on in product(product(*labelled), sets):
            changes = {key: value for key, (_, value) in zip(self.sweep, values, strict=True)}
            labels = {key: label for key, (label, _) in zip(self.sweep, values, strict=True)}
            parts = [f"{key}={label}" for key, label in labels.items()]
            parts += [" + ".join(on) or BASELINE] if factors else []
            switches = {each: each in on for each in factors}
            variants.append(Variant(", ".join(parts) or "as given", changes, switches, labels))
        return variants


class StudyConfig(EvolutionConfig):
    hints: ClassVar[dict[str, str]] = {}

    study: Study = Field(default_factory=Study)
