"""What a pontoon bot is shown."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from arena.cards.notation import Card, parse_cards, spell
from arena.compiling.record_views import stored
from arena.errors import ArenaError
from arena.games.actions import CLOSED, Action
from arena.games.banking.actions import DOUBLE, HIT, SPLIT, STAND, bet
from arena.games.banking.limits import BET_MENU, read_bet
from arena.games.banking.totals import POINTS_BY_CARD
from arena.games.features import put, put_cards, put_one_of, scaled
from arena.games.pontoon.actions import THROW_REST, throw_in
from arena.games.pontoon.layout import BETTING, DECISIONS, MOST_HANDS, PLAYING, THROWING, VIEW
from arena.games.views import Decision, Result, Seated

_PLAYS = (HIT, STAND, DOUBLE, SPLIT)
_THROWS = ("throw rest", "throw ace", *(f"throw {value}" for value in range(2, 11)))
"""By the card's points."""


class PontoonOpening(Seated, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()
    min_bet: int = stored()
    """The least bet."""
    max_bet: int = stored()
    """The largest bet."""


class _Round(PontoonOpening):
    """What a decision and a result both show."""

    __slots__ = ()
    dealer: int = stored()
    """The seat that deals this round."""
    cards: Sequence[Card] = stored(item=Card, length="card_count")
    """The hand being played; when throwing in, the cards still held; in a result, all one's own."""
    bets: Sequence[int] = stored(length="seats")
    """What each seat has staked, doubles and splits included."""
    card_counts: Sequence[int] = stored(length="seats")
    """How many cards each seat holds."""
    live_hands: Sequence[int] = stored(length="seats")
    """How many of each seat's hands the dealer has yet to beat: those not declared bust or natural."""
    naturals: Sequence[bool] = stored(item=bool, length="seats")
    """Whether each seat has declared a natural."""

    @property
    def banking(self) -> bool:
        """Whether one is the dealer."""
        return self.seat == self.dealer


class PontoonView(_Round, Decision, layout=VIEW):
    """A bet, a play, or the next card to throw in."""

    __slots__ = ()
    total: int = stored()
    """With an ace as 11 where that doesn't bust the hand."""
    soft: bool = stored()
    """Whether an ace counts 11 in the total."""
    can_hit: bool = stored()
    """False in a play only if the deck has run out."""
    can_double: bool = stored()
    """Whether `DOUBLE` is allowed."""
    can_split: bool = stored()
    """Whether `SPLIT` is allowed."""
    thrown: int = stored("thrown_count")
    """How many cards one has thrown in so far."""
    _asked: int = stored("asked")
    _playing: int = stored("playing")
    _sizes: Sequence[int] = stored("sizes")
    _standings: Sequence[int] = stored("standings")
    _own_hands: Sequence[int] = stored("own_hands")

    @property
    def decision(self) -> str:
        """'bet', 'play' or 'throw'."""
        return DECISIONS[self._asked]

    _MENU = ("hit", "stand", "double", "split", *BET_MENU, *_THROWS)
    _SYNONYMS: ClassVar[Mapping[str, str]] = {
        "twist": "hit",
        "draw": "hit",
        "stick": "stand",
        "stay": "stand",
        **dict.fromkeys(["rest", "the rest", "throw the rest"], "throw rest"),
        **dict.fromkeys(["ace", "the ace"], "throw ace"),
        "ten": "throw 10",
    }

    def _menu_action(self, index: int) -> Action:
        if self._asked == BETTING:
            place = index - len(_PLAYS)
            return bet((self.min_bet, self.max_bet)[place]) if 0 <= place < len(BET_MENU) else CLOSED
        if self._asked == THROWING:
            return self._throw_of(index - len(_PLAYS) - len(BET_MENU))
        allowed = (self.can_hit, True, self.can_double, self.can_split)
        return _PLAYS[index] if index < len(_PLAYS) and allowed[index] else CLOSED

    def _throw_of(self, worth: int) -> Action:
        """Throws the highest card with these points, or with 0 the rest."""
        action = THROW_REST if worth == 0 else CLOSED
        for card in self.cards:
            if POINTS_BY_CARD[int(card)] == worth:
                action = throw_in(card)
        return action

    def _put_features(self, features: Any) -> None:
        for decision in range(len(DECISIONS)):
            put(features, "decision: {}", decision == self._asked, DECISIONS[decision])
        put(features, "banking", self.banking)
        put_one_of(features, "total {}", 2, 21, self.total)
        put(features, "soft", self.soft)
        for step in range(self.seats):
            seat = (self.seat + step) % self.seats
            put(features, "seat +{} stake", scaled(self.bets[seat], self.max_bet), step)
            put(features, "seat +{} cards", scaled(self.card_counts[seat], 2), step)
            put(features, "seat +{} live hands", self.live_hands[seat] / MOST_HANDS, step)
        put_cards(features, "holds", self.cards)

    def _key(self) -> Hashable:
        def from_dealer(values: Sequence[int], each: int = 1) -> tuple[int, ...]:
            return (*values[each * self.dealer : each * self.seats], *values[: each * self.dealer])

        hands = from_dealer(self._sizes, MOST_HANDS), from_dealer(self._standings, MOST_HANDS)
        table = from_dealer(self.bets), from_dealer(self.naturals), hands
        own = self._own_hands, self._playing if self._asked == PLAYING else self.cards
        return (self.seat - self.dealer) % self.seats, self._asked, own, table

    def _read(self, words: str) -> Action | None:
        if self._asked == BETTING:
            return read_bet(words, self.min_bet, self.max_bet)
        if (action := super()._read(words)) or self._asked == PLAYING:
            return action
        try:
            (card,) = parse_cards(words.removeprefix("throw ").removeprefix("in ").replace(" ", ""))
        except (ArenaError, ValueError):
            return None
        return throw_in(card) if card in self.cards else None

    def __str__(self) -> str:
        who = f"Round {self.hand + 1}. Seat {self.seat} " + (
            "deals" if self.banking else f"plays against seat {self.dealer}"
        )
        if self._asked == BETTING:
            return f"{who}, and bets from {self.min_bet:,} to {self.max_bet:,}."
        if self._asked == THROWING:
            return f"{who}, and has {spell(self.cards)} left to throw in. May throw one of them, or the rest."
        players = "; ".join(self._about(seat) for seat in range(self.seats) if seat != self.dealer)
        total = f"soft {self.total}" if self.soft else self.total
        return (
            f"{who}, with {spell(self.cards)}: {total}. {players.capitalize()}. "
            f"May {' or '.join(self._choices())}."
        )

    def _about(self, seat: int) -> str:
        if self.live_hands[seat]:
            return f"seat {seat} has {self.bets[seat]:,} on {self.card_counts[seat]} cards"
        return f"seat {seat} {'has a natural' if self.naturals[seat] else 'is bust'}"


class PontoonResult(_Round, Result, layout=VIEW):
    """A round, with the dealer's cards shown, and those of every hand that could still win."""

    __slots__ = ()
    dealer_total: int = stored()
    """The dealer's final total."""
    exposed: Sequence[Card] = stored("moves", item=Card, length="move_count")
    """The cards that were shown."""
    exposed_seats: Sequence[int] = stored("face_up_seats", length="move_count")
    """Whose each of those cards is."""

    def __str__(self) -> str:
        dealers = [
            card for card, seat in zip(self.exposed, self.exposed_seats, strict=True) if seat == self.dealer
        ]
        own = "" if self.banking else f"Seat {self.seat} has {spell(self.cards)}. "
        worth = "a natural" if self.naturals[self.dealer] else self.dealer_total
        return f"{own}The dealer has {spell(dealers)}: {worth}. {super().__str__()}"
