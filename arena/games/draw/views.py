"""What a five-card draw bot is shown."""

from collections.abc import Hashable, Sequence
from typing import Any

from arena.cards.notation import DECK_SIZE, JOKERS, Card, spell
from arena.cards.poker import CLASS_SHIFT, CLASSES, describe_value
from arena.compiling.record_views import stored
from arena.games.actions import CLOSED, KIND_BITS, Action
from arena.games.betting.discards import discarding_cards
from arena.games.betting.features import put_betting
from arena.games.betting.views import (
    EXCHANGING,
    FACINGS,
    BettingOpening,
    BettingResult,
    BettingView,
    Move,
    moves_in_words,
)
from arena.games.buckets import add_to_hash, strength_step
from arena.games.draw.exchange import MAX_DISCARDS, PROSPECTS
from arena.games.draw.layout import NOT_DRAWN, VIEW
from arena.games.draw.wording import EXCHANGES, drawing, read_exchange
from arena.games.features import put, put_cards

_BETS = len(BettingView._MENU)
"""The exchanges follow this many entries in the menu."""
_EXCHANGE_CODES = tuple(action.code for action in EXCHANGES.values())


class _DrawHand(BettingOpening):
    """What a decision and a result both show."""

    __slots__ = ()
    drawn: Sequence[int] = stored(length="seats")
    """How many cards each seat took in the exchange; -1 if it hasn't drawn. Exchanges aren't in `actions`."""
    discards: Sequence[Card] = stored(item=Card, length="discard_count")
    """The cards that one has thrown away."""
    _wild: int = stored("wild")
    _first_round: bool = stored("first_round")

    def is_wild(self, card: Card) -> bool:
        """Whether a card is wild at this table."""
        return self._wild >> card & 1 == 1

    def _story_with(self, moves: Sequence[Move], button: int) -> str:
        order = [(button + step) % self.seats for step in range(1, self.seats + 1)]
        draws = [
            f"seat {seat} {drawing(self.drawn[seat])}" for seat in order if self.drawn[seat] != NOT_DRAWN
        ]
        early = [move for move in moves if move.street == 0 and self._first_round]
        before, after = (
            [f"seat {move.seat} {words}" for move, words in moves_in_words(each)]
            for each in (early, moves[len(early) :])
        )
        stages = {"before the exchange": before, "in the exchange": draws, "after the exchange": after}
        return (
            "; ".join(f"{stage}, {', '.join(told)}" for stage, told in stages.items() if told) or "no actions"
        )


class DrawView(_DrawHand, BettingView, layout=VIEW):
    """A decision in five-card draw. One's cards run from the lowest to the highest, with jokers last."""

    __slots__ = ()
    quality: float = stored()
    """The chance, 0 to 100, of beating one random hand that makes the usual exchange. A tie counts half.
    Until one has drawn, it supposes that one makes the usual exchange too."""
    percentile: float = stored()
    """The hand's place, 0 to 100: among dealt hands by quality, then among hands after the usual exchange."""
    usual_discards: Sequence[Card] = stored(item=Card, length="usual_count")
    """What Bell's rules would throw away, lowest first. It is empty once one has drawn."""
    _value: int = stored("value")
    _prospect: int = stored("prospect")
    _exchanging: bool = stored("exchanging")

    @property
    def decision(self) -> str:
        """'bet' or 'exchange'."""
        return "exchange" if self._exchanging else "bet"

    @property
    def exchanged(self) -> bool:
        """Whether one has drawn."""
        return self.drawn[self.seat] != NOT_DRAWN

    @property
    def hand_class(self) -> str:
        """From 'high card', 'pair' and 'two pairs' up to 'five of a kind'."""
        return CLASSES[self._value >> CLASS_SHIFT]

    @property
    def prospect(self) -> str:
        """What a hand without a pair can draw to: 'four-flush', 'open straight', 'inside straight' or ''."""
        return PROSPECTS[self._prospect]

    def discard(self, cards: Sequence[Card]) -> Action:
        """The action that exchanges up to three of one's cards. With none, it stands pat, as CALL does."""
        action = discarding_cards(cards, self.cards)
        if len(cards) > MAX_DISCARDS:
            raise ValueError("at most three cards may be discarded")
        return action

    _MENU = (*BettingView._MENU, *EXCHANGES)

    def _menu_action(self, index: int) -> Action:
        if self._exchanging:
            return Action(_EXCHANGE_CODES[index - _BETS]) if index >= _BETS else CLOSED
        return self._betting_action(index)

    def _put_features(self, features: Any) -> None:
        put_betting(self, features)
        put(features, "exchanging", self._exchanging)
        for step in range(self.seats):
            drawn = self.drawn[(self.seat + step) % self.seats]
            put(features, "seat +{} has drawn", drawn != NOT_DRAWN, step)
            put(features, "seat +{} cards drawn", max(drawn, 0) / MAX_DISCARDS, step)
        for place, card in enumerate(self.cards):
            is_usually_thrown = False
            for thrown in self.usual_discards:
                is_usually_thrown |= thrown == card
            put(features, "card {} is usually thrown", is_usually_thrown, place + 1)
        put_cards(features, "holds", self.cards, DECK_SIZE + len(JOKERS))

    def _key(self) -> Hashable:
        return super()._key(), self.discards, self._from_button(self.drawn)

    def _bucket(self, steps: int, detail: int) -> int:
        """In the exchange, it also tells which of one's cards the usual exchange would throw."""
        thrown = self.discard(self.usual_discards).code >> KIND_BITS if self._exchanging else 0
        return thrown * steps + strength_step(self.quality, steps, detail)

    def _history(self) -> int:
        history = self._betting_history()
        for step in range(1, self.seats + 1):
            history = add_to_hash(history, self.drawn[(self.button + step) % self.seats] - NOT_DRAWN)
        return history

    def _spot(self) -> int:
        return self.exchanged * len(FACINGS) + (EXCHANGING if self._exchanging else self._facing())

    @classmethod
    def _street_in_words(cls, street: int) -> str:
        return "after drawing" if street else "before drawing"

    def _read(self, words: str) -> Action | None:
        return read_exchange(words, self.cards) if self._exchanging else super()._read(words)

    def _story(self) -> str:
        return self._story_with(self.actions, self.button)

    def _situation(self) -> str:
        stage = (
            "The exchange" if self._exchanging else f"{'After' if self.exchanged else 'Before'} the exchange"
        )
        wild = [card for card in range(DECK_SIZE + len(JOKERS)) if self._wild >> card & 1]
        return stage + (f", with {spell(wild)} wild" if wild else "")

    def __str__(self) -> str:
        text = f"{super().__str__()} The hand is {describe_value(self._value)}."
        if not self._exchanging:
            return text
        numbered = ", ".join(f"{place} is {card!r}" for place, card in enumerate(self.cards, 1))
        return f"{text} Stand pat, or discard up to three cards by name or number: {numbered}."


class DrawOpening(BettingOpening, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()


class DrawResult(_DrawHand, BettingResult, layout=VIEW):
    """A finished hand."""

    __slots__ = ()

    def _story(self) -> str:
        return self._story_with(self.actions, self.button)
