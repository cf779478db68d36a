"""What a blackjack bot is shown."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from arena.cards.notation import DECK_SIZE, Card, spell
from arena.compiling.record_views import RecordView, stored
from arena.games.actions import CLOSED, Action
from arena.games.banking.actions import DECLINE, DOUBLE, HIT, INSURE, SIT_OUT, SPLIT, STAND, SURRENDER, bet
from arena.games.blackjack.layout import BETTING, DECISIONS, HAND, INSURING, TENTHS, UNLIMITED, VIEW
from arena.games.blackjack.naming import money, total_name
from arena.games.features import put, put_one_of, share
from arena.games.table import PUBLIC_RECORD
from arena.games.views import Decision, Result, Seated
from arena.games.wording import chips_bet

_BET_MULTIPLES = (1, 2, 4, 8)
_INSURE, _FIRST_BET = 5, 7
"""Places in the menu."""


class BlackjackRecord(RecordView, layout=PUBLIC_RECORD):
    """What anyone at the table could have noted about a player."""

    __slots__ = ()
    hands: int = stored()
    entered: int = stored()
    """The rounds in which it bet."""
    decisions: int = stored()
    _winnings: int = stored("winnings")

    @property
    def winnings(self) -> float:
        return self._winnings / TENTHS


class BlackjackOpening(Seated, layout=VIEW):
    """What `begin` is given: the table's rules, named as in a config."""

    __slots__ = ()
    hit_soft_17: bool = stored()
    """Whether the dealer hits a soft 17."""
    peek: bool = stored()
    """Whether the dealer looks for a natural before play."""
    double_after_split: bool = stored()
    """Whether a split hand may double."""
    split_hands: int = stored()
    """The most hands that one may split into."""
    resplit_aces: bool = stored()
    """Whether split aces may be split again."""
    hit_split_aces: bool = stored()
    """Whether split aces may hit."""
    surrender: bool = stored()
    """Whether the table allows surrender."""
    insurance: bool = stored()
    """Whether the table offers insurance."""
    even_money: bool = stored()
    """Whether a natural that insures is paid 1:1."""
    min_bet: int = stored()
    """The least bet."""
    max_bet: int = stored()
    """The largest bet."""
    shoe: Sequence[int] = stored()
    """How many cards of each value a full shoe has: shoe[2] to shoe[10], and shoe[11] for aces."""
    records: Sequence[BlackjackRecord] = stored(item=BlackjackRecord, length="seats")  # type: ignore[assignment]
    _shoe_size: int = stored("shoe_size")
    _natural_pays: int = stored("natural_pays")
    _funds: int = stored("funds")

    @property
    def decks(self) -> float:
        """The decks in the shoe."""
        return self._shoe_size / DECK_SIZE

    @property
    def natural_pays(self) -> float:
        """1.5 for 3:2."""
        return self._natural_pays / TENTHS

    @property
    def bankroll(self) -> float:
        """One's money that isn't at stake; infinite unless the config limits it."""
        return math.inf if self._funds > UNLIMITED // 2 else self._funds / TENTHS


