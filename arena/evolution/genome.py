"""A genome, in the form that DEAP's operators work on."""

import json
import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from deap import base

from arena.cards.streams import Seed, derive
from arena.errors import ArenaError
from arena.evolution.tree_operators import TreeOperators
from arena.players.gene_arrays import LONGEST_LIST, is_packed, packed, unpacked
from arena.players.spec import BotSpec, Genes, Player
from arena.players.trees.declaration import Tree
from arena.runs.storage.database import Row


class Fitness(base.Fitness):
    """One number, to be maximised, where DEAP's selection looks for it."""

    weights = (1.0,)


class Genome(list[float]):
    """Every value of every gene that isn't frozen, each as a fraction of its range."""

    unordered: Sequence[int] = ()
    """The places of flags and choices."""

    def __init__(
        self,
        fractions: Iterable[float] | str,
        spec: int,
        number: int,
        parents: Sequence[int] = (),
        born: int = 0,
    ) -> None:
        super().__init__(unpacked(fractions).tolist() if isinstance(fractions, str) else fractions)
        self.spec, self.number, self.parents, self.born = spec, number, tuple(parents), born
        self.fitness = Fitness()

    def saved(self) -> list[Any]:
        """As a checkpoint holds it: the constructor's arguments, whose order is part of the format."""
        fractions = list(self) if len(self) <= LONGEST_LIST else packed(self)
        return [fractions, self.spec, self.number, self.parents, self.born]


class Species:
    """Translates between one pool entry's genes and its genomes."""

    def __init__(self, spec: BotSpec, given: Genes, frozen: Collection[str]) -> None:
        self.name = spec.name
        self.genes = {name: gene for name, gene in spec.genes.items() if name not in frozen}
        self._values = {name: given.get(name, gene.default) for name, gene in spec.genes.items()}
        self._parts: dict[str, slice] = {}
        self.unordered: list[int] = []
        self.spacings: list[float] = []
        """For each value, the share of its range that one whole number or option has. It is 0 if real."""
        self.length = 0
        for name, gene in self.genes.items():
            self._parts[name] = part = slice(self.length, self.length + (gene.size or 1))
            self.unordered += range(part.start, part.stop) if gene.options else []
            is_whole = not isinstance(gene, Tree) and gene.kind != "real"
            self.spacings += [1 / (gene.high - gene.low + 1) if is_whole else 0] * (gene.size or 1)
            self.length = part.stop

    @property
    def trees(self) -> list[tuple[Tree, slice]]:
        """Each tree that isn't frozen, and where a genome holds it."""
        return [(gene, self._parts[name]) for name, gene in self.genes.items() if isinstance(gene, Tree)]

    def encode(self, given: Genes, at_random: bool) -> list[float]:
        """Genes that aren't given start at random, or at their defaults."""
        fractions: list[float] = []
        for name, gene in self.genes.items():
            if at_random and name not in given and isinstance(gene, Tree):
                fractions += gene.encode(TreeOperators(gene).random_tree())
            elif at_random and name not in given:
                fractions += [random.random() for _ in range(gene.size or 1)]
            else:
                fractions += gene.to_fractions(given.get(name, gene.default))
        return fractions

    def clipped(self, fractions: Any) -> list[float]:
        """What an operator returned, within the genes' ranges."""
        try:
            values = [0.0 if each < 0 else 1.0 if each > 1 else float(each) for each in fractions]
        except TypeError:
            values = []
        if len(values) != self.length or sum(values) != sum(values):
            raise ArenaError(
                f"An operator should return genomes of {self.length} numbers, not {fractions!r:.80}."
            )
        return values

    def player(self, genome: Genome) -> Player:
        bred = {name: gene.from_fractions(genome[self._parts[name]]) for name, gene in self.genes.items()}
        return Player(genome.spec, self._values | bred)

    def name_of(self, genome: Genome) -> str:
        return f"{self.name}-{genome.number}"

    def row(self, genome: Genome, player: Player) -> Row:
        """Large arrays are left out: those of every genome ever born would fill a disk."""
        return {
            "number": genome.number,
            "name": self.name_of(genome),
            "born": genome.born,
            "parents": json.dumps(genome.parents),
            "genes": json.dumps({name: each for name, each in player.genes.items() if not is_packed(each)}),
        }


def seed_breeding(seed: Seed, evening: int, with_numpy: bool = False) -> None:
    """DEAP draws from the global generators. Seeding them each evening leaves no state to save or disturb."""
    number = derive(seed, "breeding", evening)
    random.seed(number)
    if with_numpy:
        np.random.seed(number % 2**32)


@contextmanager
def borrowed_random() -> Iterator[None]:
    """Gives the caller's `random` and `numpy.random` back as they were."""
    before = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])
