"""The genes that an evolution starts from."""

from pathlib import Path
from typing import Any

from arena.config.document import read_document
from arena.errors import ArenaError
from arena.evolution.config import EvolutionConfig
from arena.players.finding import GenomeFile
from arena.players.gene_arrays import is_packed
from arena.runs.plan import Plan
from arena.runs.storage.run import StoredRun


def read_start(plan: Plan[EvolutionConfig]) -> str | list[dict[str, Any]]:
    """`evolution.start`, with saved genomes in place of the names of their files."""
    start = plan.config.evolution.start
    if start in ("random", "defaults"):
        return start
    with plan.document.blaming("evolution", "start"):
        sources = start if isinstance(start, list) else [start]
        return [genes for source in sources for genes in _read(source, plan.document.folder)]


def starting_genes(plan: Plan[EvolutionConfig], places: list[int]) -> list[dict[str, Any]]:
    """Saved genomes are dealt round the places."""
    saved, found = read_start(plan), [plan.found[plan.players[place].spec] for place in places]
    if isinstance(saved, str):
        return [each.genes for each in found]
    with plan.document.blaming("evolution", "start"):
        starts = []
        for number, each in enumerate(found):
            genes = plan.setup.specs[plan.players[places[number]].spec].genes
            suitable = [
                {name: one[name] for name in one if name in genes} for one in saved if set(one) & set(genes)
            ]
            if not suitable:
                raise ArenaError(f"none of these genomes has a gene of {each.name}.")
            starts.append(each.given(suitable[number % len(suitable)], {}).genes)
    return starts


def _read(source: Any, base: Path) -> list[dict[str, Any]]:
    if isinstance(source, dict):
        is_genome = "bot" in source and isinstance(source.get("genes"), dict)  # no gene's value is a dict
        return [source["genes"] if is_genome else source]
    path = base / Path(str(source)).expanduser()
    if not path.exists():
        raise ArenaError(f"should be random, defaults, a run folder or genome files, and there is no {path}.")
    if path.is_file():
        return [read_document(path, "genome").validate(GenomeFile).genes]
    run = StoredRun(path)
    # Of the large arrays, a run lists only its champion's.
    best = (run.champion or {}).get("genes", {})
    if any(map(is_packed, best.values())):
        return [best]
    genes = {row["name"]: row["genes"] for row in run.rows("genomes")}
    return [genes[row["name"]] for row in run.rows("leaderboard") if row["name"] in genes]
