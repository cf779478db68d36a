"""The choices and the keys of a strategy over groups of lines. The solver and its bot share them."""

from typing import Any

from arena.compiling.kernel import dual
from arena.games.buckets import HASH_MASK
from arena.solving.replies.reply_table import spread_options

LEVELS, ACTIONS, BUCKETS = 4, 8, 32
FOLDING, CALLING, LIMIT, SEEING, LOOKING = 0, 1, 5, 6, 7
"""Places in the menu."""
CHOICES = FOLDING, CALLING, LIMIT, SEEING
"""Those that a solution has chances for."""
RAISING = (2 << LIMIT) - (2 << CALLING)

_MOST_BETS, _MOST_RAISES = 5, 2
_MODULUS, _MULTIPLIER = (1 << 43) - 57, 1_000_003
"""A prime and a factor whose product fits in 63 bits, so that Python and compiled code agree."""


@dual
def open_entries(view: Any, is_guest: bool) -> int:
    """A bit for each option that may be chosen.

    The solution keeps to a few, which leaves few enough lines to solve well. The guest may do anything
    that could pay, so what he wins is what that costs.
    """
    entries = spread_options(view)
    if is_guest:
        # Looking is free, and without news the odds have only improved since he chose to stay.
        return entries & ~(1 << FOLDING) if view.blind or not view._has_news else entries
    if view.blind:
        return 1 << LOOKING
    bets, raises = view._bets_and_raises()
    if entries >> SEEING & 1 and bets >= _MOST_BETS:
        return 1 << FOLDING | 1 << SEEING
    if not view._has_news:
        return 1 << CALLING
    if entries >> LIMIT & 1 and raises >= _MOST_RAISES:
        entries &= ~(1 << CALLING)
    return entries & (~RAISING | 1 << LIMIT)


@dual
def group_keys(view: Any, entries: int, is_guest: bool) -> tuple[int, int, int, int]:
    """From the coarsest. None is 0."""
    rough, plain, close, line = view._groups()
    first = _refine(2 * entries + is_guest, rough)
    second = _refine(first, plain)
    return first, second, _refine(second, close), _refine(2 * entries + is_guest, line)


@dual
def _refine(key: int, number: int) -> int:
    mixed = (key * _MULTIPLIER + (number & HASH_MASK)) % _MODULUS
    return (mixed ^ mixed >> 21) * _MULTIPLIER % _MODULUS + 1
