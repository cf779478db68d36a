"""What a Leduc bot is shown."""

from collections.abc import Hashable, Sequence
from typing import Any

from arena.cards.notation import Card, spell
from arena.compiling.record_views import stored
from arena.games.actions import CLOSED, Action
from arena.games.betting.features import put_betting
from arena.games.betting.views import BettingOpening, BettingResult, BettingView
from arena.games.features import put_one_of
from arena.games.leduc.layout import VIEW

JACK, _RANKS = 11, 3


class LeducView(BettingView, layout=VIEW):
    """A decision in Leduc hold'em. Street 0 comes before the board's one card, and street 1 after it."""

    __slots__ = ()
    board: Sequence[Card] = stored(item=Card, length="board_count")
    """The shared cards so far."""
    quality: float = stored()
    """The chance, 0 to 100, of beating a random card at a showdown. A tie counts half."""
    percentile: float = stored()
    """The share, 0 to 100, of cards with a lower quality on this board. Equals count half."""

    _MENU = ("fold", "call", "raise")

    def _menu_action(self, index: int) -> Action:
        return CLOSED if index == 0 and self.to_call == 0 else self._betting_action(index)

    @classmethod
    def _sized_menu(cls, bet_sizes: Sequence[float]) -> tuple[str, ...]:
        return cls._MENU

    def _put_features(self, features: Any) -> None:
        put_betting(self, features)
        last = JACK + _RANKS - 1
        put_one_of(features, "holds rank {}", JACK, last, self.cards[0].rank)
        put_one_of(features, "board rank {}", JACK, last, self.board[0].rank if len(self.board) else 0)

    def _key(self) -> Hashable:
        return self.cards, self.board, tuple(move.action for move in self.actions)

    def _bucket(self, steps: int, detail: int) -> int:
        """There are so few hands that each is its own bucket."""
        shared = self.board[0].rank - JACK if len(self.board) else 0
        return shared * _RANKS + self.cards[0].rank - JACK

    def _bucket_count(self, steps: int, detail: int) -> int:
        return _RANKS * _RANKS

    def _cards_seen(self) -> int:
        return len(self.cards) + len(self.board)

    def _situation(self) -> str:
        return f"Round 2, with {spell(self.board)} on the board" if self.board else "Round 1"


class LeducOpening(BettingOpening, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()


class LeducResult(BettingResult, layout=VIEW):
    """A finished hand."""

    __slots__ = ()
    board: Sequence[Card] = stored(item=Card, length="board_count")
    """The shared cards so far."""

    def __str__(self) -> str:
        return (f"The board is {spell(self.board)}. " if self.board else "") + super().__str__()
