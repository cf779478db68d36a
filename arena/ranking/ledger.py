"""Adds up a tournament's sittings, in memory that doesn't grow with their number."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from arena.compiling.kernel import Array
from arena.dealer.layout import OUTCOME
from arena.dealer.sittings import add_outcomes
from arena.games.table import LUCK_TERMS
from arena.ranking.luck import LuckFit
from arena.ranking.schedules import Schedule
from arena.ratios import residual_squares

MAX_BLOCKS = 512
HANDS, RAW, SCORE = range(3)
"""A block's columns. The score is the winnings with any luck taken out."""


@dataclass(frozen=True)
class HeadToHead:
    """What each row won, a hand, at the tables that it shared with each column. NaN if there were none."""

    means: Array
    variances: Array
    meetings: Array
    hands: Array

    @classmethod
    def of(cls, sums: Array) -> "HeadToHead":
        """From a ledger's `pairs`."""
        meetings, hands, score, hands_squared, products, score_squared = np.moveaxis(sums, -1, 0)
        with np.errstate(divide="ignore", invalid="ignore"):
            squares = residual_squares(means := score / hands, score_squared, products, hands_squared)
            return cls(means, squares / hands**2 * meetings / (meetings - 1), meetings, hands)


class Ledger:
    """Only whole rounds count. They are kept in blocks, which double in length as they fill the ledger."""

    def __init__(self, schedule: Schedule, players: int) -> None:
        self._schedule = schedule
        self.rounds = np.zeros((), np.int64)
        self.block_rounds = np.ones((), np.int64)
        self._blocks = np.zeros((MAX_BLOCKS, players, 3))
        self.totals = np.zeros(players, OUTCOME)
        self.pairs = np.zeros((players, players, 6))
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
        add_outcomes(self.totals, lineups, outcomes)

        if not self.tallies.size:
            self.tallies = np.zeros((len(self.totals), tallies.shape[-1]))
        np.add.at(self.tallies, lineups, tallies)
        winnings = outcomes["record"]["winnings"].astype(float)
        measures_luck = outcomes["luck"].any()
        score = winnings - removed - (outcomes["luck"] @ self.fit.multiples() if measures_luck else 0)
        values = np.concatenate(
            [np.stack([outcomes["hands"], winnings, score], axis=-1), outcomes["luck"]], axis=-1
        )
        by_round = np.zeros((len(lineups) // self._schedule.sittings, len(self.totals), 3 + LUCK_TERMS))
        places = np.arange(len(lineups))[:, None] // self._schedule.sittings, lineups
        np.add.at(by_round, places, values)
        if measures_luck:
            np.subtract.at(to_explain := by_round[..., RAW].copy(), places, removed)
            self.fit.learn(by_round[..., 3:], to_explain)
        self._add_rounds(by_round[..., :3])
        if self._schedule.seats > 1:
            self._add_meetings(lineups, values)
        return True

    def _add_rounds(self, values: Array) -> None:
        while self.rounds + len(values) > MAX_BLOCKS * self.block_rounds:
            self._blocks[: MAX_BLOCKS // 2] = self._blocks[::2] + self._blocks[1::2]
            self._blocks[MAX_BLOCKS // 2 :] = 0
            self.block_rounds *= 2
        np.add.at(self._blocks, (self.rounds + np.arange(len(values))) // self.block_rounds, values)
        self.rounds += len(values)

    def _add_meetings(self, lineups: Array, values: Array) -> None:
        seats = self._schedule.seats
        tables = lineups[::seats]
        # For each table, rotation and seat, whether each of the table's players sat there.
        sat = lineups.reshape(-1, seats * seats)[:, None, :] == tables[:, :, None]
        sums = sat @ values.reshape(len(tables), seats * seats, -1)
        hands, score = sums[..., HANDS], sums[..., SCORE]
        moments = np.stack([np.ones_like(hands), hands, score, hands**2, hands * score, score**2], axis=-1)
        same = tables[:, :, None] == tables[:, None, :]
        first_copy = same.argmax(axis=2) == np.arange(seats)
        table, own, other = np.nonzero(~same & first_copy[:, :, None] & first_copy[:, None, :])
        np.add.at(self.pairs, (tables[table, own], tables[table, other]), moments[table, own])

    def state(self) -> dict[str, Array]:
        """The keys are part of the stored format."""
        return {
            "rounds": self.rounds,
            "block_rounds": self.block_rounds,
            "_blocks": self._blocks,
            "totals": self.totals,
            "pairs": self.pairs,
            "tallies": self.tallies,
            "fit_rounds": self.fit.rounds,
            "fit_sums": self.fit.sums,
            "fit_products": self.fit.products,
        }

    def restore(self, saved: Mapping[str, Array]) -> None:
        self.tallies = saved["tallies"]
        for name, array in self.state().items():
            array[...] = saved[name]
