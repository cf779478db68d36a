"""Adds up a tournament's sittings, in memory that doesn't grow with their number."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from arena.compiling.kernel import Array, kernel
from arena.dealer.layout import OUTCOME
from arena.dealer.sittings import add_outcomes
from arena.games.table import LUCK_TERMS
from arena.ranking.intervals import unseen_error
from arena.ranking.luck import LuckFit
from arena.ranking.round_sums import MOMENTS, RAW, RoundSums, sum_rounds
from arena.ranking.schedules import Schedule
from arena.ratios import residual_squares

MAX_BLOCKS = 512


@dataclass(frozen=True)
class HeadToHead:
    """What each row won, a hand, at the tables that it shared with each column. NaN if there were none."""

    means: Array
    variances: Array
    meetings: Array
    hands: Array

    @classmethod
    def of(cls, sums: Array, at_risk: Array) -> "HeadToHead":
        """From a ledger's `pairs`, and what each player has at risk in a hand."""
        meetings, hands, score, hands_squared, products, score_squared = np.moveaxis(sums, -1, 0)
        with np.errstate(divide="ignore", invalid="ignore"):
            means = score / hands
            squares = residual_squares(means, score_squared, products, hands_squared)
            seen = squares / hands**2 * meetings / (meetings - 1)
            return cls(means, seen + unseen_error(at_risk[:, None], hands) ** 2, meetings, hands)


class Ledger:
    """Only whole rounds count. They are kept in blocks, which double in length as they fill the ledger."""

    def __init__(self, schedule: Schedule, players: int, tally_round: Callable[[Array], Array]) -> None:
        self._schedule, self._tally_round = schedule, tally_round
        self.rounds = np.zeros((), np.int64)
        self.block_rounds = np.ones((), np.int64)
        self._blocks = np.zeros((MAX_BLOCKS, players, 3))
        self.totals = np.zeros(players, OUTCOME)
        self.pairs = np.zeros((players, players, MOMENTS))
        """Sums over the line-ups in which two players met, of the first one's results."""
        self.fit = LuckFit(players)
        self.tallies = np.zeros((players, 0))
        """The game's own numbers."""
        self._waiting: list[tuple[Array, ...]] = []

    @property
    def blocks(self) -> Array:
        return self._blocks[: -(-self.rounds // self.block_rounds)]

    @property
    def hands(self) -> int:
        return int(self.totals["hands"].sum()) // self._schedule.seats

    def add(
        self, lineups: Array, outcomes: Array, tallies: Array | None = None, policy_luck: Array | None = None
    ) -> bool:
        """Takes the next job's sittings. True if they completed a round.

        Where `policy_luck` isn't NaN, it is removed whole, in place of the game's own terms.
        """
        tallies = np.zeros((*lineups.shape, 0)) if tallies is None else tallies
        if policy_luck is not None:
            outcomes = outcomes.copy()
            outcomes["luck"][~np.isnan(policy_luck)] = 0
        removed = np.zeros(lineups.shape) if policy_luck is None else np.nan_to_num(policy_luck)
        self._waiting.append((lineups, outcomes, tallies, removed))
        if sum(len(each) for each, *_ in self._waiting) % self._schedule.sittings:
            return False
        lineups, outcomes, tallies, removed = (
            np.concatenate(parts) for parts in zip(*self._waiting, strict=True)
        )
        self._waiting.clear()
        per_round, score = self._schedule.sittings, None
        measures_luck = outcomes["luck"].any()
        if measures_luck or removed.any():
            score = outcomes["record"]["winnings"] - removed
            score -= outcomes["luck"] @ self.fit.multiples() if measures_luck else 0
        sums = sum_rounds(self._tally_round, per_round, len(self.totals), lineups, outcomes, tallies, score)
        if measures_luck:
            by_round = np.zeros((len(sums.by_round), len(self.totals), 3 + LUCK_TERMS))
            by_round[:, sums.players] = sums.by_round
            places = np.arange(len(lineups))[:, None] // per_round, lineups
            to_explain = by_round[..., RAW].copy()
            np.subtract.at(to_explain, places, removed)
            self.fit.learn(by_round[..., 3:], to_explain)
        self.take(sums)
        return True

    def take(self, sums: RoundSums) -> None:
        """The next rounds, already added up."""
        add_outcomes(self.totals, sums.players[None], sums.totals[None])
        # There are no columns at first, and a stored run may lack the game's last ones.
        missing = sums.tallies.shape[-1] - self.tallies.shape[-1]
        if missing:
            self.tallies = np.pad(self.tallies, ((0, 0), (0, missing)))
        self.tallies[sums.players] += sums.tallies
        count = len(sums.by_round)
        while self.rounds + count > MAX_BLOCKS * self.block_rounds:
            self._blocks[: MAX_BLOCKS // 2] = self._blocks[::2] + self._blocks[1::2]
            self._blocks[MAX_BLOCKS // 2 :] = 0
            self.block_rounds *= 2
        blocks = (self.rounds + np.arange(count)) // self.block_rounds
        places = blocks[:, None] * len(self.totals) + sums.players
        _add_rows(self._blocks.reshape(-1, 3), places.ravel(), sums.by_round[..., :3].reshape(-1, 3))
        _add_rows(self.pairs.reshape(-1, MOMENTS), sums.pairs, sums.moments)
        self.rounds += count

    def state(self) -> dict[str, Array]:
        """The keys are part of the stored format. It has the blocks in use, and the pairs that have met."""
        pairs = self.pairs.reshape(-1, MOMENTS)
        met = np.flatnonzero(pairs[:, 0])
        growing = {"_blocks": self.blocks, "tallies": self.tallies, "met": met, "met_sums": pairs[met]}
        return self._of_fixed_size() | {"totals": self.totals} | growing

    def restore(self, saved: Mapping[str, Array]) -> None:
        self.tallies = saved["tallies"]
        self._blocks[: len(saved["_blocks"])] = saved["_blocks"]
        self.pairs.reshape(-1, MOMENTS)[saved["met"]] = saved["met_sums"]
        self.totals[...] = saved["totals"]
        for name, array in self._of_fixed_size().items():
            array[...] = saved[name]

    def _of_fixed_size(self) -> dict[str, Array]:
        return {
            "rounds": self.rounds,
            "block_rounds": self.block_rounds,
            "fit_rounds": self.fit.rounds,
            "fit_sums": self.fit.sums,
            "fit_products": self.fit.products,
        }


@kernel
def _add_rows(sums: Array, places: Array, rows: Array) -> None:
    """NumPy's `add.at` takes most of the time that a cluster's client has for a job."""
    for row in range(len(rows)):
        for column in range(rows.shape[1]):
            sums[places[row], column] += rows[row, column]
