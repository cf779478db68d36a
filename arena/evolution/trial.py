"""How a scheme judges players once the evenings are over: for its champion, and for its progress."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from arena.compiling.kernel import Array
from arena.evolution.scoring import Roster, Scorer
from arena.ranking.intervals import Estimate

LEAST_ROUNDS = 8
"""For an interval."""
_BLOCKS = 40


@dataclass(frozen=True)
class Trial:
    """Opponents and a measure. It is played in rounds, which are alike, so their spread gives an interval."""

    roster: Roster
    draw: Callable[[int], Array]
    """So many rounds' opponents, by round, table and seat. It uses `random`."""
    against: str
    """In words, such as "the final pool"."""
    unit: str
    tables: int = 1
    """In a round."""
    fitness: Callable[[Array], float] | None = None
    """Of a player's mean results at each of a round's tables. By default it is their mean."""
    opponents_evolve: bool = True

    def round_hands(self, scorer: Scorer) -> int:
        """For each player that is tried."""
        return self.tables * scorer.seats * scorer.hands

    def play(self, scorer: Scorer, stage: str, places: Sequence[int], rounds: int) -> Array:
        """Results in the game's unit, by place, round and table. All get the same opponents and deals."""
        tables = self.draw(rounds).reshape(rounds * self.tables, scorer.seats - 1)
        results = scorer.score(stage, self.roster, places, tables) * scorer.loop.plan.unit.scale
        return results.reshape(len(places), rounds, self.tables)

    def estimate(self, results: Array) -> Estimate:
        """By the jackknife over blocks of rounds, since a fitness needn't be a mean."""
        rounds, totals = results.shape[1], results.sum(axis=1)
        blocks = np.array_split(results, min(rounds, _BLOCKS), axis=1)
        without = np.array(
            [self.scores((totals - block.sum(axis=1)) / (rounds - block.shape[1])) for block in blocks]
        )
        residuals = (without.mean(axis=0) - without) * np.sqrt(1 - 1 / len(blocks))
        return Estimate(self.scores(totals / rounds), residuals)

    def scores(self, means: Array) -> Array:
        """From each player's mean results by table."""
        return np.array([self.fitness(row) for row in means]) if self.fitness else means.mean(axis=1)
