"""Blackjack's rounds, by the first two cards, the dealer's card and what the bot did."""

from typing import Any

import numpy as np

from arena.compiling.kernel import Array, Record, dual
from arena.games.actions import KIND_MASK
from arena.games.banking.actions import BETS, DOUBLES, HITS, INSURES, SITS_OUT, SPLITS, SURRENDERS
from arena.games.banking.tracking import AGAINST, HELD, KIND, LEAST_BET, STAKE, BankingTracker, totals
from arena.games.blackjack.layout import BETTING, DECISIONS, INSURING, PLAYING, TENTHS
from arena.games.blackjack.naming import CARD_VALUES, total_name, value_name
from arena.games.choices import ANY, Choices
from arena.games.tracking import UNKNOWN, Frequency, NotedHands, Split, in_words

_TOTAL, _SOFT, _UP, _OFFERS = range(4)
"""A note's marks."""
_DOUBLE, _SPLIT, _SURRENDER = 1, 2, 4
_LEAST_HARD, _LEAST_SOFT, _STIFF = 4, 12, range(12, 17)
_HARD = [total_name(total, soft=False) for total in range(_LEAST_HARD, 22)]
_SOFT_HANDS = [total_name(total, soft=True) for total in range(_LEAST_SOFT, 22)]
_HOLDINGS = [*_HARD, *_SOFT_HANDS, *(f"{value_name(value)},{value_name(value)}" for value in CARD_VALUES)]
_FIRST_SOFT, _FIRST_PAIR = len(_HARD), len(_HARD) + len(_SOFT_HANDS)
_UP_CARDS = list(map(value_name, CARD_VALUES))
_AFTER_DRAWING, _AFTER_A_SPLIT = PLAYING + 1, PLAYING + 2
"""The spots that follow the view's three kinds of decision."""


@dual
def _describe(table: Record, view: Any, note: Record) -> None:
    note.spot = view._decision
    note.marks[_TOTAL] = view.total
    note.marks[_SOFT] = view.soft
    note.marks[_UP] = view.up
    note.marks[_OFFERS] = (
        _DOUBLE * view.can_double + _SPLIT * view.can_split + _SURRENDER * view.can_surrender
    )
    cards = view.cards
    by_total = _FIRST_SOFT + view.total - _LEAST_SOFT if view.soft else view.total - _LEAST_HARD
    if len(cards) != 2 or not view.hand_count:
        note.holding = UNKNOWN
    elif view.value_of(cards[0]) == view.value_of(cards[1]):
        note.holding = _FIRST_PAIR + view.value_of(cards[0]) - 2
    else:
        note.holding = by_total
    note.numbers[KIND], note.numbers[LEAST_BET] = view._decision, view.min_bet
    note.numbers[STAKE] = 0 if view._decision == BETTING else view.first_bets[view.seat]
    if view._decision == PLAYING:
        note.numbers[HELD] = 1 + (note.holding if view.can_split else by_total)
        note.numbers[AGAINST] = view.up - 1
        if view.hand_count > 1:
            note.numbers[KIND] = _AFTER_A_SPLIT
        elif len(cards) > 2:
            note.numbers[KIND] = _AFTER_DRAWING


class BlackjackTracker(BankingTracker):
    """A round with nothing to play, such as a natural, has its starting hand from how it ended."""

    describe = _describe
    spots = (
        "when betting",
        "when offered insurance",
        "on its first two cards",
        "after drawing",
        "after a split",
    )
    held = (
        ANY,
        *totals("hard", range(_LEAST_HARD, 22)),
        *totals("soft", range(_LEAST_SOFT, 22)),
        *totals("a pair of", [f"{card}s" for card in _UP_CARDS]),
    )
    against = (ANY, *totals("the dealer's", _UP_CARDS))

    def choices(self, hands: NotedHands) -> Choices:
        """Where the dealer peeks, insurance has been lost by the time that a hand is played."""
        choices, decisions = super().choices(hands), hands.decisions
        insured = hands.count(decisions["code"] == INSURES)[hands.owners] > 0
        is_lost = insured & (decisions["spot"] == PLAYING) & self.settings.rules.peek
        return choices._replace(gain=choices.gain + is_lost * choices.stake * TENTHS // 2)

    def splits(self, hands: NotedHands) -> list[Split]:
        decisions, ends = hands.decisions, hands.ends
        plays = decisions["spot"] == PLAYING
        holding = hands.first(decisions["holding"], plays, ends["holding"])
        sat_out, up = holding == UNKNOWN, ends["marks"][:, _UP] - 2
        cells = [f"{each} against {card}" for each in _HOLDINGS for card in _UP_CARDS]

        def split(name: str, parts: list[str], part_of: Array, **more: Any) -> Split:
            return Split(name, [*parts, "sat out"], np.where(sat_out, len(parts), part_of), **more)

        offered = hands.count(decisions["spot"] == INSURING) > 0
        return [
            split("starting hand", _HOLDINGS, holding),
            split("dealer's card", [f"against {card}" for card in _UP_CARDS], up),
            split(
                "hand and dealer's card", cells, holding * len(_UP_CARDS) + up, grid=(_HOLDINGS, _UP_CARDS)
            ),
            self.by_first_action(hands, plays),
            split("insurance", ["not offered insurance", "offered insurance"], offered),
        ]

    def frequencies(self, hands: NotedHands) -> list[Frequency]:
        decisions, marks = hands.decisions, hands.decisions["marks"]
        kinds, plays = decisions["code"] & KIND_MASK, decisions["spot"] == PLAYING
        stiff = plays & np.isin(marks[:, _TOTAL], _STIFF) & (marks[:, _SOFT] == 0)
        choices = [
            ("sits out", SITS_OUT, (decisions["spot"] == BETTING) & np.isin(kinds, (BETS, SITS_OUT))),
            ("hits hard 12 to 16 against 2 to 6", HITS, stiff & (marks[:, _UP] <= 6)),
            ("hits hard 12 to 16 against 7 to A", HITS, stiff & (marks[:, _UP] > 6)),
            ("doubles when it may", DOUBLES, plays & (marks[:, _OFFERS] & _DOUBLE > 0)),
            ("splits when it may", SPLITS, plays & (marks[:, _OFFERS] & _SPLIT > 0)),
            ("surrenders when it may", SURRENDERS, plays & (marks[:, _OFFERS] & _SURRENDER > 0)),
            ("insures when it may", INSURES, decisions["spot"] == INSURING),
        ]
        return [hands.frequency(name, kinds == kind, possible) for name, kind, possible in choices]

    def columns(self, decisions: Array) -> dict[str, Array]:
        marks = decisions["marks"] * (decisions["spot"] != BETTING)[:, None]
        return {
            "decision": in_words(decisions["spot"], DECISIONS.__getitem__),
            "total": marks[:, _TOTAL],
            "soft": marks[:, _SOFT] > 0,
            "up": marks[:, _UP],
        }
