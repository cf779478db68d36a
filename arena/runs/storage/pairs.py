"""The table of pairs. It grows as the square of the pool, so it is kept as arrays, not as rows."""

import math
from dataclasses import dataclass, fields
from itertools import permutations
from typing import Self

import numpy as np

from arena.compiling.kernel import Array
from arena.runs.storage.database import Database, Row, storable
from arena.runs.storage.states import PairNames, RunState

_KEY = "pairs"


@dataclass
class Pairs:
    """Each array is square: a row's player against a column's, in chips a hand. NaN is unknown."""

    names: list[str]
    scale: float
    leads: Array
    gaps: Array
    gap_margins: Array
    hands: Array
    """At the tables that the two shared, like the last two."""
    means: Array
    margins: Array

    @classmethod
    def blank(cls, names: list[str], scale: float) -> Self:
        shape = len(names), len(names)
        gaps, gap_margins, means, margins = np.full((4, *shape), np.nan)
        return cls(
            names, scale, np.zeros(shape, bool), gaps, gap_margins, np.zeros(shape, int), means, margins
        )

    def rows(self) -> list[Row]:
        columns = {
            "verdict": np.select([self.leads, self.leads.T], ["better", "worse"], "unclear").tolist(),
            **self._interval("gap_", self.gaps, self.gap_margins),
            "hands": self.hands.tolist(),
            **self._interval("", self.means, self.margins),
        }
        return [
            {"name": self.names[own], "other": self.names[other]}
            | {key: values[own][other] for key, values in columns.items()}
            for own, other in permutations(range(len(self.names)), 2)
        ]

    def _interval(self, prefix: str, means: Array, margins: Array) -> dict[str, list[list[float | None]]]:
        values = {"mean": means, "low": means - margins, "high": means + margins}
        return {
            prefix + key: [[each if math.isfinite(each) else None for each in row] for row in scaled]
            for key, scaled in ((key, (array * self.scale).tolist()) for key, array in values.items())
        }

    def save(self, database: Database) -> None:
        """A gap and its margin are the same from either side, so they share one square."""
        arrays = {each.name: getattr(self, each.name) for each in fields(self)[2:]}
        arrays["gaps"] = np.triu(self.gaps, 1) + np.tril(arrays.pop("gap_margins"), -1)
        RunState(database).pairs = PairNames(list(map(storable, self.names)), self.scale)
        database.put_arrays(_KEY, arrays, compressed=True)


def read_pairs(database: Database) -> list[Row]:
    stored = RunState(database).pairs
    if stored is None:
        return []
    arrays = database.get_arrays(_KEY)
    both = arrays.pop("gaps")
    gaps, margins = np.triu(both, 1), np.tril(both, -1)
    return Pairs(
        stored.names, stored.scale, **arrays, gaps=gaps - gaps.T, gap_margins=margins + margins.T
    ).rows()
