"""Adds up each seat's winnings over stretches of a sitting, to show whether it learns."""

import numpy as np

from arena.compiling.kernel import Array, Record, kernel, layout
from arena.compiling.pointers import record_caster
from arena.games.table import MAX_SEATS

_ENDS = np.array([1, 2, 4, 8, 12, 16, 20, 26, 32, 40]) / 40
"""As shares of the sitting. The first are short, since that is where a bot learns most."""
STRETCHES = len(_ENDS)
SHORTEST_SITTING = 40
BY_STRETCH = layout(
    ("ends", "i8", STRETCHES), ("hands", "i8", STRETCHES), ("won", "i8", (MAX_SEATS, STRETCHES))
)
_by_stretch_at = record_caster(BY_STRETCH)


def stretch_ends(hands: int) -> Array:
    """How many of a sitting's hands have been played as each stretch ends."""
    return np.rint(_ENDS * hands).astype(np.int64)


@kernel
def add_to_stretch(sitting: Record, common: Record) -> None:
    sums, stretch = _by_stretch_at(sitting.by_stretch), 0
    while sitting.hands_played >= sums.ends[stretch]:
        stretch += 1
    sums.hands[stretch] += 1
    for seat in range(common.seats):
        sums.won[seat, stretch] += common.won[seat]
