"""Whom a generation is scored against: the pool, fixed bots, a hall of fame, and evolved exploiters."""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.evolution.bounded_cma import BoundedCma
from arena.evolution.config import EXPLOITERS, FIXED, HALL_OF_FAME, POOL, Evolution, Exploiters
from arena.evolution.genome import Genome
from arena.evolution.pool import Pool
from arena.evolution.scoring import Roster, Scorer
from arena.games.table import PUBLIC_RECORD

_EXPLOITERS_FIRST_STEP = 0.4


def seat_opponents(sources: Sequence[Sequence[int]], tables: int, others: int, alike: bool) -> Array:
    """The sources take turns to give their next member. With `alike`, one fills all the other seats."""

    def in_turn() -> Iterator[int]:
        streams = [cycle(random.sample(members, len(members))) for members in sources if members]
        return (next(stream) for stream in cycle(streams))

    if alike:
        return np.repeat(list(islice(in_turn(), tables)), others).reshape(tables, others)
    return np.array(list(islice(in_turn(), tables * others)), np.int64).reshape(tables, others)


class Opponents:
    """Chooses opponents, and keeps the archives. In a roster, their members come after the pool's."""

    def __init__(self, evolution: Evolution, pool: Pool) -> None:
        self._evolution, self._pool = evolution, pool
        self._archives: dict[str, list[Genome]] = {HALL_OF_FAME: [], EXPLOITERS: []}
        self._records: dict[int, tuple[int, ...]] = {}
        self._results: dict[int, float] = {}
        """What the pool last won from each archived genome, by its number."""

    @property
    def _archived(self) -> list[Genome]:
        return [*self._archives[HALL_OF_FAME], *self._archives[EXPLOITERS]]

    def roster(self) -> Roster:
        pool, archived = self._pool, self._archived
        records = np.zeros(len(pool.players) + len(archived), PUBLIC_RECORD)
        records[: len(pool.players)] = pool.records
        for place, genome in enumerate(archived, len(pool.players)):
            records[place] = tuple(self._records.get(genome.number, ())) or 0
        names = [pool.species[genome.spec].name_of(genome) for genome in archived]
        return Roster([*pool.players, *map(pool.player_of, archived)], [*pool.names, *names], records)

    def tables(self, count: int, others: int, alike: bool) -> Array:
        """Until an archive has members, the pool is used instead."""
        first_famous = len(self._pool.players)
        first_exploiter = first_famous + len(self._archives[HALL_OF_FAME])
        members = {
            POOL: list(self._pool.genomes),
            FIXED: self._pool.fixed,
            HALL_OF_FAME: range(first_famous, first_exploiter),
            EXPLOITERS: range(first_exploiter, first_famous + len(self._archived)),
        }
        sources = [members[source] for source in self._evolution.opponents or ()]
        return seat_opponents(sources if any(sources) else [members[POOL]], count, others, alike)

    def in_words(self) -> str:
        sources = set(self._evolution.opponents or ())
        if sources == {FIXED}:
            return "the fixed bots"
        return "the final pool" if sources <= {POOL, FIXED} else "the last evening's opponents"

    def learn(self, roster: Roster, tables: Array, results: Array) -> None:
        assert roster.records is not None
        self._pool.records[:] = roster.records[: len(self._pool.players)]
        for place, genome in enumerate(self._archived, len(self._pool.players)):
            self._records[genome.number] = roster.records[place].tolist()
            if (met := (tables == place).any(axis=1)).any():
                self._results[genome.number] = float(results[:, met].mean())

    def renew(self, evening: int, leader: Genome, scorer: Scorer) -> None:
        """The hall drops its oldest member, and the exploiters the one that is most easily beaten."""
        hall, exploiters = self._evolution.hall_of_fame, self._evolution.exploiters
        if hall and evening % hall.every == 0:
            self._archives[HALL_OF_FAME] = [*self._archives[HALL_OF_FAME], leader][-hall.size :]
        if exploiters and (evening - 1) % exploiters.every == 0:
            archive = self._archives[EXPLOITERS]
            if len(archive) == exploiters.size:
                del archive[int(np.argmax([self._results.get(each.number, -np.inf) for each in archive]))]
            archive.append(self._exploiter_of(leader, evening, exploiters, scorer))
        numbers = {genome.number for genome in self._archived}
        self._records = {number: each for number, each in self._records.items() if number in numbers}
        self._results = {number: each for number, each in self._results.items() if number in numbers}

    def _exploiter_of(self, target: Genome, evening: int, rules: Exploiters, scorer: Scorer) -> Genome:
        pool, names = self._pool, [*["an exploiter"] * rules.count, "its target"]
        search = BoundedCma(target, _EXPLOITERS_FIRST_STEP, rules.count)
        tables = np.full((rules.per_evening, scorer.seats - 1), rules.count)
        for step in range(rules.evenings):
            genomes = [*(Genome(each, target.spec, 0) for each in search.propose()), target]
            roster = Roster(list(map(pool.player_of, genomes)), names)
            results = scorer.score(f"exploiter {evening}.{step}", roster, range(rules.count), tables)
            search.learn(results.mean(axis=1))
        return pool.newborn(search.centre, target.spec, (), evening)

    def saved(self) -> dict[str, Any]:
        archives = {name: [each.saved() for each in genomes] for name, genomes in self._archives.items()}
        return {
            "archives": archives,
            "records": list(self._records.items()),
            "results": list(self._results.items()),
        }

    def restore(self, saved: dict[str, Any]) -> None:
        self._archives = {
            name: [Genome(*each) for each in genomes] for name, genomes in saved["archives"].items()
        }
        self._records, self._results = dict(saved["records"]), dict(saved["results"])
