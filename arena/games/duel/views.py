"""What a duel bot is shown."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from arena.cards.notation import Card, spell
from arena.compiling.record_views import stored
from arena.games.actions import Action
from arena.games.banking.actions import HIT, STAND
from arena.games.duel.layout import VIEW
from arena.games.duel.pack import fitting, hidden_under
from arena.games.features import put, put_one_of, share
from arena.games.views import Decision, Result, Seated


class DuelOpening(Seated, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()
    shoe: Sequence[int] = stored()
    """How many cards of each value the full pack has: shoe[1] to shoe[11]."""


class _Game(DuelOpening):
    """What a decision and a result both show."""

    __slots__ = ()
    cards: Sequence[Card] = stored(item=Card, length="card_count")
    """One's own, the hidden one first. An extra card, worth 1, is the joker X1."""
    total: int = stored()
    """The total of one's cards."""
    opponent_cards: Sequence[Card] = stored(item=Card, length="opponent_count")
    """Those that are face up: in a result, all of them."""
    opponent_total: int = stored()
    """Of those cards."""
    unseen: Sequence[int] = stored()
    """As `shoe`, for the cards that one hasn't seen in this match. The opponent's hidden card is one."""
    undealt: int = stored()
    """How many cards the match has left."""


class DuelView(_Game, Decision, layout=VIEW):
    """A choice between another card and holding for good."""

    __slots__ = ()
    opponent_stood: bool = stored()
    """Whether the opponent has stood."""

    def chance_to_fit(self, counts: Sequence[int]) -> float:
        """That a card from `view.shoe` or `view.unseen` keeps one's total within 21."""
        fit, cards = fitting(counts, self.total)
        return fit / cards

    def expected_hidden(self, counts: Sequence[int]) -> float:
        """The mean of the cards in `view.shoe` or `view.unseen` that would leave the opponent under 21."""
        points, cards = hidden_under(counts, self.opponent_total)
        return points / cards

    _MENU = ("hit", "stand")
    _SYNONYMS: ClassVar[Mapping[str, str]] = {
        "draw": "hit",
        "hold": "stand",
        "stay": "stand",
        "stick": "stand",
    }

    def _menu_action(self, index: int) -> Action:
        return (HIT, STAND)[index]

    def _put_features(self, features: Any) -> None:
        put_one_of(features, "total {}", 1, 21, self.total)
        put_one_of(features, "opponent shows {}", 0, 21, min(self.opponent_total, 21))
        put(features, "opponent stood", self.opponent_stood)
        put(features, "undealt", share(self.undealt, sum(self.shoe)))
        for value in range(1, len(self.unseen)):
            put(features, "share of {} unseen", share(self.unseen[value], sum(self.unseen)), value)

    def _key(self) -> Hashable:
        goes_first = self.seat == self.hand % 2
        return goes_first, self.cards, self.opponent_cards, self.opponent_stood, self.unseen

    def __str__(self) -> str:
        shown = f"{spell(self.opponent_cards)} ({self.opponent_total})" if self.opponent_cards else "nothing"
        return (
            f"Game {self.hand + 1}. Seat {self.seat} has {spell(self.cards)} ({self.total}). The opponent "
            f"{'has stood, and ' if self.opponent_stood else ''}shows {shown} beside a hidden card. "
            f"Cards left: {self.undealt}. May hit or stand."
        )


class DuelResult(_Game, Result, layout=VIEW):
    """A game, with all its cards shown."""

    __slots__ = ()
    cut_short: bool = stored()
    """Whether the cards ran out, which makes the game a tie."""

    def __str__(self) -> str:
        if self.cut_short:
            return "The cards ran out, so the game is a tie."
        return (
            f"{spell(self.cards)} ({self.total}) against "
            f"{spell(self.opponent_cards)} ({self.opponent_total}). "
            + (super().__str__() if self.won else "A tie.")
        )
