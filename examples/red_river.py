"""Try it with: arena tournament --game examples/red_river.py"""

from collections.abc import Sequence

from arena.games.toolkit import Card, Twist

DIAMONDS, HEARTS = 1, 2


class RedRiver(Twist):
    """Hold'em in which the board is dealt on after the river, with a round of betting for each card,
    until a black card comes."""

    extends = "holdem"
    name = "red-river"

    def board_goes_on(self, board: Sequence[Card], last: Card) -> bool:
        return last.suit in (DIAMONDS, HEARTS)


GAME = RedRiver()
