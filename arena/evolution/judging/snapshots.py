"""Keeps the leader and a sample of the pool from a few evenings, spread over the whole run."""

import json
from typing import NamedTuple

import numpy as np

from arena.evolution.genome import Genome
from arena.evolution.scheme import Scheme
from arena.runs.storage.database import Database
from arena.runs.storage.states import EvolutionState

_MAX_SNAPSHOTS = 11
_LEAST_SAMPLE, _LARGEST_SAMPLE, _VALUES_A_SAMPLE = 4, 32, 10_000


class Snapshot(NamedTuple):
    """One evening's leader, and some of its pool."""

    evening: int
    leader: Genome
    sample: list[Genome]


def spread(length: int, count: int) -> list[int]:
    """Up to `count` evenly spaced indices, from the first to the last."""
    return np.linspace(0, length - 1, min(count, length)).round().astype(int).tolist()


class Snapshots:
    """The first and the latest are always kept. Each is written once, since genomes may be long."""

    def __init__(self) -> None:
        self.kept: list[Snapshot] = []

    def take(self, evening: int, scheme: Scheme) -> None:
        kept, living = self.kept, list(scheme.pool.genomes.values())
        size = min(max(_VALUES_A_SAMPLE // max(map(len, living)), _LEAST_SAMPLE), _LARGEST_SAMPLE)
        if kept:  # samples are compared member by member, and the longest genomes may have died out
            size = len(kept[0].sample)
        kept.append(Snapshot(evening, scheme.leader, [living[at] for at in spread(len(living), size)]))
        if len(kept) > _MAX_SNAPSHOTS:
            roots = [each.evening ** (1 / 3) for each in kept]  # closer at the start, where most is learned
            del kept[min(range(1, len(kept) - 1), key=lambda at: roots[at + 1] - roots[at - 1])]

    def save(self, database: Database) -> None:
        state = EvolutionState(database)
        stored, evenings = set(state.snapshots), [each.evening for each in self.kept]
        database.delete("snapshots", "evening", stored.difference(evenings))
        for evening, leader, sample in self.kept:
            if evening not in stored:
                genomes = json.dumps([genome.saved() for genome in (leader, *sample)])
                database.append("snapshots", [{"evening": evening, "genomes": genomes}])
        state.snapshots = evenings

    def restore(self, database: Database) -> None:
        self.kept = []
        for row in database.rows("snapshots"):
            leader, *sample = (Genome(*each) for each in json.loads(row["genomes"]))
            self.kept.append(Snapshot(row["evening"], leader, sample))
