"""Measures an evolution against its own past: saved leaders against the last opponents, and saved pools."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from arena.compiling.kernel import Array
from arena.evolution.genome import Genome, borrowed_random, seed_breeding
from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Roster, Scorer
from arena.evolution.snapshots import Snapshot, spread
from arena.evolution.trial import LEAST_ROUNDS, Trial
from arena.games.table import PUBLIC_RECORD
from arena.progress import progress
from arena.ranking.intervals import ALPHA, Estimate, clear_of_zero, interval, margin
from arena.runs.loop import RunLoop
from arena.runs.storage.database import Row

_SMALLEST_GRID = 4


@dataclass(frozen=True)
class Curve:
    """Each saved leader in the scheme's own trial, on the same deals."""

    evenings: list[int]
    leaders: Estimate
    first_pool: Array
    last_pool: Array
    """The scores of the two samples' members."""
    against: str
    unit: str

    @property
    def rows(self) -> list[Row]:
        return [
            {"evening": evening} | interval(mean, half)
            for evening, mean, half in zip(
                self.evenings, self.leaders.means, self.leaders.margins(ALPHA), strict=True
            )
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
    loop.workers.expect(total := hands * (1 + has_grid))
    with borrowed_random(), progress("Measuring progress", total) as advance:
        seed_breeding(scheme.seed, -3)
        scorer = Scorer(loop, scheme.hands, advance)
        curve = _curve(scorer, scheme, snapshots, hands)
        return curve, _grid(scorer, scheme, snapshots, hands) if has_grid else None


def _curve(scorer: Scorer, scheme: Scheme, snapshots: Sequence[Snapshot], hands: int) -> Curve:
    first, last, trial = snapshots[0].sample, snapshots[-1].sample, scheme.trial()
    genomes = [*(each.leader for each in snapshots), *first, *last]
    roster = with_genomes(trial.roster, scheme, genomes)
    places = range(len(trial.roster.players), len(roster.players))
    rounds = max(hands // (len(genomes) * trial.round_hands(scorer)), LEAST_ROUNDS)
    results = replace(trial, roster=roster).play(scorer, "curve", places, rounds)
    leaders, *pools = map(trial.estimate, np.split(results, [len(snapshots), len(snapshots) + len(first)]))
    evenings = [each.evening for each in snapshots]
    return Curve(evenings, leaders, pools[0].means, pools[1].means, trial.against, trial.unit)


def _grid(scorer: Scorer, scheme: Scheme, snapshots: Sequence[Snapshot], hands: int) -> Grid:
    """With few hands, it has fewer evenings."""
    tables = hands // (scorer.seats * scorer.hands)
    chosen = [
        snapshots[at]
        for at in spread(len(snapshots), max(math.isqrt(tables // LEAST_ROUNDS), _SMALLEST_GRID))
    ]
    rounds, columns = max(tables // len(chosen) ** 2, LEAST_ROUNDS), []
    for each in chosen:
        trial = _against_sample(scheme, each, [other.leader for other in chosen])
        places = range(len(each.sample), len(trial.roster.players))
        columns.append(trial.estimate(trial.play(scorer, f"grid {each.evening}", places, rounds)))
    means, variances = np.transpose([[column.means, column.variances] for column in columns], (1, 2, 0))
    return Grid([each.evening for each in chosen], means, variances, len(columns[0].residuals))


def _against_sample(scheme: Scheme, snapshot: Snapshot, leaders: Sequence[Genome]) -> Trial:
    def draw(rounds: int) -> Array:
        return np.array(random.choices(range(len(snapshot.sample)), k=rounds * (scheme.seats - 1)))

    roster = with_genomes(Roster([], []), scheme, [*snapshot.sample, *leaders])
    return Trial(roster, draw, f"the pool of evening {snapshot.evening:,}", scheme.plan.unit.name)


def with_genomes(roster: Roster, scheme: Scheme, genomes: Sequence[Genome]) -> Roster:
    """The genomes come last, with blank records."""
    pool, records = scheme.pool, roster.records
    return Roster(
        [*roster.players, *map(pool.player_of, genomes)],
        [*roster.names, *(pool.species[genome.spec].name_of(genome) for genome in genomes)],
        None if records is None else np.concatenate([records, np.zeros(len(genomes), PUBLIC_RECORD)]),
    )
