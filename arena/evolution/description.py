"""A genome in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from arena.evolution.genome import Genome
from arena.hosts.python import BOT_ERRORS
from arena.players.bot import summary
from arena.players.declarations import Gene
from arena.players.spec import BotSpec, Genes
from arena.players.trees.declaration import Tree

_MAX_GENES, _MAX_VALUES = 20, 12
_PLACES = ("very low in", "low in", "in the middle of", "high in", "very high in")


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
    name, span = gene.name.replace("_", " ").capitalize(), f"its range of {gene.low:g} to {gene.high:g}"
    if gene.shape:
        array, shape = gene.for_bot(value), " by ".join(map(str, gene.shape))
        return f"{name}: {shape} values from {array.min():.3g} to {array.max():.3g}, in {span}."
    if gene.size:
        labels = [f" ({label})" for label in gene.labels] or [""] * _MAX_VALUES
        values = ", ".join(_written(one) + label for one, label in zip(value, labels, strict=False))
        if gene.size > len(labels):
            values += ", ..."
        return f"{name}: {values}." if gene.options else f"{name}: {values}, in {span}."
    place = _PLACES[min(int(gene.to_fractions(value)[0] * len(_PLACES)), len(_PLACES) - 1)]
    return f"{name}: {_written(value)}" + ("." if gene.options else f", {place} {span}.")


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def gene_labels(genes: Mapping[str, Gene]) -> dict[str, tuple[str, list[str]]]:
    """By name in the `genes` table: a name for readers, and the words that its numbers stand for."""
    labels = {}
    for name, gene in genes.items():
        words = [_written(each) for each in gene.options if isinstance(each, bool | str)]
        if not gene.size:
            labels[name] = name, words
        for index in range(gene.size or 0) if gene.labels or (words and not gene.shape) else ():
            key = f"{name}[{index}]"
            labels[key] = f"{name}: {gene.labels[index]}" if gene.labels else key, words
    return labels
