"""What a brag bot is shown."""

from collections.abc import Sequence
from typing import Any

from arena.cards.brag import SUIT_PATTERNS, suit_pattern
from arena.cards.notation import DECK_SIZE, Card, spell
from arena.compiling.record_views import stored
from arena.games.actions import CLOSED, Action
from arena.games.betting.actions import raise_to
from arena.games.betting.features import put_betting
from arena.games.betting.raising import NO_RAISING
from arena.games.betting.seats import place_among, seat_count
from arena.games.betting.views import FACINGS, BettingOpening, BettingResult, BettingView
from arena.games.brag.actions import LOOK, SEE
from arena.games.brag.groups import bets_and_raises, has_news, line_groups
from arena.games.brag.layout import TWISTED_VIEW, VIEW
from arena.games.buckets import EVEN, FINEST, strength_step
from arena.games.features import put, put_cards
from arena.games.table import NOBODY
from arena.games.variants.views import VariantResult, VariantView

_LEAST, _LARGEST = BettingView._MENU.index("raise"), BettingView._MENU.index("all in")
_SEEING, _LOOKING = len(BettingView._MENU), len(BettingView._MENU) + 1
"""Places in the menu."""


class BragView(BettingView, layout=VIEW):
    """A decision in brag. While one is blind there are no cards, and quality and percentile are 50."""

    __slots__ = ()
    quality: float = stored()
    """The chance, 0 to 100, of beating one random hand from the other 49 cards. A tie counts half."""
    percentile: float = stored()
    """The hand's place, 0 to 100, among all 22,100. Equals count half."""
    stake: int = stored()
    """What an open player pays to stay."""
    can_see: bool = stored()
    """Whether `SEE` is allowed."""
    _wild: int = stored("wild")
    _blind: int = stored("blind")
    _raise_bar: int = stored("raise_bar")
    _covering: int = stored("covering")
    _coverers: Sequence[int] = stored("coverers", length="cover_count")
    _covered_pots: Sequence[int] = stored("covered_pots", length="cover_count")
    _live: int = stored("live")
    _waiting: int = stored("waiting")
    _round_seats: int = stored("round_seats")
    _first_bidder: int = stored("first_bidder")

    @property
    def round(self) -> int:
        """The round of bidding, from 1."""
        return self.street + 1

    @property
    def round_players(self) -> int:
        """How many were bidding as this round began."""
        return seat_count(self._round_seats)

    @property
    def first_bidder(self) -> int:
        """The place among those, from 1, of this round's first bidder; one's own if nobody has bid."""
        seat = self.seat if self._first_bidder == NOBODY else self._first_bidder
        return place_among(self._round_seats, self.button, seat) + 1

    @property
    def blind(self) -> bool:
        """Whether one is playing without having looked."""
        return self.is_blind(self.seat)

    def is_blind(self, seat: int) -> bool:
        """Whether that seat is playing without having looked."""
        return self._blind >> seat & 1 == 1

    def is_wild(self, card: Card) -> bool:
        """Whether a card is wild at this table."""
        return self._wild >> card & 1 == 1

    _MENU = (*BettingView._MENU, "see", "look")

    def _menu_action(self, index: int) -> Action:
        if index == _SEEING:
            return SEE if self.can_see else CLOSED
        if index == _LOOKING:
            return LOOK if self.blind else CLOSED
        return self._betting_action(index)

    @classmethod
    def _spot_in_words(cls, spot: int) -> str:
        """Staying always costs the stake, so what tells spots apart is this round's raises."""
        words = super()._spot_in_words(spot).replace("facing the forced bet", "unraised")
        if spot >= len(FACINGS):
            words = words.replace("facing a raise", "facing a second raise")
        return words.replace("facing a bet", "facing one raise")

    @property
    def _has_groups(self) -> bool:
        return self._raise_bar != NO_RAISING

    def _groups(self) -> tuple[int, int, int, int]:
        return line_groups(self)

    @property
    def _has_news(self) -> bool:
        return has_news(self)

    def _bets_and_raises(self) -> tuple[int, int]:
        return bets_and_raises(self)

    @property
    def _pot_parts(self) -> int:
        return len(self._coverers) + 1

    def _pot_part(self, index: int) -> tuple[int, int]:
        """Its chips, and a bit for each seat that contends for it. Each cover ends a part."""
        contenders = self._live & ~self._covering
        for cover in range(index, len(self._coverers)):
            contenders |= 1 << self._coverers[cover]
        top = self._covered_pots[index] if index < len(self._coverers) else self.pot
        return top - (self._covered_pots[index - 1] if index else 0), contenders

    def _stated_action(self, index: int) -> Action:
        """Where the limit is below one's stack, all in stands for a raise to the limit."""
        if index == _LARGEST and self.can_raise:
            return raise_to(self.max_raise_to)
        return self._menu_action(index)

    def _spread_option(self, index: int) -> Action:
        if not _LEAST <= index <= _LARGEST:
            return self._menu_action(index) if index < self._menu_size else CLOSED
        # Of equal totals, only the last is open, so that the limit always has the same place.
        least, span, steps = self.min_raise_to, self.max_raise_to - self.min_raise_to, _LARGEST - _LEAST
        total = least + span * (index - _LEAST) // steps
        is_last = index == _LARGEST or total < least + span * (index + 1 - _LEAST) // steps
        return raise_to(total) if self.can_raise and is_last else CLOSED

    def _put_features(self, features: Any) -> None:
        put_betting(self, features)
        put(features, "can see", self.can_see)
        for step in range(self.seats):
            put(features, "seat +{} is blind", self.is_blind((self.seat + step) % self.seats), step)
        put_cards(features, "holds", self.cards)

    _STRENGTH = "percentile"

    @property
    def _strength(self) -> float:
        return self.percentile

    @property
    def _sees_strength(self) -> bool:
        return not self.blind

    def _bucket(self, steps: int, detail: int) -> int:
        """At the finest, it tells which cards share a suit, since that changes what others can hold."""
        cards, suits = self.cards, 0
        if detail == FINEST and len(cards):
            suits = suit_pattern(cards[0], cards[1], cards[2])
        return suits * steps + strength_step(self.percentile, steps, EVEN if detail == FINEST else detail)

    def _bucket_count(self, steps: int, detail: int) -> int:
        return steps * (SUIT_PATTERNS if detail == FINEST else 1)

    def __str__(self) -> str:
        blind = [
            f"seat {seat}" for seat in range(self.seats) if self.is_blind(seat) and not self.folded[seat]
        ]
        wild = [card for card in range(DECK_SIZE) if self.is_wild(Card(card))]
        notes = (
            (self.can_see, f" May see for {2 * self.to_call}."),
            (self.blind, " May look."),
            (blind, f" Blind: {', '.join(blind)}."),
            (wild, f" Wild: {spell(wild)}."),
        )
        return super().__str__() + "".join(note for applies, note in notes if applies)


class BragOpening(BettingOpening, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()
    traditional: bool = stored()
    """Whether these are the traditional rules, and not Bell's."""


class BragResult(BettingResult, layout=VIEW):
    """A finished hand."""

    __slots__ = ()


class TwistedBragView(VariantView, BragView, layout=TWISTED_VIEW):
    """A decision in a twist on brag."""

    __slots__ = ()


class TwistedBragOpening(BragOpening, layout=TWISTED_VIEW):
    """What `begin` is given."""

    __slots__ = ()


class TwistedBragResult(VariantResult, BragResult, layout=TWISTED_VIEW):
    """A finished hand."""

    __slots__ = ()