class _Round(BlackjackOpening):
    """What a decision and a result both show."""

    __slots__ = ()
    cards: Sequence[Card] = stored(item=Card, length="card_count")
    """One's own: of the hand being played, or in a result of the last one."""
    total: int = stored()
    """The total of one's cards."""
    soft: bool = stored()
    """Whether an ace counts 11 in the total."""
    hand_count: int = stored()
    """How many hands one has: more than one after a split."""
    up: int = stored()
    """The value of the dealer's up-card, 2 to 11; 0 before the deal."""
    dealer_cards: Sequence[Card] = stored(item=Card, length="dealer_card_count")
    """Those that are face up."""
    first_bets: Sequence[int] = stored("bets", length="seats")
    """Each seat's first bet in this round; 0 for one that sits out, or has yet to bet."""
    exposed: Sequence[Card] = stored("moves", item=Card, length="move_count")
    """Every card shown in this round, in order."""
    shuffled: bool = stored()
    """Whether this round began with a shuffle."""
    shuffles: int = stored()
    """How many this sitting has had. Refilling the shoe from the discards is one too."""
    _discarded: Sequence[int] = stored("discarded")
    _discard_count: int = stored("discard_count")
    _exposed_count: int = stored("move_count")

    def value_of(self, card: Card) -> int:
        """2 to 10, or 11 for an ace."""
        return 11 if card.rank == 14 else min(card.rank, 10)

    def count_seen(self, value: int) -> int:
        """How many cards of this value, 2 to 11, have been shown since the shuffle."""
        count = self._discarded[value]
        for card in self.exposed:
            count += self.value_of(card) == value
        return count

    def count_unseen(self, value: int) -> int:
        """How many cards of this value haven't been shown since the shuffle."""
        return self.shoe[value] - self.count_seen(value)

    @property
    def cards_left(self) -> int:
        """All the unseen cards, the hole card among them."""
        return self._shoe_size - self._discard_count - self._exposed_count

    @property
    def decks_left(self) -> float:
        """Never 0, so that it can divide."""
        return max(self.cards_left, 1) / DECK_SIZE

    def running_count(self, values: Sequence[float]) -> float:
        """The count of the cards seen, given what 2, 3, ... 10 and an ace count."""
        if len(values) != 10:
            raise ValueError("a count needs ten values: for 2, 3, ... 10 and the ace")
        count, discarded = 0.0, self._discarded
        for place in range(10):
            count += values[place] * discarded[place + 2]
        for card in self.exposed:
            count += values[self.value_of(card) - 2]
        return count

    def true_count(self, values: Sequence[float]) -> float:
        """The running count for each deck that is left."""
        return self.running_count(values) * DECK_SIZE / max(self.cards_left, 1)


