"""Scores genomes for a user's own search: arena.evaluate."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from arena.compiling.kernel import Array
from arena.config.document import Document
from arena.errors import ArenaError
from arena.evolution.config import EvolutionConfig
from arena.evolution.genome import borrowed_random, seed_breeding
from arena.evolution.opponents import seat_opponents
from arena.evolution.scoring import Roster, Scorer
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.players.declarations import Gene
from arena.players.spec import Player
from arena.runs.faults import describe_fault
from arena.runs.loop import RunLoop
from arena.runs.plan import make_plan

_SITTING_HANDS = 100

log = logging.getLogger(__name__)


def evaluate_genomes(
    document: Document, genomes: Sequence[Mapping[str, Any]], hands: int, where: Where
) -> Array:
    plan = make_plan(document, EvolutionConfig)
    setup, found = plan.setup, plan.found[0]
    if not (genomes and all(isinstance(genes, dict) for genes in genomes) and hands >= 1):
        raise ArenaError("Give a list of genomes, each a dict of genes, and at least one hand.")
    with Document({}).blaming():
        players = [Player(0, found.given(dict(genes), {}).all_of(Gene)) for genes in genomes]
    roster = Roster(players.copy(), [found.name] * len(players))
    for name, player in zip(plan.names, plan.players, strict=True):
        if player.spec and not plan.entries[player.spec].field:
            roster.players.append(player)
            roster.names.append(name)
    opponents = range(len(players), len(roster.players)) or range(len(players))
    sitting = plan.config.tables.hands or max(min(_SITTING_HANDS, hands // (setup.seats * len(opponents))), 1)
    laps = max(hands // (setup.seats * sitting * len(opponents)), 1)
    with borrowed_random(), Workers(setup, where) as workers:
        loop = RunLoop(plan, workers)
        seed_breeding(setup.seed, 0)
        workers.expect(hands * len(players))
        tables = seat_opponents([opponents], laps * len(opponents), setup.seats - 1, alike=False)
        results = Scorer(loop, sitting).score("evaluation", roster, range(len(players)), tables)
    for name, fault in loop.faults.kept[:1]:
        log.warning("Fault by %s", describe_fault(name, fault))
    return results.mean(axis=1) * plan.unit.scale
