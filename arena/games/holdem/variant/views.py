"""What a hold'em bot is shown under house rules."""

from collections.abc import Sequence

from arena.cards.masks import card_bit
from arena.cards.notation import Card
from arena.compiling.record_views import RecordView, stored
from arena.games.betting.views import BettingOpening, BettingView
from arena.games.holdem.layout import BOARD_CARDS
from arena.games.holdem.variant.asking import (
    FLUSH_DRAW,
    HAND_CLASS,
    PERCENTILE,
    QUALITY,
    STRAIGHT_DRAWS,
    USUAL_DISCARD,
    ask,
    figure,
)
from arena.games.holdem.variant.layout import SHOWN, VIEW
from arena.games.holdem.views import HoldemResult, HoldemView
from arena.games.variants.layout import DISCARDING
from arena.games.variants.views import DISCARD_MENU, VariantResult, VariantView


class _Judged(RecordView):
    """Its figures are worked out only when they are read."""

    __slots__ = ()
    _judged: Sequence[int] = stored("situation")

    @property
    def quality(self) -> float:
        """The chance, 0 to 100, of beating one random hand under these rules. A tie counts half."""
        return figure(QUALITY, self._judged)

    @property
    def percentile(self) -> float:
        """The share, 0 to 100, of hands with a lower quality on this street. Equals count half."""
        return figure(PERCENTILE, self._judged)


class HoldemVariantView(VariantView, _Judged, HoldemView, layout=VIEW):
    """A decision in hold'em under house rules."""

    __slots__ = ()
    _MENU = (*HoldemView._MENU, *DISCARD_MENU)
    _GRID = ""
    _bucket, _bucket_count = BettingView._bucket, BettingView._bucket_count

    @property
    def _class_made(self) -> int:
        return ask(HAND_CLASS, self._judged)

    @property
    def flush_draw(self) -> bool:
        """Whether one more card could make a flush that uses one's own cards."""
        return len(self.board) < BOARD_CARDS and ask(FLUSH_DRAW, self._judged) == 1

    @property
    def straight_draws(self) -> int:
        """How many ranks would make a straight with one's own cards."""
        return ask(STRAIGHT_DRAWS, self._judged) if len(self.board) < BOARD_CARDS else 0

    @property
    def usual_discards(self) -> Sequence[Card]:
        """At a discard, the one card that CALL would throw away."""
        if self._deciding != DISCARDING:
            return self.cards[:0]
        card, place = ask(USUAL_DISCARD, self._judged), 0
        while card_bit(int(self.cards[place])) != card:
            place += 1
        return self.cards[place : place + 1]


class HoldemVariantOpening(BettingOpening, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()


class VariantShown(_Judged, layout=SHOWN):
    """A hand that was shown."""

    __slots__ = ()
    seat: int = stored()
    cards: Sequence[Card] = stored(item=Card, length="card_count")


class HoldemVariantResult(VariantResult, HoldemResult, layout=VIEW):
    """A finished hand."""

    __slots__ = ()
    shown: Sequence[VariantShown] = stored("hands_shown", item=VariantShown, length="shown_count")  # type: ignore[assignment]
