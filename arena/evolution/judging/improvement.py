"""Measures an evolution against its own past: saved leaders against the last opponents, and saved pools."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from arena.compiling.kernel import Array
from arena.evolution.genome import Genome, borrowed_random, seed_breeding
from arena.evolution.judging.snapshots import Snapshot, spread
from arena.evolution.judging.trial import LEAST_ROUNDS, Trial
from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Roster, Scorer
from arena.games.table import PUBLIC_RECORD
from arena.progress import progress
from arena.ranking.intervals import ALPHA, Estimate, clear_of_zero, interval, margin
from arena.runs.loop import RunLoop
from arena.runs.storage.database import Row

_SMALLEST_GRID, _LINEUPS_A_CELL = 4, 12


def _sampled(halves: Array, share: float, unseen: Array | float) -> Estimate:
    """Means over a sample, of which each member has two scores: by half, member and column.

    Luck always adds to the error. The choice of members adds less, the larger their share of the whole.
    """
    scores = halves.mean(axis=0)
    whole, luck = Estimate.of(scores, np.ones_like(scores)), _luck(halves) / len(scores)
    return Estimate(whole.means, math.sqrt(1 - share) * whole.residuals + math.sqrt(share) * luck, unseen)


def _luck(halves: Array) -> Array:
    """It varies as much as the error in the mean of the two does."""
    return (halves[0] - halves[1]) / 2


@dataclass(frozen=True)
class Curve:
    """Each saved leader and pool in the scheme's own trial. Every evening gets the same deals."""

    evenings: list[int]
    leaders: Estimate
    members: Array
    """Two scores, on different deals, for each member of each pool's sample: by half, member and evening."""
    saved_share: float
    """The share of a pool that its sample holds."""
    trial: Trial

    @property
    def pools(self) -> Estimate:
        return _sampled(self.members, self.saved_share, self.leaders.unseen)  # they play as many hands

    @property
    def founders(self) -> Array:
        """The scores of the first pool's members, drawn together by as much as luck has spread them."""
        scores = self.members[..., 0].mean(axis=0)
        real = max(1 - (_luck(self.members)[:, 0] ** 2).mean() / (scores.var(ddof=1) or 1), 0)
        return scores.mean() + (scores - scores.mean()) * math.sqrt(real)

    @property
    def rows(self) -> list[Row]:
        leaders, pools = self.leaders, self.pools
        return [
            {"evening": evening}
            | interval(leaders.means[at], leaders.margins(ALPHA)[at])
            | interval(pools.means[at], pools.margins(ALPHA)[at], prefix="pool_")
            for at, evening in enumerate(self.evenings)
        ]


@dataclass(frozen=True)
class Grid:
    """What each saved leader (row) wins at a table of each saved pool (column)."""

    evenings: list[int]
    means: Array
    variances: Array
    samples: int

    @property
    def signs(self) -> Array:
        """1 for a clear win and -1 for a clear loss, allowing for the number of cells; else 0."""
        clear = clear_of_zero(self.means.ravel(), self.variances.ravel(), self.samples, ALPHA)
        return np.sign(self.means) * clear.reshape(self.means.shape)

    @property
    def rows(self) -> list[Row]:
        margins, signs = margin(self.variances, self.samples, ALPHA), self.signs
        return [
            {"evening": self.evenings[cell[0]], "pool": self.evenings[cell[1]]}
            | interval(self.means[cell], margins[cell])
            | {"verdict": {1: "wins", 0: "unclear", -1: "loses"}[int(signs[cell])]}
            for cell in np.ndindex(self.means.shape)
        ]


def measure_past(
    loop: RunLoop, scheme: Scheme, snapshots: Sequence[Snapshot], hands: int
) -> tuple[Curve, Grid | None]:
    """Each takes about so many hands. There is no grid where the players don't meet."""
    has_grid = not scheme.plan.game.against_house
    total = hands * (1 + has_grid)
    loop.workers.expect(total)
    with borrowed_random(), progress("Measuring progress", total) as advance:
        seed_breeding(scheme.seed, -3)
        scorer = Scorer(loop, scheme.hands, advance, warms_up=scheme.evolution.scores_with_records)
        curve = _curve(scorer, scheme, snapshots, hands)
        return curve, _grid(scorer, scheme, snapshots, hands) if has_grid else None


