"""What a fitness function may ask for, and what it may return."""

import inspect
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.errors import ArenaError
from arena.players.spec import Player
from arena.ranking.standings import style_of

_OFFERED = ("opponents", "genome", "style")


@dataclass(frozen=True)
class Context:
    """What there is to know of one genome's play, beside its results."""

    opponents: tuple[str, ...]
    """A name for each result."""
    player: Player
    records: Array

    @property
    def genome(self) -> dict[str, Any]:
        return dict(self.player.genes)

    @property
    def style(self) -> dict[str, float]:
        return style_of(self.records)


def diminishing(results: Array, scale: float) -> float:
    """A mean in which results well beyond `scale` count by their logarithm, so no one opponent rules it."""
    if not scale > 0:
        raise ValueError("scale must be above 0")
    return float(scale * np.arcsinh(results / scale).mean())


def context_wanted(function: Callable[..., Any], keys: Collection[str]) -> list[str]:
    """A parameter that has a default, or a key in the config, is the function's own, whatever its name."""
    others = list(inspect.signature(function).parameters.values())[1:]
    return [
        each.name
        for each in others
        if each.name in _OFFERED and each.name not in keys and each.default is each.empty
    ]


def named_objectives(value: Any) -> dict[str, float]:
    """DEAP's fitness functions return even one number in a tuple."""
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        named = value._asdict()
    elif isinstance(value, Mapping):
        named = dict(value)
    else:
        is_several = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim == 1)
        named = {f"objective_{place}": each for place, each in enumerate(value if is_several else [value], 1)}
    if not (named and all(isinstance(name, str) and _is_finite(each) for name, each in named.items())):
        raise ArenaError(
            "The fitness function should return one number, or for nsga-2 a tuple or a dict of them, "
            f"not {value!r:.60}."
        )
    return {name: float(each) for name, each in named.items()}


def one_number(value: Any) -> float:
    first, *others = named_objectives(value).values()
    if others:
        raise ArenaError(
            f"The fitness function should return one number, not {value!r:.60}. "
            "For several objectives, set evolution.scheme to nsga-2."
        )
    return first


def _is_finite(value: Any) -> bool:
    return isinstance(value, int | float | np.integer | np.floating) and math.isfinite(value)
