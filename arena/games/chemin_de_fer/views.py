"""What a chemin-de-fer bot is shown."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from arena.cards.notation import Card, spell
from arena.compiling.record_views import stored
from arena.games.actions import CLOSED, Action
from arena.games.banking.actions import HIT, STAND, bet
from arena.games.banking.limits import BET_MENU, read_bet
from arena.games.chemin_de_fer.layout import BETTING, DECISIONS, FREE_TOTAL, ROLES, VIEW
from arena.games.features import put, put_one_of, share
from arena.games.views import Decision, Result, Seated


class CheminOpening(Seated, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()
    min_bet: int = stored()
    """The least bet."""
    max_bet: int = stored()
    """The largest bet."""


class _Coup(CheminOpening):
    """What a decision and a result both show."""

    __slots__ = ()
    stake: int = stored()
    """The banker's stake in this coup."""
    cards: Sequence[Card] = stored(item=Card, length="card_count")
    """One's own cards."""
    total: int = stored()
    """The total of one's cards."""
    _banker: int = stored("banker")

    @property
    def banking(self) -> bool:
        """Whether one is the banker in this coup. The bank changes seats after each."""
        return self.seat == self._banker


class CheminView(_Coup, Decision, layout=VIEW):
    """The banker's stake, or either side's call for a third card."""

    __slots__ = ()
    face_up: Sequence[Card] = stored(item=Card, length="face_up_count")
    """The player's third card, if he has taken one."""
    face_up_value: int = stored("shown")
    """That card's value, 0 to 9; or 10 if there is none."""
    unseen: Sequence[int] = stored()
    """How many cards of each value, 0 to 9, one hasn't seen since the shuffle."""
    _asked: int = stored("asked")

    @property
    def decision(self) -> str:
        """'bet' or 'play'."""
        return DECISIONS[self._asked]

    @property
    def can_hit(self) -> bool:
        """Whether `HIT` is allowed."""
        return self._asked != BETTING and (self.banking or self.total <= FREE_TOTAL)

    @property
    def can_stand(self) -> bool:
        """Whether `STAND` is allowed."""
        return self._asked != BETTING and (self.banking or self.total >= FREE_TOTAL)

    _MENU = ("hit", "stand", *BET_MENU)
    _SYNONYMS: ClassVar[Mapping[str, str]] = {
        "draw": "hit",
        "card": "hit",
        "stay": "stand",
        "no card": "stand",
    }

    def _menu_action(self, index: int) -> Action:
        allowed = (self.can_hit, self.can_stand, self._asked == BETTING, self._asked == BETTING)
        return (HIT, STAND, bet(self.min_bet), bet(self.max_bet))[index] if allowed[index] else CLOSED

    def _put_features(self, features: Any) -> None:
        put(features, "banking", self.banking)
        put(features, "names the stake", self._asked == BETTING)
        put_one_of(features, "total {}", 0, 9, -1 if self._asked == BETTING else self.total)
        put_one_of(features, "player's third card {}", 0, 9, self.face_up_value)
        for value in range(len(self.unseen)):
            put(features, "share of {} unseen", share(self.unseen[value], sum(self.unseen)), value)

    def _key(self) -> Hashable:
        return self.banking, self.stake, tuple(sorted(self.cards)), self.face_up, self.unseen

    def _read(self, words: str) -> Action | None:
        return read_bet(words, self.min_bet, self.max_bet) if self._asked == BETTING else super()._read(words)

    def __str__(self) -> str:
        who = f"Coup {self.hand + 1}. Seat {self.seat} is the {ROLES[self.banking]}"
        if self._asked == BETTING:
            return f"{who}, and names a stake from {self.min_bet:,} to {self.max_bet:,}."
        shown = f" The player drew {spell(self.face_up)}." if self.face_up else " The player stood."
        options = (
            "May hit or stand" if self.can_hit == self.can_stand else f"Must {next(iter(self._choices()))}"
        )
        return (
            f"{who}, for a stake of {self.stake:,}, with {spell(self.cards)}: {self.total}."
            f"{shown if self.banking else ''} {options}."
        )


class CheminResult(_Coup, Result, layout=VIEW):
    """A coup, with both hands shown."""

    __slots__ = ()
    opponent_cards: Sequence[Card] = stored(item=Card, length="opponent_count")
    """The opponent's cards."""
    opponent_total: int = stored()
    """The total of the opponent's cards."""

    def __str__(self) -> str:
        return (
            f"{spell(self.cards)} ({self.total}) against "
            f"{spell(self.opponent_cards)} ({self.opponent_total}). "
            + (super().__str__() if self.won else "A tie.")
        )
