"""A genome in plain words."""

from collections.abc import Iterator
from typing import Any

from arena.evolution.genome import Genome
from arena.hosts.python import BOT_ERRORS
from arena.players.bot import summary
from arena.players.declarations import Gene
from arena.players.spec import BotSpec, Genes
from arena.players.trees.declaration import Tree

_MAX_GENES, _MAX_VALUES = 20, 12
_PLACES = ("at the bottom of", "low in", "in the middle of", "high in", "at the top of")


def describe_genome(name: str, genome: Genome, spec: BotSpec, genes: Genes) -> Iterator[str]:
    """Sentences on it. A bot that defines __str__ is described by that, in place of its genes."""
    yield f"{name} was born on evening {genome.born:,}." if genome.born else f"{name} was in the first pool."
    if about := summary(spec.bot):
        yield about
    try:
        if spec.bot.__str__ is not object.__str__:
            yield from str(spec.instance(genes, 0))[:4000].splitlines()
            return
    except BOT_ERRORS:
        pass
    numbers = [(each, gene) for each, gene in spec.genes.items() if not isinstance(gene, Tree)]
    yield from (_in_words(gene, genes[each]) for each, gene in numbers[:_MAX_GENES])


def _in_words(gene: Gene, value: Any) -> str:
    def written(one: Any) -> str:
        if gene.kind == "flag":
            return "on" if one else "off"
        return f"{one:.3g}" if isinstance(one, float) else str(one)

    name, span = gene.name.replace("_", " "), f"its range of {gene.low:g} to {gene.high:g}"
    if gene.shape:
        array, shape = gene.for_bot(value), " by ".join(map(str, gene.shape))
        return f"Its {name}: {shape} values from {array.min():.3g} to {array.max():.3g}, in {span}."
    if gene.size:
        values = ", ".join(map(written, value[:_MAX_VALUES])) + (", ..." if gene.size > _MAX_VALUES else "")
        return f"Its {name}: {values}" + ("." if gene.options else f", in {span}.")
    place = _PLACES[min(int(gene.to_fractions(value)[0] * len(_PLACES)), len(_PLACES) - 1)]
    return f"Its {name} is {written(value)}" + ("." if gene.options else f", {place} {span}.")
