"""What a hold'em bot is shown."""

from collections.abc import Hashable, Sequence
from typing import Any

from arena.cards.notation import Card, spell
from arena.cards.poker import CLASS_SHIFT, CLASSES, poker_value
from arena.compiling.record_views import stored
from arena.games.actions import Action
from arena.games.betting.discards import discarding_cards
from arena.games.betting.features import put_betting
from arena.games.betting.views import BettingOpening, BettingResult, BettingView
from arena.games.buckets import EVEN, FINE, RUNOUT, strength_step
from arena.games.features import put, put_cards
from arena.games.holdem.buckets import bucket_count, hand_kind, starting_hand
from arena.games.holdem.draws import has_flush_draw, straight_ranks
from arena.games.holdem.layout import BOARD_SIZES, STREETS, VIEW, street_name
from arena.games.holdem.quality import holdem_percentile, quality_in_class
from arena.games.holdem.runouts import runout_bucket, runout_counts

_CLASSES_WITHOUT_WILD_CARDS = CLASSES.index("royal flush") + 1


def _street_name(street: int) -> str:
    return f"on the {street_name(street)}" if street else "before the flop"


class HoldemView(BettingView, layout=VIEW):
    """A decision in hold'em. Streets 0 to 3 are before the flop, the flop, the turn and the river."""

    __slots__ = ()
    board: Sequence[Card] = stored(item=Card, length="board_count")
    """The shared cards so far."""
    _holding: int = stored("holding")
    _board: int = stored("board_mask")
    _board_count: int = stored("board_count")
    _board_class: int = stored("board_class")

    @property
    def quality(self) -> float:
        """The chance, 0 to 100, of beating one random hand once the board is complete. A tie is half."""
        return quality_in_class(self._holding, self._board_count, self._board_class)

    @property
    def percentile(self) -> float:
        """The share, 0 to 100, of holdings with a lower quality on this board. Equals count half."""
        return holdem_percentile(self._holding, self._board)

    @property
    def hand_class(self) -> str:
        """Of the best five cards so far, from 'high card', 'pair' and 'two pairs' up to 'royal flush'."""
        return CLASSES[self._class_made]

    @property
    def _class_made(self) -> int:
        return poker_value(self._holding | self._board) >> CLASS_SHIFT

    @property
    def flush_draw(self) -> bool:
        """Whether one more card could make a flush that uses one's own cards."""
        return has_flush_draw(self._holding, self._board) and len(self.board) < BOARD_SIZES[-1]

    @property
    def straight_draws(self) -> int:
        """How many ranks would make a straight with one's own cards: 1 for a gutshot, 2 if open-ended."""
        return straight_ranks(self._holding, self._board) * (len(self.board) < BOARD_SIZES[-1])

    @property
    def decision(self) -> str:
        """'bet'; or under house rules 'discard', or the name of a twist's sealed choice."""
        return "bet"

    @property
    def discards(self) -> Sequence[Card]:
        """Under house rules, the cards that one has thrown away or lost."""
        return self.cards[:0]

    @property
    def usual_discards(self) -> Sequence[Card]:
        """At a discard, the one card that CALL would throw away."""
        return self.cards[:0]

    def discard(self, cards: Sequence[Card]) -> Action:
        """At a discard, the action that throws away one of one's cards: `view.discard([card])`."""
        if len(cards) != 1:
            raise ValueError("discard takes a list of one card")
        return discarding_cards(cards, self.cards)

    _UNOBSERVED = ("flush_draw", "straight_draws")

    def _put_features(self, features: Any) -> None:
        put_betting(self, features)
        made = self._class_made
        for number in range(_CLASSES_WITHOUT_WILD_CARDS):
            put(features, "has {}", number == made, CLASSES[number])
        put(features, "flush draw", self.flush_draw)
        put(features, "straight draws", min(self.straight_draws, 2) / 2)
        put_cards(features, "holds", self.cards)
        put_cards(features, "board", self.board)

    def _key(self) -> Hashable:
        board = self.board
        return super()._key(), (*sorted(board[:3]), *board[3:])

    _GRID = "AKQJT98765432"

    def _bucket(self, steps: int, detail: int) -> int:
        board = self.board
        if detail != EVEN and len(board) == 0:
            return starting_hand(self.cards[0], self.cards[1])
        if detail == RUNOUT:
            return runout_bucket(self._holding, self._board, board[-2], board[-1], self.quality, steps)
        kind = hand_kind(self._holding, self._board, board[-1], detail) if detail >= FINE else 0
        return kind * steps + strength_step(self.quality, steps, detail)

    def _bucket_count(self, steps: int, detail: int) -> int:
        if detail == RUNOUT:
            return runout_counts(len(self.board), steps)[-1]
        return bucket_count(len(self.board), steps, detail)

    def _cards_seen(self) -> int:
        return len(self.cards) + len(self.board)

    @classmethod
    def _street_in_words(cls, street: int) -> str:
        return _street_name(street)

    def _round_name(self, street: int) -> str:
        return _street_name(street)

    def _situation(self) -> str:
        return f"{STREETS[self.street].capitalize()} {spell(self.board)}".strip()


class HoldemOpening(BettingOpening, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()


class HoldemResult(BettingResult, layout=VIEW):
    """A finished hand."""

    __slots__ = ()
    board: Sequence[Card] = stored(item=Card, length="board_count")
    """The shared cards so far."""

    def _round_name(self, street: int) -> str:
        return _street_name(street)

    def __str__(self) -> str:
        return (f"The board is {spell(self.board)}. " if self.board else "") + super().__str__()
