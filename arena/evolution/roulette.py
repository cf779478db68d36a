"""DEAP's roulette wheels need positive fitness, which winnings seldom are."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from arena.errors import ArenaError
from arena.evolution.genome import Genome

WHEELS = ("deap.tools:selRoulette", "deap.tools:selStochasticUniversalSampling")

log = logging.getLogger(__name__)


class CheckedWheel:
    """A wheel that says why it failed. Where it only misleads, it warns."""

    def __init__(self, name: str, select: Callable[..., Any]) -> None:
        self._name, self._select = name, select
        self._warned = False
        self.warn: Callable[[str], Any] = log.warning

    def __call__(self, genomes: list[Genome], count: int) -> Any:
        if (least := min(each.fitness.values[0] for each in genomes)) > 0:
            return self._select(genomes, count)
        problem = f"{self._name} needs every fitness to be positive, and one was {least:z,.4g}"
        advice = "Use tournament selection, or a fitness function of your own that stays above 0."
        chosen = []
        with suppress(ArenaError):
            chosen = self._select(genomes, count)
        if len(chosen) != count:
            raise ArenaError(f"{problem}. {advice}")
        if not self._warned:
            self._warned = True
            self.warn(f"{problem}, so parents weren't chosen in proportion to fitness. {advice}")
        return chosen
