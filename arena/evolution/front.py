"""The Pareto front of NSGA-II's last pool: picked on fresh deals, and scored on others again."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from deap import tools

from arena.compiling.kernel import Array
from arena.evolution.generations import TRIAL_EVENINGS
from arena.evolution.genome import borrowed_random, seed_breeding
from arena.evolution.nsga import Nsga2, as_deap_fitnesses
from arena.evolution.scoring import Scorer
from arena.progress import progress
from arena.ranking.intervals import ALPHA, Estimate
from arena.runs.plan import distinct
from arena.runs.session import Session
from arena.runs.storage.champion_file import write_champion
from arena.runs.storage.database import Database, Row
from arena.runs.storage.states import RunState

FOLDER = "front"
_BLOCKS = 20


@dataclass(frozen=True)
class Front:
    """Its members, from the champion down the first objective."""

    scheme: Nsga2
    places: list[int]
    rows: list[Row]

    def save(self, database: Database, run: Path) -> None:
        """The table, and a genome file for each member."""
        bots, rules = RunState(database).bots, self.scheme.plan.conditions.as_config()
        shutil.rmtree(run / FOLDER, ignore_errors=True)  # an earlier ending may have had more members
        (run / FOLDER).mkdir()
        for place, row in zip(self.places, self.rows, strict=True):
            write_champion(run, self.scheme.as_genome(place, bots) | {"bred_for": rules}, row["file"])
        database.replace("front", self.rows)


def score_front(session: Session, scheme: Nsga2, champion: int, hands: int) -> Front:
    """Each of its two stages takes about so many hands."""
    with borrowed_random():
        seed_breeding(scheme.seed, -1, with_numpy=True)
        places = _picked(session, scheme, champion, hands)
        # Those who got here by luck would look better than they are on the deals that picked them.
        sample = _Sample(session, scheme, "scoring", places, hands)
        estimate = sample.estimate()
    values, margins = estimate.means, estimate.margins(ALPHA)
    order = [0, *sorted(range(1, len(places)), key=lambda index: (-values[index]).tolist())]
    names, undominated, rows = distinct(scheme.pool.names), _undominated(values), list[Row]()
    for number, index in enumerate(order, 1):
        row: Row = {"name": names[places[index]]}
        for name, value, half in zip(scheme.objective_names, values[index], margins[index], strict=True):
            row |= {name: value, f"{name}_low": value - half, f"{name}_high": value + half}
        about = {"dominated": index not in undominated, "hands": sample.hands_each}
        rows.append(row | about | {"file": f"{FOLDER}/{number}.yaml"})
    return Front(scheme, [places[index] for index in order], rows)


def _picked(session: Session, scheme: Nsga2, champion: int, hands: int) -> list[int]:
    """The champion, then the others on the front. Of those who score just the same, one stands for all."""
    places = [champion, *(place for place in scheme.pool.genomes if place != champion)]
    objectives = _Sample(session, scheme, "picking", places, hands).objectives()
    _, firsts = np.unique(objectives, axis=0, return_index=True)
    return [places[index] for index in sorted({0} | (_undominated(objectives) & set(firsts.tolist())))]


def _undominated(objectives: Array) -> set[int]:
    members = [
        SimpleNamespace(index=index, fitness=each) for index, each in enumerate(as_deap_fitnesses(objectives))
    ]
    return {each.index for each in tools.sortNondominated(members, len(members), first_front_only=True)[0]}


class _Sample:
    """Some of the pool's play on common deals, in blocks that each have the same opponents."""

    def __init__(self, session: Session, scheme: Nsga2, task: str, places: Sequence[int], hands: int) -> None:
        self._scheme, self._places, self._roster = scheme, places, scheme.opponents.roster()
        each_once = scheme.table_of_each()
        a_table = scheme.seats * scheme.hands
        wanted = max(hands // (len(places) * a_table), TRIAL_EVENINGS * scheme.tables)
        self._tables = np.tile(each_once, (_BLOCKS * -(-wanted // (_BLOCKS * len(each_once))), 1))
        self.hands_each = len(self._tables) * a_table
        with progress(f"{task.capitalize()} the front", len(places) * self.hands_each) as advance:
            scorer = Scorer(session, scheme.hands, advance)
            self._outcomes = scorer.outcomes(f"front {task}", self._roster, places, self._tables)

    def objectives(self, kept: Any = slice(None)) -> Array:
        """By genome and objective, at the tables that are kept."""
        scheme, tables, outcomes = self._scheme, self._tables[kept], self._outcomes[:, kept]
        # Against the house a result is one table's, so the fitness must see as many as on an evening.
        parts = np.arange(len(tables)).reshape(-1, scheme.tables if scheme.seats == 1 else len(tables))
        values = (scheme.judge(self._roster, self._places, tables[at], outcomes[:, at]) for at in parts)
        return np.mean(list(map(scheme.as_objectives, values)), axis=0)

    def estimate(self) -> Estimate:
        values = self.objectives()
        blocks = np.repeat(range(_BLOCKS), len(self._tables) // _BLOCKS)
        without = np.array([self.objectives(blocks != block) for block in range(_BLOCKS)])
        # From the first, so that an objective which never varies has no margin at all.
        return Estimate.by_jackknife(values, without - without[0])
