"""Boards with every holding on each, and what the end of a hand pays against a range."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import combinations

import numpy as np

from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Array, inlined, threaded
from arena.games.ruleset import Ruleset
from arena.games.shared_cards import SharedCards

_SMALL_PACK = 8


def suits_ranges(ruleset: Ruleset) -> bool:
    return ruleset.game.shared_cards is not None and ruleset.seats == 2


def is_small(cards: SharedCards) -> bool:
    """Whether every board can be listed."""
    return len(cards.pack) <= _SMALL_PACK


class Boards:
    """Rows of equally many cards. An array of chances or values has a cell for each board and holding."""

    def __init__(self, cards: SharedCards, rows: Array, chance: float = 1) -> None:
        """`chance` is that of each board, once both holdings and the first board are known."""
        self.cards, self.rows, self.chance = cards, rows, chance
        self.holdings = _every_holding(tuple(cards.pack), cards.hole_cards)
        self.is_possible = (_masks(rows)[:, None] & _masks(self.holdings) == 0).ravel()
        self.size = len(self.is_possible)
        self.is_complete = rows.shape[1] == cards.board_sizes[-1]

    @classmethod
    def of(cls, cards: SharedCards, board: list[int]) -> "Boards":
        return cls(cards, np.array([board], np.int64))

    def following(self, apart: bool) -> list["Boards"]:
        """One board with each next card: all together, or else each by itself."""
        (board,) = self.rows.tolist()
        rows = np.array([[*board, card] for card in self.cards.pack if card not in board], np.int64)
        chance = self.chance / self.next_cards
        return [Boards(self.cards, part, chance) for part in np.split(rows, len(rows) if apart else 1)]

    @property
    def next_cards(self) -> int:
        """How many can come, once both holdings are known."""
        return len(self.cards.pack) - self.rows.shape[1] - 2 * self.cards.hole_cards

    def place_of(self, holding: Sequence[int]) -> int:
        return int((self.holdings == sorted(holding)).all(axis=1).argmax())

    def qualities(self, cells: Array, street: int) -> Array:
        board, holding = np.divmod(cells, len(self.holdings))
        return self.cards.qualities(
            self.holdings[holding], self.rows[board, : self.cards.board_sizes[street]]
        )

    def opposed(self, chances: Array) -> Array:
        """For each cell, the sum of the other seat's chances on holdings that share no card with it."""
        values = np.zeros(self.size)
        _fill_opposed(self.holdings, self.is_possible, chances, np.zeros(DECK_SIZE + 1), values)
        return values

    def paid(self, chances: Array, payoffs: Array) -> Array:
        """As `opposed`, with each chance times the payoff for a worse, an equal or a better hand."""
        values = payoffs[0] * self.opposed(chances)
        if payoffs[0] != payoffs[2]:
            steps, sums = np.diff(payoffs), np.zeros(DECK_SIZE + 1)
            _add_showdowns(self.holdings, *self._ranking, chances, steps, sums, values)
        return values

    @cached_property
    def _ranking(self) -> tuple[Array, Array]:
        """Each board's possible holdings from the worst to the best, and their values."""
        board, holding = np.divmod(np.flatnonzero(self.is_possible), len(self.holdings))
        values = self.cards.values(self.holdings[holding], self.rows[board]).reshape(len(self.rows), -1)
        order = values.argsort(axis=1)
        ranked = np.take_along_axis(holding.reshape(values.shape), order, 1)
        return ranked, np.take_along_axis(values, order, 1)


@cache
def _every_holding(pack: tuple[int, ...], size: int) -> Array:
    return np.array(list(combinations(sorted(pack), size)), np.int64)


def _masks(rows: Array) -> Array:
    return (1 << rows).sum(axis=1)


@inlined
def _count(sums: Array, holding: Array, chance: float) -> None:
    """`sums` has a running sum for each card, and last of all the total."""
    sums[-1] += chance
    for card in holding:
        sums[card] += chance


@inlined
def _apart_from(sums: Array, holding: Array, own_chance: float) -> float:
    """The holding itself is in the sums of both its cards, but is to be taken out only once."""
    total = sums[-1] + (len(holding) - 1) * own_chance
    for card in holding:
        total -= sums[card]
    return total


@threaded
def _fill_opposed(holdings: Array, is_possible: Array, chances: Array, sums: Array, values: Array) -> None:
    for first in range(0, len(values), len(holdings)):
        sums[:] = 0
        for holding in range(len(holdings)):
            if chances[first + holding]:
                _count(sums, holdings[holding], chances[first + holding])
        for holding in range(len(holdings)):
            if is_possible[first + holding]:
                values[first + holding] = _apart_from(sums, holdings[holding], chances[first + holding])


@threaded
def _add_showdowns(
    holdings: Array, ranked: Array, ranks: Array, chances: Array, steps: Array, sums: Array, values: Array
) -> None:
    """`steps` are what a tie pays more than a loss, and a win more than a tie."""
    for board in range(len(ranked)):
        sums[:] = 0
        first, start = board * len(holdings), 0
        while start < ranked.shape[1]:
            end = start
            while end < ranked.shape[1] and ranks[board, end] == ranks[board, start]:
                holding = ranked[board, end]
                values[first + holding] += steps[1] * _apart_from(sums, holdings[holding], 0.0)
                end += 1
            for holding in ranked[board, start:end]:
                _count(sums, holdings[holding], chances[first + holding])
            for holding in ranked[board, start:end]:
                not_better = _apart_from(sums, holdings[holding], chances[first + holding])
                values[first + holding] += steps[0] * not_better
            start = end
