"""How a scheme judges players once the evenings are over: for its champion, and for its progress."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from arena.compiling.kernel import Array
from arena.evolution.fitness import Context
from arena.evolution.scoring import Roster, Scorer, as_counts, chips_a_hand
from arena.games.table import PUBLIC_RECORD
from arena.players.spec import Player
from arena.ranking.intervals import Estimate

LEAST_ROUNDS = 8
"""For an interval."""
_BLOCKS = 40
_RECORD_FIELDS = len(PUBLIC_RECORD.names or ())
_MANY_ROUNDS = 2**20
"""A mean record is scaled to so many, to be whole numbers again."""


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
    fitness: Callable[..., float] | None = None
    """Of a player's mean results at each of a round's tables. By default it is their mean."""
    opponents_evolve: bool = True
    understates: bool = False
    """Whether some opponents were bred against the later leaders, which makes those look worse."""
    omits_exploiters: bool = False
    """Whether it trained against exploiters that aren't among these opponents."""
    opponents: tuple[str, ...] | None = None
    """A name for each table, if `fitness` also takes a Context. Results then end with the public record."""
    by_round: bool = False
    """Whether a round's one result is its fitness, as where tables differ only by luck."""

    @property
    def columns(self) -> int:
        return 1 if self.by_round else self.tables + (_RECORD_FIELDS if self.opponents else 0)

    def round_hands(self, scorer: Scorer) -> int:
        """For each player that is tried."""
        return self.tables * scorer.seats * scorer.hands

    def play(self, scorer: Scorer, stage: str, places: Sequence[int], rounds: int) -> Array:
        """Results in the game's unit, by place, round and table. All get the same opponents and deals."""
        tables = self.draw(rounds).reshape(rounds * self.tables, scorer.seats - 1)
        outcomes = scorer.outcomes(stage, self.roster, places, tables)
        results = chips_a_hand(outcomes).reshape(len(places), rounds, -1) * scorer.loop.plan.unit.scale
        if self.opponents:
            counts = as_counts(outcomes["record"].flatten()).reshape(len(places), rounds, -1, _RECORD_FIELDS)
            results = np.dstack([results, counts.sum(axis=2)])
        if not self.by_round:
            return results
        players = [self.roster.players[place] for place in places]
        return np.transpose([[self._fitnesses(results[:, each], players) for each in range(rounds)]])

    def estimate(self, results: Array, players: Sequence[Player] = ()) -> Estimate:
        """By the jackknife over blocks of rounds, since a fitness needn't be a mean."""
        rounds, totals = results.shape[1], results.sum(axis=1)
        blocks = np.array_split(results, min(rounds, _BLOCKS), axis=1)
        without = np.array(
            [
                self.scores((totals - block.sum(axis=1)) / (rounds - block.shape[1]), players)
                for block in blocks
            ]
        )
        return Estimate.by_jackknife(self.scores(totals / rounds, players), without)

    def scores(self, means: Array, players: Sequence[Player] = ()) -> Array:
        """From each player's mean results by table."""
        return means[:, 0] if self.by_round else self._fitnesses(means, players)

    def _fitnesses(self, means: Array, players: Sequence[Player]) -> Array:
        if self.fitness and self.opponents:
            records = (means[:, self.tables :] * _MANY_ROUNDS).astype(np.int64, order="C").view(PUBLIC_RECORD)
            contexts = (Context(self.opponents, *each) for each in zip(players, records, strict=True))
            return np.array(list(map(self.fitness, means[:, : self.tables], contexts)))
        return np.array([self.fitness(row) for row in means]) if self.fitness else means.mean(axis=1)
