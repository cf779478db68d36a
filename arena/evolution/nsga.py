"""NSGA-II: breeds for several objectives at once."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from deap import base, tools

from arena.compiling.kernel import Array
from arena.config.section import KeyProblem
from arena.errors import ArenaError
from arena.evolution.config import EvolutionConfig
from arena.evolution.fitness import Context, named_objectives
from arena.evolution.generations import Generational
from arena.evolution.genome import Genome
from arena.evolution.pool import Pool
from arena.runs.plan import Plan
from arena.runs.storage.database import Database
from arena.runs.storage.states import EvolutionState

_BATCH = 4
"""DEAP's crowded tournament picks parents in fours, from at least as many."""
_OTHER_COLUMNS = ("name", "file", "dominated", "hands")


class Nsga2(Generational):
    """The better half, by front and then by crowding, survive and breed. All are rescored, since luck fades.

    Wherever one number is needed, as for the leader and the champion, it is the first objective.
    """

    def __init__(self, plan: Plan[EvolutionConfig], pool: Pool) -> None:
        super().__init__(plan, pool)
        self.objective_names: list[str] = []
        self._objectives = np.zeros((0, 0))
        with plan.document.blaming("evolution"):
            if isinstance(self._fitness_use, str):
                raise KeyProblem(
                    "fitness",
                    "nsga-2 needs a function that returns two or more numbers: give file.py:function",
                )
            if len(pool.genomes) < 2 * _BATCH:
                raise KeyProblem(
                    "scheme",
                    f"nsga-2 needs {2 * _BATCH} or more genomes, and this pool has {len(pool.genomes)}",
                )

    def as_objectives(self, values: Sequence[Any]) -> Array:
        """What the fitness function returned, by genome and objective."""
        rows = list(map(named_objectives, values))
        names = self.objective_names = self.objective_names or _checked_names(list(rows[0]))
        for row in rows:
            if row.keys() != set(names):
                raise ArenaError(
                    "The fitness function should always return the same objectives. "
                    f"It returned {', '.join(names)}, and then {', '.join(row)}."
                )
        return np.array([[row[name] for name in names] for row in rows])

    def _as_fitnesses(self, values: Sequence[Any]) -> Array:
        self._objectives = self.as_objectives(values)
        return self._objectives[:, 0]

    def _fitness_in_trial(self, results: Array, context: Context | None = None) -> float:
        return float(self.as_objectives([self.operators["fitness"](results, context=context)])[0, 0])

    def _select(self, living: list[Genome]) -> tuple[list[Genome], list[Genome]]:
        for genome, fitness in zip(living, as_deap_fitnesses(self._objectives), strict=True):
            genome.fitness = fitness
        children = len(living) // 2
        survivors, parents = tools.selNSGA2(living, len(living) - children), list[Genome]()
        while len(parents) < children:
            parents += tools.selTournamentDCD(survivors, _BATCH)
        return survivors, parents[:children]

    def save(self, database: Database) -> None:
        super().save(database)
        state = EvolutionState(database)
        state.objectives, state.objective_values = self.objective_names, self._objectives.tolist()

    def restore(self, database: Database) -> None:
        super().restore(database)
        state = EvolutionState(database)
        self.objective_names, self._objectives = state.objectives, np.array(state.objective_values)


def as_deap_fitnesses(objectives: Array) -> list[Any]:
    return list(map(_fitness_class(objectives.shape[1]), objectives.tolist()))


@cache
def _fitness_class(count: int) -> Any:
    return type("Objectives", (base.Fitness,), {"weights": (1.0,) * count})


def _checked_names(names: list[str]) -> list[str]:
    """They head the columns of the front, which SQLite tells apart without regard to case."""
    if len(names) < 2:
        raise ArenaError(
            "For nsga-2 the fitness function should return two or more numbers, and it returned one. "
            "For one objective, set evolution.scheme to generational."
        )
    columns = [*_OTHER_COLUMNS, *(name.lower() + end for name in names for end in ("", "_low", "_high"))]
    for name in names:
        if columns.count(name.lower()) > 1 or not (name and name.isprintable()):
            raise ArenaError(f"The table of the front can't have an objective named {name!r:.60}. Rename it.")
    return names
