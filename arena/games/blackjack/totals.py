"""What cards and hands count in blackjack.

A hand is carried as its hard total, with every ace as 1, and whether it has an ace.
"""

from arena.compiling.kernel import inlined

ACE, TEN = 1, 10
TWENTY_ONE = 21
_ACE_RANK = 12
_SOFT_BONUS = 10


@inlined
def points(card: int) -> int:
    """1 for an ace, 10 for a court card, and otherwise its pips."""
    rank = card >> 2
    return ACE if rank == _ACE_RANK else min(rank + 2, TEN)


@inlined
def is_soft(hard: int, has_ace: bool) -> bool:
    """Whether an ace counts 11."""
    return has_ace and hard + _SOFT_BONUS <= TWENTY_ONE


@inlined
def best_total(hard: int, has_ace: bool) -> int:
    return hard + _SOFT_BONUS if is_soft(hard, has_ace) else hard
