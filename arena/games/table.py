"""The parts of a table's record that every game has, and through which the dealer runs it."""

from typing import Any

from arena.cards.deck import DECK
from arena.compiling.kernel import Layout, layout

MAX_SEATS = 10
NOBODY = -1
"""The value of `to_act` once the hand is over."""
LUCK_TERMS = 4

PUBLIC_RECORD = layout(
    ("hands", "i8"),  # these three are counted by the dealer
    ("winnings", "i8"),
    ("decisions", "i8"),
    ("entered", "i8"),  # and the rest by the game
    ("raises", "i8"),
    ("folds", "i8"),
    ("showdowns", "i8"),
    ("bluffs", "i8"),
)

COMMON_FIELDS = (
    ("to_act", "i8"),  # NOBODY once the hand is over
    ("seat", "i8"),  # whose view this is at the moment
    ("seats", "i8"),
    ("dealt", "i8"),  # a bit for each seat in the hand
    ("hand", "i8"),
    ("hands", "i8"),
    ("move_count", "i8"),
    ("won", "i8", MAX_SEATS),  # each seat's gain in the hand, once it is over
    ("records", PUBLIC_RECORD, MAX_SEATS),
)
"""These lie together, in this order, somewhere in each game's view."""
COMMON = layout(*COMMON_FIELDS)

_HEAD_FIELDS = (
    ("deck", DECK),
    ("luck_samples", "i8"),  # 0 unless the game is to measure luck
    ("luck_cache", "i8"),  # while it does, the address of what `Game.new_luck_cache` gave
    ("luck", "f8", (MAX_SEATS, LUCK_TERMS)),  # running sums of terms whose expectation is zero
)
HEAD = layout(*_HEAD_FIELDS)


def table_layout(*fields: tuple[Any, ...], view: Layout) -> Layout:
    """A game's table: its own fields, which bots never see, and the view, which they do.

    The view's field is named `spot`, since numba keeps `view` for NumPy's method.
    It holds the public state, and whatever the seat that it is shown to may know. If it keeps the
    hand's history, that is its last field, named `moves`, and only `move_count` of them are ever copied.
    """
    return layout(*_HEAD_FIELDS, *fields, ("spot", view))
