"""Buckets: the groups of hands that a solver or a learned reply treats alike.

A view's `_bucket(steps, detail)` cuts its hand's strength into `steps`, and sees more as `detail` rises.
"""

from math import log

from arena.compiling.kernel import dual

EVEN, STRETCHED, FINE, FINEST = range(4)
"""Even steps; steps that are narrower among the best hands; and two degrees of whatever else matters."""
RUNOUT = 4
"""Only in a game with a board, whose `shared_cards` say how these buckets join into fewer."""

HASH_MASK = (1 << 55) - 1
_LEAST_LOSING_CHANCE = 0.002
_STRETCHED_SHARE = 0.3


@dual
def strength_step(strength: float, steps: int, detail: int) -> int:
    """Large pots are played among the best few hands, so those get more steps, by their log odds."""
    share = strength / 100
    if detail != EVEN:
        odds = log(max(1 - share, _LEAST_LOSING_CHANCE)) / log(_LEAST_LOSING_CHANCE)
        share += _STRETCHED_SHARE * (odds - share)
    return min(int(share * steps), steps - 1)


@dual
def add_to_hash(so_far: int, number: int) -> int:
    """For a number below 128. It never overflows, so Python and compiled code agree."""
    return (so_far * 131 + number + 1) & HASH_MASK
