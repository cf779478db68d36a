"""Breeds genomes that hold trees: the config's operators change their numbers, and deap.gp their trees."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from arena.config.section import KeyProblem
from arena.errors import ArenaError
from arena.evolution.config import GENERATIONAL, NSGA_2, TEN_DYKE, Evolution, EvolutionConfig
from arena.evolution.genome import Genome, Species
from arena.evolution.operators import Function, with_defaults
from arena.evolution.pool import Pool
from arena.evolution.tree_operators import TreeOperators
from arena.runs.plan import Plan

_SCHEMES = TEN_DYKE, GENERATIONAL, NSGA_2


def extended_to_trees(
    operators: dict[str, Function], plan: Plan[EvolutionConfig], pool: Pool
) -> dict[str, Function]:
    evolution, specs = plan.config.evolution, {genome.spec for genome in pool.genomes.values()}
    breeders = {
        spec: _Breeder(pool.species[spec], evolution) for spec in sorted(specs) if pool.species[spec].trees
    }
    if not breeders:
        return operators
    with plan.document.blaming("evolution"):
        _refuse_searches_of_numbers(evolution, pool.species[min(breeders)])
        if len(breeders) == len(specs) and not any(each.places for each in breeders.values()):
            _refuse_idle_operators(evolution)

    def vary(kind: str, *genomes: Genome) -> Any:
        breeder = breeders.get(genomes[0].spec)
        return breeder.vary(kind, operators[kind], genomes) if breeder else operators[kind](*genomes)

    return operators | {kind: partial(vary, kind) for kind in ("mutation", "crossover") if kind in operators}


def _refuse_searches_of_numbers(evolution: Evolution, species: Species) -> None:
    tree = species.trees[0][0].name
    problem = f"can't breed {species.name}'s {tree}, which is a tree"
    freeze = f"or keep the tree as it is with `frozen: [{tree}]`"
    if evolution.scheme not in _SCHEMES:
        raise KeyProblem(
            "scheme", f"{evolution.scheme} {problem}. Use one of {', '.join(_SCHEMES)}, {freeze}"
        )
    if evolution.exploiters:
        raise KeyProblem("opponents", f"the search for exploiters {problem}. Leave them out, {freeze}")


def _refuse_idle_operators(evolution: Evolution) -> None:
    usual = Evolution(scheme=evolution.scheme)
    for kind in "mutation", "crossover":
        if (given := getattr(evolution, kind)) and given != with_defaults(kind, getattr(usual, kind)["use"]):
            raise KeyProblem(kind, "changes only numbers, and all the genes that evolve here are trees")


class _Breeder:
    """For one species with trees."""

    def __init__(self, species: Species, evolution: Evolution) -> None:
        self._sigma = (evolution.sigma or 0) / 100
        self._trees = [(gene, part, TreeOperators(gene)) for gene, part in species.trees]
        in_trees = {place for _, part in species.trees for place in range(part.start, part.stop)}
        self.places = [place for place in range(species.length) if place not in in_trees]
        """Those of its other genes."""
        unordered = set(species.unordered)
        self._unordered = [index for index, place in enumerate(self.places) if place in unordered]

    def vary(self, kind: str, operator: Function, genomes: Sequence[Genome]) -> tuple[Genome, ...]:
        if self.places:
            self._vary_numbers(kind, operator, genomes)
        for gene, part, operators in self._trees:
            trees = [gene.decode(genome[part]) for genome in genomes]
            trees = (
                operators.cross(*trees) if kind == "crossover" else [operators.mutate(trees[0], self._sigma)]
            )
            for genome, tree in zip(genomes, trees, strict=True):
                genome[part] = gene.encode(tree)
        return tuple(genomes)

    def _vary_numbers(self, kind: str, operator: Function, genomes: Sequence[Genome]) -> None:
        """The operator is given genomes without their trees."""
        numbers = [Genome([each[place] for place in self.places], each.spec, each.number) for each in genomes]
        for each in numbers:
            each.unordered = self._unordered
        varied = operator(*numbers)
        children = [varied] if kind == "mutation" and not isinstance(varied, tuple) else varied
        try:
            for genome, child in zip(genomes, children, strict=True):
                for place, value in zip(self.places, child, strict=True):
                    genome[place] = value
        except (TypeError, ValueError):
            raise ArenaError(
                f"The {kind} should return genomes of {len(self.places)} numbers, not {varied!r:.80}."
            ) from None
