"""Scores genomes for a user's own search: arena.evaluate."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.config.document import Document
from arena.errors import ArenaError
from arena.evolution.config import EvolutionConfig
from arena.evolution.genome import borrowed_random, seed_breeding
from arena.evolution.opponents import seat_opponents
from arena.evolution.scoring import Roster, Scorer, chips_a_hand
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.players.declarations import Gene, Setting
from arena.players.spec import Player
from arena.ranking.intervals import ALPHA, interval, margin, unseen_error
from arena.ranking.standings import style_of
from arena.runs.faults import describe_fault
from arena.runs.loop import RunLoop
from arena.runs.plan import Plan, make_plan
from arena.runs.storage.database import Row

if TYPE_CHECKING:
    import pandas as pd

_SITTING_HANDS = 100

log = logging.getLogger(__name__)


class Evaluation(NamedTuple):
    """Both have `mean`, `low`, `high`, `hands`, `faults` and the columns of a style."""

    overall: "pd.DataFrame"
    """A row for each genome, in order."""
    by_opponent: "pd.DataFrame"
    """A row for each `genome` and `opponent`."""


def evaluate_genomes(
    document: Document,
    genomes: Sequence[Mapping[str, Any]],
    settings: Any,
    hands: int,
    details: bool,
    where: Where,
) -> Array | Evaluation:
    plan = make_plan(document, EvolutionConfig)
    if not (genomes and all(isinstance(genes, dict) for genes in genomes) and hands >= 1):
        raise ArenaError("Give a list of genomes, each a dict of genes, and at least one hand.")
    plan, roster = _with_genomes(plan, genomes, settings)
    setup, candidates = plan.setup, range(len(genomes))
    opponents = range(len(genomes), len(roster.players)) or candidates
    sitting = plan.config.tables.hands or max(min(_SITTING_HANDS, hands // (setup.seats * len(opponents))), 1)
    laps = max(hands // (setup.seats * sitting * len(opponents)), 1)
    with borrowed_random(), Workers(setup, where) as workers:
        loop = RunLoop(plan, workers)
        scorer = Scorer(loop, sitting)
        seed_breeding(setup.seed, 0)
        workers.expect(hands * len(genomes))
        tables = seat_opponents([opponents], laps * len(opponents), setup.seats - 1, alike=False)
        alone = mixed = scorer.outcomes("evaluation", roster, candidates, tables)
        if details and (tables != tables[:, :1]).any():
            tables = seat_opponents([opponents], len(tables), setup.seats - 1, alike=True)
            alone = scorer.outcomes("evaluation", roster, candidates, tables)
    for name, fault in loop.faults.kept[:1]:
        log.warning("Fault by %s", describe_fault(name, fault))
    if not details:
        return chips_a_hand(mixed).mean(axis=1) * plan.unit.scale
    names = {each: f"genome {each}" if each in candidates else roster.names[each] for each in opponents}
    return _evaluation(mixed, alone, tables, names, plan)


def _with_genomes(
    plan: Plan[EvolutionConfig], genomes: Sequence[Mapping[str, Any]], settings: Any
) -> tuple[Plan[EvolutionConfig], Roster]:
    """The genomes come first in the roster. Each new set of settings is one more bot of the setup."""
    each_settings = settings if isinstance(settings, list) else [settings or {}] * len(genomes)
    if len(each_settings) != len(genomes) or not all(isinstance(each, dict) for each in each_settings):
        raise ArenaError(f"Give settings as a dict, or as a list of {len(genomes):,}: one for each genome.")
    specs, teams, roster = list(plan.setup.specs), list(plan.setup.teams), Roster([], [])
    numbers = {repr(specs[0].settings): 0}
    for genes, own in zip(genomes, each_settings, strict=True):
        with Document({}).blaming():
            found = plan.found[0].given(dict(genes), own)
        values = found.all_of(Setting)
        if (number := numbers.setdefault(repr(values), len(specs))) == len(specs):
            specs.append(replace(specs[0], settings=values))
            teams.append(teams[0])
        roster.players.append(Player(number, found.all_of(Gene)))
        roster.names.append(found.name)
    for name, player in zip(plan.names, plan.players, strict=True):
        if player.spec and not plan.entries[player.spec].field:
            roster.players.append(player)
            roster.names.append(name)
    return replace(plan, setup=replace(plan.setup, specs=specs, teams=teams)), roster


def _evaluation(
    mixed: Array, alone: Array, tables: Array, names: dict[int, str], plan: Plan[Any]
) -> Evaluation:
    """`alone` are the outcomes at `tables`, each of which one opponent fills."""
    import pandas as pd

    def against_each() -> Iterator[Row]:
        for genome, outcomes in enumerate(alone):
            for opponent, name in names.items() if tables.size else ():
                figures = _figures(outcomes[tables[:, 0] == opponent], 1, plan)
                yield {"genome": genome, "opponent": name, **figures}

    overall = pd.DataFrame([_figures(outcomes, len(names), plan) for outcomes in mixed])
    by_opponent = pd.DataFrame(against_each(), columns=["genome", "opponent", *overall.columns])
    intervals = {"low": float, "high": float}
    return Evaluation(overall.astype(intervals), by_opponent.astype(intervals))


def _figures(outcomes: Array, lap: int, plan: Plan[Any]) -> Row:
    """The seating repeats every `lap` tables, so a table varies by luck only from its like in other laps."""
    results = chips_a_hand(outcomes).reshape(-1, lap)
    half_width, laps = None, len(results)
    if laps > 1:
        variances = results.var(axis=0, ddof=1) / (laps * lap**2)
        # Welch and Satterthwaite's degrees of freedom, since some opponents bring more luck than others.
        freedom = (laps - 1) * (variances.sum() ** 2 / (variances**2).sum() if variances.any() else 1)
        at_risk = max(int(outcomes["largest"].max()), plan.game.most_at_risk(plan.setup.settings))
        unseen = unseen_error(at_risk, outcomes["hands"].sum())
        half_width = margin(variances.sum() + unseen**2, np.asarray(freedom + 1), ALPHA)
    counts = {key: int(outcomes[key].sum()) for key in ("hands", "faults")}
    return interval(results.mean(), half_width, plan.unit.scale) | counts | style_of(outcomes["record"])
