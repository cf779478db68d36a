"""Imagined deals: rows of one seat's cards, the other's, and the board."""

from itertools import permutations

import numpy as np

from arena.cards.streams import uniform
from arena.compiling.kernel import Array, kernel
from arena.games.shared_cards import SharedCards

UNSEEN = -1
_QUALITY_STEPS = np.array([20, 32, 42, 52, 62, 72, 81, 88, 94, 98])
STEPS = len(_QUALITY_STEPS) + 1
CELLS = STEPS, STEPS, 3
"""A deal's cell has the two seats' steps of quality, and whether the first loses, ties or wins a showdown."""
_SMALL_PACK = 8


class Deals:
    """In a small pack every deal is listed, and otherwise they are sampled."""

    def __init__(self, cards: SharedCards) -> None:
        self._cards, self._pack = cards, np.array(cards.pack, np.int64)
        self.is_listed = len(cards.pack) <= _SMALL_PACK
        self.own, self.other = slice(cards.hole_cards), slice(cards.hole_cards, 2 * cards.hole_cards)
        self.board = slice(self.other.stop, self.other.stop + cards.board_sizes[-1])
        self.last_street = len(cards.board_sizes) - 1

    def blank(self, count: int = 1) -> Array:
        return np.full((count, self.board.stop), UNSEEN)

    def completed(self, rows: Array, wanted: int, rng: np.random.Generator) -> Array:
        """By row: equally many ways to deal its unseen cards, and about `wanted` in all."""
        if self.is_listed:
            return np.array([self._every_way(row) for row in rows.tolist()])
        ways = rows.repeat(-(-wanted // len(rows)), axis=0)
        return self.dealt_at_random(ways, rng).reshape(len(rows), -1, rows.shape[1])

    def dealt_at_random(self, rows: Array, rng: np.random.Generator) -> Array:
        _deal_unseen(rows, self._pack, int(rng.integers(2**63)))
        return rows

    def outcomes(self, rows: Array) -> Array:
        """For the first seat at a showdown: -1, 0 or 1."""
        own, other = (
            self._cards.values(rows[:, seat], rows[:, self.board]) for seat in (self.own, self.other)
        )
        return np.sign(own - other)

    def cells(self, rows: Array, outcomes: Array, street: int) -> Array:
        board = rows[:, self.board][:, : self._cards.board_sizes[street]]
        own, other = (
            _QUALITY_STEPS.searchsorted(self._cards.qualities(rows[:, seat], board))
            for seat in (self.own, self.other)
        )
        return np.ravel_multi_index((own, other, outcomes + 1), CELLS)

    def _every_way(self, row: list[int]) -> list[list[int]]:
        left = [card for card in self._pack.tolist() if card not in row]
        ways = map(iter, permutations(left, row.count(UNSEEN)))
        return [[next(way) if card == UNSEEN else card for card in row] for way in ways]


@kernel
def _deal_unseen(rows: Array, pack: Array, stream: int) -> None:
    draws = 0
    for row in rows:
        taken = 0
        for card in row:
            taken |= 0 if card == UNSEEN else 1 << card
        for place in range(len(row)):
            while row[place] == UNSEEN:
                draws += 1
                card = pack[int(uniform(stream, draws) * len(pack))]
                if not taken >> card & 1:
                    row[place] = card
                    taken |= 1 << card
