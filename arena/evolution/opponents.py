"""Whom a generation is scored against: the pool, fixed bots, styles, a hall of fame, and exploiters."""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.evolution.bounded_cma import MAX_LENGTH, BoundedCma
from arena.evolution.config import (
    ES,
    EXPLOITERS,
    FIXED,
    HALL_OF_FAME,
    POOL,
    STRONGEST,
    STYLES,
    EvolutionConfig,
    Exploiters,
)
from arena.evolution.genome import Genome
from arena.evolution.mirrored_es import MirroredEs
from arena.evolution.outsiders import style_spec, styles_of
from arena.evolution.pool import Pool
from arena.evolution.scoring import Roster, Scorer
from arena.games.table import PUBLIC_RECORD
from arena.players.spec import Player
from arena.runs.plan import Plan

_STYLES, _ALIKE_SHARE = 48, 0.5
_RESULTS_KEPT = 0.8
"""With a focus, an exploiter's rank goes by its last few evenings, since one says little."""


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

    def __init__(self, plan: Plan[EvolutionConfig], pool: Pool) -> None:
        evolution = plan.config.evolution
        self._plan, self._evolution, self._pool = plan, evolution, pool
        self._archives: dict[str, list[Genome]] = {HALL_OF_FAME: [], EXPLOITERS: []}
        self._records: dict[int, tuple[int, ...]] = {}
        self._results: dict[int, float] = {}
        """What the pool has lately won from each archived genome, by its number."""
        self._players: dict[int, Player] = {}
        self._focus = evolution.exploiters.focus if evolution.exploiters else 0

    @property
    def _archived(self) -> list[Genome]:
        return [*self._archives[HALL_OF_FAME], *self._archives[EXPLOITERS]]

    def roster(self, evening: int = 0) -> Roster:
        """Each evening has styles of its own, so that there is nothing to memorise."""
        pool, archived = self._pool, self._archived
        names = [pool.species[genome.spec].name_of(genome) for genome in archived]
        self._players = {
            each.number: self._players.get(each.number) or pool.player_of(each) for each in archived
        }
        players = [self._players[genome.number] for genome in archived]
        styles = styles_of(self._plan, _STYLES, derive(self._plan.setup.seed, STYLES, evening))
        names += [f"style-{number}" for number in range(1, len(styles) + 1)]
        roster = Roster([*pool.players, *players, *styles], [*pool.names, *names])
        if self._evolution.keeps_records:
            roster.records = roster.blank_records()
            roster.records[: len(pool.players)] = pool.records
            for place, genome in enumerate(archived, len(pool.players)):
                roster.records[place] = tuple(self._records.get(genome.number, ())) or 0
        return roster

    def tables(self, count: int, others: int, alike: bool, without: str | None = None) -> Array:
        """Until an archive has members, the pool is used instead."""
        first_famous = len(self._pool.players)
        first_exploiter = first_famous + len(self._archives[HALL_OF_FAME])
        first_style = first_famous + len(self._archived)
        members = {
            POOL: list(self._pool.genomes),
            FIXED: self._pool.fixed,
            STYLES: range(first_style, first_style + _STYLES),
            HALL_OF_FAME: range(first_famous, first_exploiter),
            EXPLOITERS: [first_exploiter + each for each in self._mix(count * others)],
        }
        sources = [members[each] for each in self._evolution.opponents or () if each != without]
        sources = sources if any(sources) else [members[POOL]]
        tables = seat_opponents(sources, count, others, alike)
        if style_spec(self._plan) is not None and others > 1:
            # Nearly every mixed table has a loose player, so a bot would never learn to play without one.
            is_alike = np.random.default_rng(random.getrandbits(64)).random(count) < _ALIKE_SHARE
            tables[is_alike] = seat_opponents(sources, is_alike.sum(), others, alike=True)
        return tables

    def _mix(self, count: int) -> Sequence[int]:
        """Places among the exploiters. With a focus, they are drawn by how well they have lately done."""
        archive = self._archives[EXPLOITERS]
        if not (self._focus and archive):
            return range(len(archive))
        ranked = sorted(range(len(archive)), key=lambda place: self._results[archive[place].number])
        return random.choices(ranked, [rank**-self._focus for rank in range(1, len(ranked) + 1)], k=count)

    def in_words(self, without: str | None = None) -> str:
        sources = set(self._evolution.opponents or ()) - {without}
        if sources == {FIXED}:
            return "the fixed bots"
        if sources <= {POOL, FIXED}:
            return self._pool.as_opponents(with_fixed=FIXED in sources)
        if sources <= {STYLES, POOL}:
            return "fresh styles and the final pool" if POOL in sources else "fresh styles"
        return "the last evening's opponents" + (f", without its {without}" if without else "")

    def learn(self, roster: Roster, tables: Array, results: Array) -> None:
        first_archived = len(self._pool.players)
        if roster.records is not None:
            self._pool.records[:] = roster.records[:first_archived]
            for place, genome in enumerate(self._archived, first_archived):
                self._records[genome.number] = roster.records[place].tolist()
        for place, genome in enumerate(self._archived, first_archived):
            met = (tables == place).any(axis=1)
            if met.any():
                result = float(results[:, met].mean())
                if self._focus:
                    result += _RESULTS_KEPT * (self._results.get(genome.number, result) - result)
                self._results[genome.number] = result

    def renew(self, evening: int, leader: Genome, target: Genome, scorer: Scorer) -> None:
        """The hall drops its oldest member, and the exploiters the one that is most easily beaten."""
        hall, exploiters = self._evolution.hall_of_fame, self._evolution.exploiters
        if hall and evening % hall.every == 0:
            self._archives[HALL_OF_FAME] = [*self._archives[HALL_OF_FAME], leader][-hall.size :]
        if exploiters and (evening - 1) % exploiters.every == 0:
            archive = self._archives[EXPLOITERS]
            if len(archive) == exploiters.size:
                del archive[int(np.argmax([self._results.get(each.number, -np.inf) for each in archive]))]
            archive.append(self._exploiter_of(target, evening, exploiters, scorer))
            if self._focus:  # until it has been met, it ranks with the strongest
                self._results[archive[-1].number] = min(self._results.values(), default=0)
        numbers = {genome.number for genome in self._archived}
        self._records = {number: each for number, each in self._records.items() if number in numbers}
        self._results = {number: each for number, each in self._results.items() if number in numbers}

    def _exploiter_of(self, target: Genome, evening: int, rules: Exploiters, scorer: Scorer) -> Genome:
        """Where there are styles, every other one is a style: the bot's own kind may be unable to bluff."""
        pool, names, start = self._pool, [*["an exploiter"] * rules.count, "its target"], target
        style = style_spec(self._plan)
        if style is not None and (evening - 1) // rules.every % 2:
            start = Genome(pool.species[style].encode({}, at_random=False), style, 0)
        search = self._search_from(start, rules)
        tables = np.full((rules.per_evening, scorer.seats - 1), rules.count)
        records = np.zeros(len(names), PUBLIC_RECORD) if self._evolution.scores_with_records else None
        for step in range(rules.evenings):
            genomes = [*(Genome(each, start.spec, 0) for each in search.propose()), target]
            roster = Roster(list(map(pool.player_of, genomes)), names, records)
            results = scorer.score(f"exploiter {evening}.{step}", roster, range(rules.count), tables)
            search.learn(results.mean(axis=1))
        # Where searches go on from one another, their last points would pile up each one's noise.
        if isinstance(search, MirroredEs) and rules.start != STRONGEST:
            return pool.newborn(search.point, start.spec, (), evening)
        return pool.newborn(search.centre, start.spec, (), evening)

    def _search_from(self, start: Genome, rules: Exploiters) -> BoundedCma | MirroredEs:
        sigma = (rules.sigma or 0) / 100
        if rules.start == STRONGEST:
            alike = [each for each in self._archives[EXPLOITERS] if each.spec == start.spec]
            start = min(alike[::-1], key=lambda each: self._results.get(each.number, -np.inf), default=start)
        if self._evolution.scheme == ES or len(start) > MAX_LENGTH:
            return MirroredEs(start, sigma, rules.search_step / 100, rules.count)
        return BoundedCma(start, sigma, rules.count)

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