def _curve(scorer: Scorer, scheme: Scheme, snapshots: Sequence[Snapshot], hands: int) -> Curve:
    """The leaders and the pools each get half of the hands."""
    trial = scheme.trial_of_progress()
    rounds = hands // (2 * len(snapshots) * trial.round_hands(scorer))

    def play(stage: str, genomes: Sequence[Genome], rounds: int) -> Array:
        roster = with_genomes(trial.roster, scheme, genomes)
        places = range(len(trial.roster.players), len(roster.players))
        return replace(trial, roster=roster).play(scorer, stage, places, rounds)

    leaders = play("curve", [each.leader for each in snapshots], max(rounds, LEAST_ROUNDS))
    by_member = list(zip(*(each.sample for each in snapshots), strict=True))
    if (share := len(by_member) / len(scheme.pool.genomes)) == 1:
        by_member *= math.ceil(LEAST_ROUNDS / len(by_member))  # a small pool plays again, for an interval
    members = []
    for number, genomes in enumerate(by_member):
        results = play(f"curve {number}", genomes, 2 * max(rounds // (2 * len(by_member)), 1))
        players = list(map(scheme.pool.player_of, genomes))
        members.append([trial.scores(half.mean(axis=1), players) for half in np.split(results, 2, axis=1)])
    evenings = [each.evening for each in snapshots]
    estimate = trial.estimate(leaders, [scheme.pool.player_of(each.leader) for each in snapshots])
    if not trial.fitness:  # whose unit needn't be winnings
        estimate = replace(estimate, unseen=scorer.unseen(leaders.shape[1] * trial.round_hands(scorer)))
    return Curve(evenings, estimate, np.swapaxes(members, 0, 1), share, trial)


def _grid(scorer: Scorer, scheme: Scheme, snapshots: Sequence[Snapshot], hands: int) -> Grid:
    """Each line-up is played twice. With few hands, the grid has fewer evenings."""
    lineups, members = hands // (2 * scorer.seats * scorer.hands), len(snapshots[0].sample)
    heads_up = scorer.seats == 2
    size = math.isqrt(lineups // max(members * heads_up, _LINEUPS_A_CELL))
    chosen = [snapshots[at] for at in spread(len(snapshots), max(size, _SMALLEST_GRID))]
    count = max(lineups // len(chosen) ** 2, LEAST_ROUNDS)
    if heads_up:  # it meets each member equally often, if it can meet them all
        count = count // members * members or count
        tables = np.resize(random.sample(range(members), members), (count, 1))
    else:
        tables = np.reshape(random.choices(range(members), k=count * (scorer.seats - 1)), (count, -1))
    columns, leaders = [], [each.leader for each in chosen]
    for each in chosen:
        roster = with_genomes(Roster([], []), scheme, [*each.sample, *leaders])
        places = range(members, len(roster.players))
        results = scorer.score(f"grid {each.evening}", roster, places, np.tile(tables, (2, 1)))
        halves = results.T.reshape(2, count, -1) * scheme.plan.unit.scale
        unseen = scorer.unseen(2 * count * scorer.seats * scorer.hands)
        columns.append(_sampled(halves, min(count / members, 1) * heads_up, unseen))
    means, variances = np.transpose([[column.means, column.variances] for column in columns], (1, 2, 0))
    return Grid([each.evening for each in chosen], means, variances, count)


def with_genomes(roster: Roster, scheme: Scheme, genomes: Sequence[Genome]) -> Roster:
    """The genomes come last, with blank records."""
    pool, records = scheme.pool, roster.records
    return Roster(
        [*roster.players, *map(pool.player_of, genomes)],
        [*roster.names, *(pool.species[genome.spec].name_of(genome) for genome in genomes)],
        None if records is None else np.concatenate([records, np.zeros(len(genomes), PUBLIC_RECORD)]),
    )
