"""DEAP's CMA-ES, kept within the genes' ranges."""

from collections.abc import Mapping, Sequence

import numpy as np
from deap import cma

from arena.compiling.kernel import Array
from arena.evolution.genome import Genome

MAX_LENGTH = 1000
"""Its work grows with the cube of a genome's length."""

_STATE = ("centroid", "sigma", "pc", "ps", "C", "B", "diagD", "BD", "update_count")
"""The attributes of DEAP's strategy that a checkpoint holds, under these names."""
_PULL = 0.05
_WIDEST_STEP = 0.6
_NARROWEST_AXIS = 1e-9


class BoundedCma:
    """A point outside the ranges plays as the nearest one inside, and is marked down for the distance.

    The mark is slight, so that the centre can rest just outside, where a gene is best at its very end.
    """

    def __init__(self, centre: Sequence[float], step: float, count: int) -> None:
        self._strategy = cma.Strategy(list(centre), step, lambda_=count)
        self._points: list[Genome] = []

    @property
    def centre(self) -> list[float]:
        return np.clip(self._strategy.centroid, 0, 1).tolist()

    def propose(self) -> list[list[float]]:
        self._points = self._strategy.generate(lambda point: Genome(point, 0, 0))
        return np.clip(self._points, 0, 1).tolist()

    def learn(self, fitnesses: Array) -> None:
        strategy, points = self._strategy, np.array(self._points)
        steps = strategy.sigma * np.sqrt(np.diag(strategy.C))
        outside = (((points - points.clip(0, 1)) / steps) ** 2).sum(axis=1)
        for point, value in zip(
            self._points, fitnesses - _PULL * (fitnesses.std() or 1) * outside, strict=True
        ):
            point.fitness.values = (value,)
        with np.errstate(invalid="ignore"):
            strategy.update(self._points)
        # Under noise, a direction that doesn't matter drifts without end, and one that does may collapse.
        strategy.diagD = np.fmax(strategy.diagD, _NARROWEST_AXIS * np.nanmax(strategy.diagD))
        strategy.BD = strategy.B * strategy.diagD
        strategy.sigma = min(strategy.sigma, _WIDEST_STEP / np.sqrt(np.diag(strategy.C).max()))

    def state(self) -> dict[str, Array]:
        return {
            "points": np.array(self._points),
            **{name: np.array(getattr(self._strategy, name)) for name in _STATE},
        }

    def restore(self, saved: Mapping[str, Array]) -> None:
        self._points = [Genome(point, 0, 0) for point in saved["points"]]
        for name in _STATE:
            setattr(self._strategy, name, saved[name] if saved[name].shape else saved[name].item())
