"""An evolution strategy with mirrored samples (Salimans and others, 2017), for long and noisy genomes.

Its work and its memory grow only in proportion to a genome's length.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from arena.compiling.kernel import Array

_OUTSIDE = 2
"""The point may rest so many sigmas outside, where a gene is best at its very end."""
_LEAST_REACH = 0.35
"""The least sigma of a whole number or an option, as a share of its spacing. Else it never moves."""
_AVERAGE_POWER = 2
"""A step's weight in the average grows as this power of its number, so the start is soon forgotten."""


class MirroredEs:
    """Samples lie in pairs on either side of a point, which moves towards the better of each pair.

    Under noise, and among opponents who adapt, the point circles its goal. So `centre` is the
    average of all the samples so far.
    """

    def __init__(
        self, start: Sequence[float], sigma: float, step: float, count: int, spacings: Sequence[float] = (0,)
    ) -> None:
        self._sigma, self._step, self._count = sigma, step, count
        self._scales = np.maximum(_LEAST_REACH * np.array(spacings) / sigma, 1)
        self._point, self._average = np.array(start), np.array(start)
        self._steps = self._seed = 0

    @property
    def centre(self) -> list[float]:
        return self._average.clip(0, 1).tolist()

    @property
    def point(self) -> list[float]:
        """Against an opponent who doesn't adapt there is no circling, and this is ahead of the average."""
        return self._point.clip(0, 1).tolist()

    def propose(self) -> list[list[float]]:
        """With an odd count, the last is the point itself."""
        self._seed = int(np.random.randint(2**62, dtype=np.int64))
        return self._samples(self._directions()).tolist()

    def learn(self, fitnesses: Array) -> None:
        pairs, directions = self._count // 2, self._directions()
        self._steps += 1
        weight = (_AVERAGE_POWER + 1) / (self._steps + _AVERAGE_POWER)
        self._average += weight * (self._samples(directions).mean(axis=0) - self._average)
        gains = fitnesses[:pairs] - fitnesses[pairs : 2 * pairs]
        if length := np.sqrt((gains**2).sum()):  # so a value moves about one step, whatever the stakes
            self._point += self._step / length * (gains[:, None] * directions).sum(axis=0)
        self._point = self._point.clip(-_OUTSIDE * self._sigma, 1 + _OUTSIDE * self._sigma)

    def state(self) -> dict[str, Array]:
        return {"point": self._point, "average": self._average, "counts": np.array([self._steps, self._seed])}

    def restore(self, saved: Mapping[str, Array]) -> None:
        self._point, self._average = saved["point"], saved["average"]
        self._steps, self._seed = saved["counts"].tolist()

    def _directions(self) -> Array:
        shape = self._count // 2, len(self._point)
        return np.random.default_rng(self._seed).standard_normal(shape) * self._scales

    def _samples(self, directions: Array) -> Array:
        unpaired = np.zeros((self._count % 2, len(self._point)))
        return (self._point + self._sigma * np.concatenate([directions, -directions, unpaired])).clip(0, 1)
