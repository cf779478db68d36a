"""A genome, in the form that DEAP's operators work on."""

import json
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from deap import base, tools

from arena.cards.streams import Seed, derive
from arena.players.kit import Genes, Kit, Player
from arena.storage.database import Row


class Fitness(base.Fitness):
    weights = (1.0,)


class Genome(list[float]):
    """Every value of every gene, each as a fraction of its range."""

    def __init__(
        self, fractions: Iterable[float], kit: int, number: int, parents: Sequence[int] = (), born: int = 0
    ) -> None:
        super().__init__(fractions)
        self.kit, self.number, self.parents, self.born = kit, number, tuple(parents), born
        self.fitness = Fitness()


class Species:
    """Translates between one pool entry's genes and its genomes."""

    def __init__(self, kit: Kit, name: str) -> None:
        self.genes, self.name = kit.genes, name
        self._parts: dict[str, slice] = {}
        self._unordered: list[int] = []
        self.length = 0
        for gene_name, gene in self.genes.items():
            self._parts[gene_name] = part = slice(self.length, self.length + (gene.size or 1))
            self._unordered += range(part.start, part.stop) if gene.options else []
            self.length = part.stop

    def encode(self, given: Genes, at_random: bool) -> list[float]:
        """Genes that aren't given start at random, or at their defaults."""
        fractions: list[float] = []
        for name, gene in self.genes.items():
            if at_random and name not in given:
                fractions += [random.random() for _ in range(gene.size or 1)]
            else:
                fractions += gene.to_fractions(given.get(name, gene.default))
        return fractions

    def player(self, genome: Genome) -> Player:
        return Player(
            genome.kit,
            {name: gene.from_fractions(genome[self._parts[name]]) for name, gene in self.genes.items()},
        )

    def mutate(self, genome: Genome, sigma: float) -> None:
        """Adds Gaussian noise to every value, clipped to its range.

        A flag or a choice has no near and far, so it is drawn afresh with a chance of sigma instead.
        """
        before = genome[:]
        tools.mutGaussian(genome, mu=0.0, sigma=sigma, indpb=1.0)
        genome[:] = [min(max(fraction, 0.0), 1.0) for fraction in genome]
        for place in self._unordered:
            genome[place] = random.random() if random.random() < sigma else before[place]

    def name_of(self, genome: Genome) -> str:
        return f"{self.name}-{genome.number}"

    def row(self, genome: Genome, player: Player) -> Row:
        return {
            "number": genome.number,
            "name": self.name_of(genome),
            "born": genome.born,
            "parents": json.dumps(genome.parents),
            "genes": json.dumps(player.genes),
        }


def seed_breeding(seed: Seed, evening: int) -> None:
    """DEAP draws from the global `random`. Seeding it each evening leaves no state to save or disturb."""
    random.seed(derive(seed, "breeding", evening))


@contextmanager
def borrowed_random() -> Iterator[None]:
    """Gives the caller's `random` back as it was."""
    before = random.getstate()
    try:
        yield
    finally:
        random.setstate(before)
