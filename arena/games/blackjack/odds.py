"""Exact values of a hand's plays, for any shoe."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from arena.compiling.kernel import Array
from arena.errors import ArenaError
from arena.games.banking.totals import ACE, TEN, TWENTY_ONE, best_total, dealer_draws
from arena.games.blackjack.naming import ACE_VALUE, CARD_VALUES, value_name
from arena.games.blackjack.settings import BlackjackRules

Cards = tuple[int, ...]
"""Their values, 2 to 11, in order of size."""
_MOST_DRAWS = 17
_RUNS_OUT = (
    "So few cards are left that the shoe could run out in this round, and the odds have no exact value."
)


def hand_total(cards: Sequence[int]) -> int:
    return best_total(_hard(cards), ACE_VALUE in cards)


def is_soft_hand(cards: Sequence[int]) -> bool:
    return hand_total(cards) != _hard(cards)


def _hard(cards: Sequence[int]) -> int:
    return sum(ACE if card == ACE_VALUE else card for card in cards)


@cache
def _dealer_endings(up: int, hit_soft_17: bool) -> tuple[Array, Array, Array]:
    """Each set of cards that the dealer may draw, short of a natural.

    They are given as how many of each value, the orders that they can come in, and the total (0 if bust).
    """
    drawing: Counter[Cards] = Counter({(): 1})
    endings: Counter[Cards] = Counter()
    while drawing:
        longer: Counter[Cards] = Counter()
        for cards, orders in drawing.items():
            if dealer_draws(_hard((up, *cards)), ACE_VALUE in (up, *cards), hit_soft_17):
                longer.update({tuple(sorted((*cards, value))): orders for value in CARD_VALUES})
            elif len(cards) > 1 or hand_total((up, *cards)) != TWENTY_ONE:
                endings[cards] = orders
        drawing = longer
    totals = np.array([hand_total((up, *cards)) for cards in endings])
    drawn = np.array([[cards.count(value) for value in CARD_VALUES] for cards in endings])
    return drawn, np.array(list(endings.values()), float), np.where(totals > TWENTY_ONE, 0, totals)


def _falling_products(counts: Array) -> Array:
    """For each count n: 1, n, n(n - 1), ..."""
    factors = np.maximum(counts[..., None] - np.arange(-1.0, _MOST_DRAWS - 1), 0)
    factors[..., 0] = 1
    return factors.cumprod(axis=-1)


class Odds:
    """The plays against one up-card, in first bets. Where the dealer peeks, he is known to have no natural.

    Inside, a round in which he has one counts as 0, so that a card's chance needn't allow for the peek.
    """

    def __init__(self, rules: BlackjackRules, up: int, gone: Sequence[int] = ()) -> None:
        """`gone` are any other cards that have left the shoe."""
        self._rules, self._up = rules, up
        self._shoe = np.array(list(rules.composition.values())) - _counted((up, *gone))
        self._check_shoe(self._shoe)
        drawn, self._orders, self._totals = _dealer_endings(up, rules.hit_soft_17)
        self._lengths = drawn.sum(axis=1)
        # By value and ending, a place in the flattened table of falling products.
        self._drawn = np.ascontiguousarray((drawn + np.arange(len(CARD_VALUES)) * _MOST_DRAWS).T)
        self._best: dict[Cards, float] = {}

    def values(self, hand: Sequence[int]) -> dict[str, float]:
        """Hitting goes on in the best way for the exact cards. Doubling is valued even where it is barred."""
        cards = tuple(sorted(hand))
        self._check(cards)
        natural = self._natural_chance(cards)
        if len(cards) == 2 and hand_total(cards) == TWENTY_ONE:
            return {"stand": self._rules.natural_tenths / 10 * (1 if self._rules.peek else 1 - natural)}
        plays = {"stand": (self._stand(cards), 1)}
        if hand_total(cards) < TWENTY_ONE:
            draws = self._draws(cards)
            plays["hit"] = sum(chance * self._play_on(longer) for longer, chance in draws), 1
            plays["double"] = 2 * sum(chance * self._stand(longer) for longer, chance in draws), 2
            if self._rules.surrender and len(cards) == 2:
                plays["surrender"] = -(1 - natural) / 2, 1
        return {
            play: float(value / (1 - natural) if self._rules.peek else value - stake * natural)
            for play, (value, stake) in plays.items()
        }

    def gain_from_drawing(self, total: int) -> float | None:
        """Thorp's measure: the value of taking one card and standing, less that of standing.

        In percent, it is the mean over the two-card hands of this hard total, each as often as it is dealt.
        """
        hands = [
            cards for cards in combinations_with_replacement(range(2, TEN + 1), 2) if sum(cards) == total
        ]
        gains = weights = 0.0
        for first, second in hands:
            firsts, seconds = self._shoe[first - 2], self._shoe[second - 2]
            ways = firsts * (firsts - 1) if first == second else 2 * firsts * seconds
            if ways > 0:
                drawing = sum(chance * self._stand(longer) for longer, chance in self._draws((first, second)))
                gains += ways * (drawing - self._stand((first, second)))
                weights += ways * (1 - self._natural_chance((first, second)) if self._rules.peek else 1)
        return float(100 * gains / weights) if weights else None

    def _check(self, cards: Cards) -> None:
        if len(cards) < 2:
            raise ArenaError("A blackjack hand has two or more cards.")
        if hand_total(cards) > TWENTY_ONE:
            raise ArenaError(f"This hand is bust, with {hand_total(cards)}.")
        self._check_shoe(self._left(cards))
        if self._rules.peek and self._natural_chance(cards) == 1:
            raise ArenaError("The dealer must have a natural here, so there is nothing to decide.")

    def _check_shoe(self, counts: Array) -> None:
        for (value, full), left in zip(self._rules.composition.items(), counts, strict=True):
            if left < 0:
                raise ArenaError(f"The shoe has {full} of the card {value_name(value)}, not {full - left}.")

    def _left(self, cards: Cards) -> Array:
        left = self._shoe - _counted(cards)
        if not left.any():
            raise ArenaError(_RUNS_OUT)
        return left

    def _natural_chance(self, cards: Cards) -> float:
        left = self._left(cards)
        return float(left[TWENTY_ONE - self._up - 2] / left.sum()) if self._up >= TEN else 0.0

    def _draws(self, cards: Cards) -> list[tuple[Cards, float]]:
        left = self._left(cards)
        return [
            (tuple(sorted((*cards, value))), count / left.sum())
            for value, count in zip(CARD_VALUES, left, strict=True)
            if count
        ]

    def _stand(self, cards: Cards) -> float:
        total, left, no_natural = hand_total(cards), self._left(cards), 1 - self._natural_chance(cards)
        if total > TWENTY_ONE:
            return -no_natural
        ways = _falling_products(left).take(self._drawn).prod(axis=0)
        all_ways = _falling_products(np.array(left.sum())).take(self._lengths)
        chances = self._orders * ways / np.maximum(all_ways, 1)
        if abs(chances.sum() - no_natural) > 1e-9:
            raise ArenaError(_RUNS_OUT)
        return float(chances @ np.sign(total - self._totals))

    def _play_on(self, cards: Cards) -> float:
        if cards not in self._best:
            self._best[cards] = self._stand(cards)
            if hand_total(cards) < TWENTY_ONE:
                hitting = sum(chance * self._play_on(longer) for longer, chance in self._draws(cards))
                self._best[cards] = max(self._best[cards], hitting)
        return self._best[cards]


def _counted(cards: Sequence[int]) -> Array:
    return np.bincount(np.array(cards, int) - 2, minlength=len(CARD_VALUES))
