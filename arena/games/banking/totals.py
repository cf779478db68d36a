"""What cards and hands count in blackjack.

A hand is carried as its hard total, with every ace as 1, and whether it has an ace.
"""

import numpy as np

from arena.compiling.kernel import inlined

ACE, TEN = 1, 10
TWENTY_ONE = 21
VALUE_BY_CARD = np.array([*range(2, 10), 10, 10, 10, 10, 11], np.uint8).repeat(4)
POINTS_BY_CARD = np.where(VALUE_BY_CARD == 11, ACE, VALUE_BY_CARD).astype(np.uint8)
_SOFT_BONUS = 10
_DEALER_STANDS = 17


@inlined
def points(card: int) -> int:
    """1 for an ace, 10 for a court card, and otherwise its pips."""
    return np.int64(POINTS_BY_CARD[np.uint64(card)])  # type: ignore[return-value]


@inlined
def is_soft(hard: int, has_ace: bool) -> bool:
    """Whether an ace counts 11."""
    return has_ace & (hard + _SOFT_BONUS <= TWENTY_ONE)


@inlined
def best_total(hard: int, has_ace: bool) -> int:
    return hard + _SOFT_BONUS * is_soft(hard, has_ace)


@inlined
def card_value(card: int) -> int:
    """2 to 11, as a chart heads its columns: here an ace is 11."""
    return np.int64(VALUE_BY_CARD[np.uint64(card)])  # type: ignore[return-value]


@inlined
def dealer_draws(hard: int, has_ace: bool, hit_soft_17: bool) -> bool:
    return best_total(hard, has_ace) < _DEALER_STANDS + (hit_soft_17 & is_soft(hard, has_ace))
