"""An evolution's players: those that evolve, those that stay as they are, and their public records."""

from typing import Any

import numpy as np

from arena.config.section import KeyProblem
from arena.dealer.plan import Plan
from arena.evolution.config import EvolutionConfig
from arena.evolution.genome import Genome, Species, borrowed_random, seed_breeding
from arena.games.table import PUBLIC_RECORD
from arena.storage.database import Database, Row


class Pool:
    def __init__(self, plan: Plan[EvolutionConfig]) -> None:
        self.species = [
            Species(kit, entry.name or found.name)
            for kit, entry, found in zip(plan.setup.kits, plan.entries, plan.found, strict=True)
        ]
        self.players, self.names = list(plan.players), list(plan.names)
        self.records = np.zeros(len(self.players), PUBLIC_RECORD)
        self.genomes: dict[int, Genome] = {}
        """By place in the pool. The other places hold fixed players."""
        self.births = 0
        self._unsaved: list[Row] = []
        with plan.document.blaming():
            evolving = _evolving_entries(plan)
        with borrowed_random():
            seed_breeding(plan.setup.seed, 0)
            for place, player in enumerate(plan.players):
                if evolving[player.kit]:
                    at_random = plan.config.evolution.start == "random"
                    fractions = self.species[player.kit].encode(plan.found[player.kit].genes, at_random)
                    self.admit(place, self.newborn(fractions, player.kit, (), 0))

    def newborn(self, fractions: list[float], kit: int, parents: tuple[int, ...], evening: int) -> Genome:
        self.births += 1
        return Genome(fractions, kit, self.births, parents, evening)

    def admit(self, place: int, genome: Genome) -> None:
        """A newcomer takes a place, with a blank public record."""
        self._seat(place, genome)
        self.records[place] = 0
        self._unsaved.append(self.species[genome.kit].row(genome, self.players[place]))

    def _seat(self, place: int, genome: Genome) -> None:
        species = self.species[genome.kit]
        self.genomes[place] = genome
        self.players[place], self.names[place] = species.player(genome), species.name_of(genome)

    def save(self, database: Database) -> None:
        database.append("genomes", self._unsaved)
        self._unsaved = []
        living = [
            [place, list(each), each.kit, each.number, each.parents, each.born]
            for place, each in self.genomes.items()
        ]
        database.put(pool={"births": self.births, "living": living})
        database.put_arrays("pool", {"records": self.records})

    def restore(self, database: Database) -> None:
        saved: dict[str, Any] | None = database.get("pool")
        if saved:
            self.births, self._unsaved = saved["births"], []
            self.records[:] = database.get_arrays("pool")["records"]
            for place, *genome in saved["living"]:
                self._seat(place, Genome(*genome))


def _evolving_entries(plan: Plan[EvolutionConfig]) -> list[bool]:
    """Any bot with genes evolves, unless its entry says not."""
    for index, (entry, kit) in enumerate(zip(plan.entries, plan.setup.kits, strict=True)):
        if entry.evolve and not kit.genes:
            raise KeyProblem(f"pool.{index}.evolve", f"{plan.found[index].name} has no genes to evolve")
    evolving = [
        bool(kit.genes) and entry.evolve is not False
        for entry, kit in zip(plan.entries, plan.setup.kits, strict=True)
    ]
    count = sum(evolving[player.kit] for player in plan.players)
    if count < 2:
        advice = (
            "Raise its count, as in {bot: my_bot.py, count: 32}"
            if count
            else "Add a bot that declares a Gene"
        )
        raise KeyProblem(
            "pool", f"an evolution needs two or more players with genes, and this has {count}. {advice}."
        )
    return evolving
