"""What bots that adapt win in each stretch of a sitting, and whether they win more late than early."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from arena.compiling.kernel import Array
from arena.dealer.stretches import STRETCHES, stretch_ends
from arena.ranking.intervals import clear_of_zero, interval, margin, unseen_error
from arena.runs.storage.database import Row

_EARLY, _LATE = slice(0, 3), slice(7, STRETCHES)
"""The first tenth of a sitting, and its second half."""
_WON, _HANDS = range(2)


class LearningCurves:
    """Each round is one sample. The sums of their products give the variance of any figure over stretches."""

    def __init__(self, players: Sequence[int], sittings_a_round: int) -> None:
        self.players, self._sittings_a_round = list(players), sittings_a_round
        self._rounds = np.zeros((), np.int64)
        self._sums = np.zeros((len(players), 2, STRETCHES))
        self._products = np.zeros((len(players), 2 * STRETCHES, 2 * STRETCHES))
        self._waiting: list[Array] = []

    def add(self, lineups: Array, by_stretch: Array) -> None:
        """Takes the next job's sittings. Only whole rounds count."""
        sat = (lineups[:, None, :] == np.array(self.players)[:, None]).astype(float)
        won = sat @ by_stretch["won"][:, : lineups.shape[1]]
        hands = sat.sum(axis=2)[..., None] * by_stretch["hands"][:, None]
        self._waiting.append(np.concatenate([won, hands], axis=2))
        if sum(map(len, self._waiting)) % self._sittings_a_round:
            return
        sittings, self._waiting = np.concatenate(self._waiting), []
        rounds = sittings.reshape(-1, self._sittings_a_round, *sittings.shape[1:]).sum(axis=1)
        self._rounds += len(rounds)
        self._sums += rounds.sum(axis=0).reshape(self._sums.shape)
        self._products += np.einsum("rpi,rpj->pij", rounds, rounds)

    def state(self) -> dict[str, Array]:
        players = np.array(self.players)
        return {"players": players, "rounds": self._rounds, "sums": self._sums, "products": self._products}

    def restore(self, saved: Mapping[str, Array]) -> None:
        """A run that was stored without them has them only for the rounds that it goes on to play."""
        if saved and saved["players"].tolist() == self.players:
            self._rounds, self._sums, self._products = saved["rounds"], saved["sums"], saved["products"]

    def tables(
        self, names: Sequence[str], hands: int, at_risk: float, scale: float, alpha: float
    ) -> tuple[list[Row], list[Row]]:
        """A row for each bot and stretch, and one for each bot's change. `hands` is the sittings' length."""
        ends = stretch_ends(hands).tolist()
        curves: list[Row] = []
        changes: list[Row] = []
        gains = []

        def figure(estimate: tuple[float, float], prefix: str = "") -> Row:
            mean, variance = estimate
            return interval(mean, margin(np.array(variance), int(self._rounds), alpha), scale, prefix)

        for place, player in enumerate(self.players):
            played, estimate = self._sums[place, _HANDS], partial(self._estimate, place, at_risk=at_risk)
            for stretch in np.flatnonzero(played).tolist():
                span = {"first_hand": ends[stretch - 1] + 1 if stretch else 1, "last_hand": ends[stretch]}
                own = figure(estimate([(1, slice(stretch, stretch + 1))]))
                curves.append({"name": names[player]} | span | own)
            if played[_LATE].any():
                gain = estimate([(1, _LATE), (-1, _EARLY)])
                parts = figure(estimate([(1, _EARLY)]), "early_") | figure(estimate([(1, _LATE)]), "late_")
                changes.append({"name": names[player], "sitting_hands": hands} | parts | figure(gain))
                gains.append(gain)
        means, variances = np.reshape(gains, (-1, 2)).T
        clear = clear_of_zero(means, variances, int(self._rounds), alpha)
        for row, is_clear in zip(changes, clear, strict=True):
            row["verdict"] = "unclear" if not is_clear else "better" if row["mean"] > 0 else "worse"
        return curves, changes

    def _estimate(self, place: int, weighed: list[tuple[int, slice]], at_risk: float) -> tuple[float, float]:
        """The mean and the variance of a signed sum of winnings a hand, each over some stretches."""
        total, unseen, slopes, rounds = 0.0, 0.0, np.zeros((2, STRETCHES)), int(self._rounds)
        for sign, stretches in weighed:
            won, hands = self._sums[place, :, stretches].sum(axis=1)
            total += sign * won / hands
            slopes[_WON, stretches], slopes[_HANDS, stretches] = sign / hands, -sign * won / hands**2
            unseen += unseen_error(at_risk, hands)
        squares = max(slopes.ravel() @ self._products[place] @ slopes.ravel(), 0)
        return total, (squares * rounds / (rounds - 1) + unseen**2 if rounds > 1 else np.nan)
