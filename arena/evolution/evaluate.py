"""Scores genomes for someone's own loop."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from arena.compiling.kernel import Array
from arena.config.document import Document
from arena.dealer.jobs import Job, Played
from arena.errors import ArenaError
from arena.evolution.config import EvolutionConfig
from arena.evolution.genome import borrowed_random, seed_breeding
from arena.evolution.opponents import seat_opponents
from arena.evolution.scoring import Roster, Scorer
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.players.declarations import Gene
from arena.players.spec import Player
from arena.runs.faults import FaultBook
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
    others = [
        place
        for place, player in enumerate(plan.players)
        if player.spec and not plan.entries[player.spec].field
    ]
    roster = Roster(
        [*players, *(plan.players[place] for place in others)],
        [*[found.name] * len(players), *(plan.names[place] for place in others)],
    )
    opponents = range(len(players), len(roster.players)) or range(len(players))
    sitting = plan.config.tables.hands or max(min(_SITTING_HANDS, hands // (setup.seats * len(opponents))), 1)
    laps = max(hands // (setup.seats * sitting * len(opponents)), 1)
    faults = FaultBook(setup.stop_on_fault)
    with borrowed_random(), Workers(setup, where) as workers:

        def play(jobs: Iterable[Job], names: Sequence[str]) -> Iterator[tuple[Job, Played]]:
            for job, played in workers.play(jobs, lambda hands: None):
                if played.stopped and played.breaches:
                    raise ArenaError(f"{names[played.breaches[-1].player]} {played.breaches[-1].reason}.")
                faults.add(played.faults, names)
                yield job, played

        seed_breeding(setup.seed, 0)
        workers.expect(hands * len(players))
        tables = seat_opponents([opponents], laps * len(opponents), setup.seats - 1, alike=False)
        results = Scorer(play, setup.seats, sitting).score("evaluation", roster, range(len(players)), tables)
    for name, fault in faults.kept[:1]:
        log.warning("Fault by %s", fault.describe(name))
    return results.mean(axis=1) * plan.unit.scale