class BlackjackView(_Round, Decision, layout=VIEW):
    """A decision in blackjack."""

    __slots__ = ()
    pair: int = stored()
    """The value of each card, 2 to 11, if the hand is two of one value; otherwise 0."""
    can_hit: bool = stored()
    """False only for a split ace that may be split again."""
    can_double: bool = stored()
    """Whether `DOUBLE` is allowed."""
    can_split: bool = stored()
    """Whether `SPLIT` is allowed."""
    can_surrender: bool = stored()
    """Whether `SURRENDER` is allowed."""
    _decision: int = stored("decision")
    _bankrolls: Sequence[int] = stored("bankrolls", length="seats")
    _actions: Sequence[int] = stored("actions", length="action_count")

    @property
    def decision(self) -> str:
        """'bet', 'insurance' or 'play'."""
        return DECISIONS[self._decision]

    @property
    def highest_bet(self) -> int:
        """The table's limit, or one's money if that is less."""
        return min(self.max_bet, self._funds // TENTHS)

    _MENU: ClassVar[tuple[str, ...]] = (
        *("hit", "stand", "double", "split", "surrender", "insure", "decline"),
        *("bet minimum", "bet twice", "bet four times", "bet eight times", "bet maximum", "sit out"),
    )
    _SYNONYMS: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(["h", "hits", "draw", "another card"], "hit"),
        **dict.fromkeys(["s", "stands", "stay", "stick"], "stand"),
        **dict.fromkeys(["d", "doubles", "double down"], "double"),
        **dict.fromkeys(["p", "splits"], "split"),
        **dict.fromkeys(["r", "surrenders"], "surrender"),
        **dict.fromkeys(["y", "yes", "insurance", "take insurance", "even money"], "insure"),
        **dict.fromkeys(["n", "no", "no insurance", "decline insurance", "decline even money"], "decline"),
        **dict.fromkeys(["bet", "minimum", "min", "bet min", "bet the minimum"], "bet minimum"),
        **dict.fromkeys(["maximum", "max", "bet max", "bet the maximum"], "bet maximum"),
    }

    def _menu_action(self, index: int) -> Action:
        if self._decision == BETTING:
            return self._bet_at(index - _FIRST_BET) if index >= _FIRST_BET else CLOSED
        if self._decision == INSURING:
            return INSURE if index == _INSURE else DECLINE if index == _INSURE + 1 else CLOSED
        allowed = (self.can_hit, True, self.can_double, self.can_split, self.can_surrender)
        return (HIT, STAND, DOUBLE, SPLIT, SURRENDER)[index] if index < _INSURE and allowed[index] else CLOSED

    def _bet_at(self, place: int) -> Action:
        if place < len(_BET_MULTIPLES):
            size = _BET_MULTIPLES[place] * self.min_bet
            return bet(size) if size <= self.highest_bet else CLOSED
        return bet(self.highest_bet) if place == len(_BET_MULTIPLES) else SIT_OUT

    def _put_features(self, features: Any) -> None:
        for decision in range(len(DECISIONS)):
            put(features, "decision: {}", decision == self._decision, DECISIONS[decision])
        has_cards = self._decision != BETTING
        put_one_of(features, "total {}", 4, 21, self.total * has_cards)
        put(features, "soft", self.soft and has_cards)
        put(features, "pair", self.pair > 0 and has_cards)
        put(features, "has split", self.hand_count > 1 and has_cards)
        put_one_of(features, "dealer shows {}", 2, 11, self.up)
        put(features, "shoe left", share(self.cards_left, self._shoe_size))
        for value in range(2, 12):
            put(features, "share of {} unseen", share(self.count_unseen(value), self.cards_left), value)

    def _key(self) -> Hashable:
        """The cards seen in earlier rounds count, since they change the odds."""
        funds = tuple(min(each, UNLIMITED // 2) for each in self._bankrolls)
        return self.seat, self.first_bets, self._actions, self.exposed, self._discarded, funds

    def _read(self, words: str) -> Action | None:
        """A bet is 'bet 25', or the number alone."""
        amount = chips_bet(words)
        if self.decision == "bet" and amount is not None:
            return bet(amount)
        return super()._read(words)

    def __str__(self) -> str:
        if self.decision == "bet":
            shoe = "has just been shuffled" if self.shuffled else f"has {self.cards_left} cards left"
            funds = "" if self.bankroll == math.inf else f", with {money(self._funds)} chips,"
            limits = f"{self.min_bet:,} to {self.highest_bet:,}"
            return f"The shoe {shoe}. Seat {self.seat}{funds} may bet {limits}, or sit out."
        others = list(self.exposed)
        for card in (*self.cards, *self.dealer_cards):
            others.remove(card)
        split = f", one of {self.hand_count} hands" if self.hand_count > 1 else ""
        return (
            f"Seat {self.seat} has bet {self.first_bets[self.seat]:,}, and holds {spell(self.cards)} "
            f"({total_name(self.total, self.soft)}{split}) against the dealer's {spell(self.dealer_cards)}. "
            f"{f'Also on the table: {spell(others)}. ' if others else ''}May {self._offer()}."
        )

    def _offer(self) -> str:
        if self.decision == "insurance" and self.total == 21 and self.even_money:
            return "take even money (insure) or decline"
        *first, last = self._choices()
        return f"{', '.join(first)} or {last}"


class _Hand(RecordView, layout=HAND):
    __slots__ = ()
    _cards: Sequence[int] = stored("cards")
    _count: int = stored("card_count")


class BlackjackResult(_Round, Result, layout=VIEW):
    """A finished round."""

    __slots__ = ()
    winnings: Sequence[float] = stored("gains", length="seats")  # type: ignore[assignment]
    """Each seat's gain in this round, in chips, which may have a fraction."""
    totals: Sequence[int] = stored(length="hand_count")
    """Of each of one's hands."""
    dealer_total: int = stored()
    """The dealer's final total."""
    _own_hands: Sequence[_Hand] = stored("own_hands", item=_Hand, length="hand_count")

    def __str__(self) -> str:
        dealer = f"The dealer has {spell(self.dealer_cards)} ({self.dealer_total})."
        if not self.hand_count:
            return f"{dealer} Seat {self.seat} sat out, and saw {spell(self.exposed)}."
        held = zip(self._own_hands, self.totals, strict=True)
        hands = " and ".join(f"{spell(hand._cards[: hand._count])} ({total})" for hand, total in held)
        amount = money(round(abs(self.won) * TENTHS))
        outcome = f"wins {amount}" if self.won > 0 else f"loses {amount}" if self.won else "breaks even"
        return f"{dealer} Seat {self.seat} has {hands}, and {outcome}."
