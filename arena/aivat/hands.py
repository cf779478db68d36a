"""The luck in one hand of a seat whose policy is known.

Its real cards are mixed with others that it might have held, each weighted by how likely it would then have
played as it did. The hand's score starts from what a random deal is worth. Each decision adds what it
changed the worth by: as it was made for the opponent, and averaged over the policy for this seat. What is
left of the winnings came from the cards and from the policy's draws, and its expectation is zero.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from arena.aivat.deals import UNSEEN, Deals
from arena.aivat.policies import KnownPolicy, Unusable
from arena.aivat.values import OUTCOMES, Values
from arena.compiling.kernel import Array
from arena.games.stepping import SteppedTable
from arena.players.policies import drawn_index

_HOLDINGS, _DEALS = 160, 400
"""How many are imagined, where they can't all be."""


class HandLuck:
    """Plays a hand on a table that has just been dealt."""

    def __init__(
        self, deals: Deals, values: Values, table: SteppedTable, seat: int, rng: np.random.Generator
    ) -> None:
        self._deals, self._values, self._table, self._seat, self._rng = deals, values, table, seat, rng
        self._real = deals.blank()
        self._real[0, deals.own], self._real[0, deals.other] = table.record["holes"][[seat, 1 - seat]]

    def measure(self, policy: KnownPolicy, codes: Iterator[int], draws: Iterator[float]) -> float:
        """In chips. `codes` are the actions, and `draws` the seat's random numbers."""
        table, street = self._table, -1
        self._imagine(self._deals.blank(), np.ones(1), 0)
        score = self._mean_worth()
        self._rows, self._weights = self._possible_holdings()
        while not table.over:
            view: Any = table.view()
            if view.street != street:
                street = view.street
                self._see_board(view.board, street)
            score -= self._mean_worth()
            if view.seat == self._seat:
                score += self._choose(view, policy, next(codes), next(draws))
            else:
                table.act(next(codes))
                score += self._mean_worth()
        return self._real_worth() - score

    def _possible_holdings(self) -> tuple[Array, Array]:
        """The real one comes first. The others are drawn just as it was, so it is like any of them."""
        deals, holes = self._deals, self._real[:, : self._deals.other.stop].copy()
        holes[:, deals.own] = UNSEEN
        others = deals.completed(holes, _HOLDINGS - 1, self._rng)[0, :, deals.own]
        if deals.is_listed:
            others = others[(others != self._real[:, deals.own]).any(axis=1)]
        rows = self._real.repeat(1 + len(others), axis=0)
        rows[1:, deals.own] = others
        return rows, np.ones(len(rows))

    def _see_board(self, board: tuple[int, ...], street: int) -> None:
        deals = self._deals
        clashes = (self._rows[:, deals.own, None] == np.array(board, np.int64)).any(axis=(1, 2))
        kept = (self._weights > 0) & ~clashes
        rows = self._rows[kept]
        rows[:, deals.board][:, : len(board)] = board
        self._imagine(rows, self._weights[kept], street)

    def _imagine(self, rows: Array, weights: Array, street: int) -> None:
        """Finishes each row's deal in some ways, which serve for this street and the start of the next."""
        deals, self._rows, self._weights = self._deals, rows, weights
        ways = deals.completed(rows, _DEALS if street < deals.last_street else 1, self._rng)
        flat = ways.reshape(-1, rows.shape[1])
        outcomes = deals.outcomes(flat)
        streets = range(street, min(street + 1, deals.last_street) + 1)
        self._street = street
        self._cells = {each: deals.cells(flat, outcomes, each).reshape(len(rows), -1) for each in streets}

    def _choose(self, view: Any, policy: KnownPolicy, code: int, draw: float) -> float:
        """Plays the seat's action, and returns what its policy was expected to lead to."""
        chances = policy.chances(view, self._rows[:, self._deals.own])
        drawn = drawn_index(chances[0].tolist(), draw)
        if view._menu_action(drawn).code != code:
            raise Unusable("isn't how the bot played")
        shares, expected = self._weights[:, None] * chances / self._weights.sum(), 0.0
        for index in np.flatnonzero(shares.sum(axis=0)).tolist():
            following = self._table.copy()
            following.act(view._menu_action(index).code)
            expected += shares[:, index] @ self._worths(following)
        self._weights = shares[:, drawn]
        self._table.act(code)
        return expected

    def _mean_worth(self) -> float:
        return float(self._weights @ self._worths(self._table) / self._weights.sum())

    def _worths(self, table: SteppedTable) -> Array:
        """With each holding. Only the betting is read from the table, never its cards."""
        if table.over:
            return self._at_the_end(table)[self._cells[self._street]].mean(axis=1)
        view: Any = table.view()
        return self._values.of(view, self._seat)[self._cells[view.street]].mean(axis=1)

    def _at_the_end(self, table: SteppedTable) -> Array:
        betting = table.common
        if betting["players_in"] == 1:
            return np.full(len(OUTCOMES), float(table.won[self._seat]))
        return OUTCOMES * float(betting["paid"][:2].min())

    def _real_worth(self) -> float:
        deals, table = self._deals, self._table
        if table.common["players_in"] == 1:
            return table.won[self._seat]
        self._real[0, deals.board] = table.record["spot"]["board"]
        return float(deals.outcomes(self._real)[0] * table.common["paid"][:2].min())
