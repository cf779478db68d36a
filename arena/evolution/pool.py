"""An evolution's players: those that evolve, those that stay as they are, and their public records."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from arena.evolution.config import EvolutionConfig
from arena.evolution.genome import Genome, Species, borrowed_random, seed_breeding
from arena.evolution.roles import evolving_entries
from arena.evolution.starts import starting_genes
from arena.games.table import PUBLIC_RECORD
from arena.players.spec import Player
from arena.runs.plan import Plan
from arena.runs.storage.database import Database, Row
from arena.runs.storage.states import EvolutionState


class Pool:
    """The living genomes and the fixed bots, each at a place that lasts the whole run."""

    def __init__(self, plan: Plan[EvolutionConfig]) -> None:
        with plan.document.blaming():
            evolving = evolving_entries(plan)
        self.species = [
            Species(spec, found.genes, entry.frozen or ())
            for spec, entry, found in zip(plan.entry_specs, plan.entries, plan.found, strict=True)
        ]
        self.species += [Species(spec, {}, ()) for spec in plan.setup.specs[len(plan.entries) :]]
        """One for each of the setup's specs."""
        self.players, self.names = list(plan.players), list(plan.names)
        self.records = np.zeros(len(self.players), PUBLIC_RECORD)
        self.field = [place for place, player in enumerate(plan.players) if plan.entries[player.spec].field]
        """Those who sit out, and only measure progress."""
        places = [place for place, player in enumerate(plan.players) if evolving[player.spec]]
        self.fixed = sorted(set(range(len(self.players))).difference(places, self.field))
        self.genomes: dict[int, Genome] = {}
        """By place in the pool."""
        self.births = 0
        self._unsaved: list[tuple[Genome, Player]] = []
        self._populate(plan, places)

    def as_opponents(self, with_fixed: bool) -> str:
        return "the final pool and the fixed bots" if with_fixed and self.fixed else "the final pool"

    def newborn(self, fractions: Iterable[float], spec: int, parents: Sequence[int], evening: int) -> Genome:
        self.births += 1
        genome = Genome(fractions, spec, self.births, parents, evening)
        genome.unordered = self.species[spec].unordered
        return genome

    def mutate(self, genome: Genome, mutation: Callable[[Genome], Any]) -> None:
        mutated = mutation(genome)
        genome[:] = self.species[genome.spec].clipped(mutated[0] if isinstance(mutated, tuple) else mutated)

    def admit(self, place: int, genome: Genome, listed: bool = True) -> None:
        """A newcomer takes a place, with a blank public record, and is listed in the table of genomes."""
        self._seat(place, genome)
        self.records[place] = 0
        if listed:
            self._unsaved.append((genome, self.players[place]))

    def player_of(self, genome: Genome) -> Player:
        return self.species[genome.spec].player(genome)

    def save(self, database: Database) -> None:
        rows: list[Row] = [self.species[genome.spec].row(genome, player) for genome, player in self._unsaved]
        database.append("genomes", rows)
        self._unsaved = []
        state = EvolutionState(database)
        state.births = self.births
        state.living = [(place, each.saved()) for place, each in self.genomes.items()]
        database.put_arrays("pool", {"records": self.records})

    def restore(self, database: Database) -> None:
        state = EvolutionState(database)
        if state.births:
            self.births, self._unsaved = state.births, []
            self.records[:] = database.get_arrays("pool")["records"]
            for place, genome in state.living:
                self._seat(place, Genome(*genome))

    def _populate(self, plan: Plan[EvolutionConfig], places: list[int]) -> None:
        at_random = plan.config.evolution.start == "random"
        with borrowed_random():
            seed_breeding(plan.setup.seed, 0)
            for place, genes in zip(places, starting_genes(plan, places), strict=True):
                spec = plan.players[place].spec
                self.admit(place, self.newborn(self.species[spec].encode(genes, at_random), spec, (), 0))

    def _seat(self, place: int, genome: Genome) -> None:
        species = self.species[genome.spec]
        self.genomes[place] = genome
        self.players[place], self.names[place] = species.player(genome), species.name_of(genome)
