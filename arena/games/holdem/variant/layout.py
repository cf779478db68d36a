"""The record of a table under house rules, and of what decides a hand's quality there."""

from arena.compiling.kernel import layout
from arena.games.betting.layout import MAX_HAND_CARDS
from arena.games.holdem.layout import holdem_table, holdem_view
from arena.games.table import MAX_SEATS
from arena.games.variants.layout import MAX_BOARD, VARIANT, VARIANT_VIEW

DISCARDS_ON = ("before-flop", "after-flop")
NO_DISCARD, BEFORE_FLOP, AFTER_FLOP = range(len(DISCARDS_ON) + 1)

SITUATION_FIELDS = (
    ("holding", "i8"),  # these five are masks
    ("dead", "i8"),
    ("board", "i8"),
    ("flop", "i8"),  # only where the discard follows it
    ("last", "i8"),  # only where a twist's hooks judge cards
    ("rival_cards", "i8"),  # how many the other hand has before its discard
    ("must_discard", "i8"),
    ("discard", "i8"),
    ("must_use", "i8"),  # 0 for any number
    ("lowest", "i8"),  # 0 for the deuce
    ("twist", "i8"),  # only where its hooks judge cards
)
"""All that a hand's value and quality depend on. A view has them as an array."""
SITUATION = layout(*SITUATION_FIELDS)
SITUATION_SIZE = len(SITUATION_FIELDS)

SHOWN = layout(
    ("seat", "i8"), ("card_count", "i8"), ("cards", "i8", MAX_HAND_CARDS), ("situation", "i8", SITUATION_SIZE)
)

VIEW = holdem_view(
    MAX_BOARD,
    ("situation", "i8", SITUATION_SIZE),
    ("has_discarded", "i8"),  # a bit for each seat
    ("hands_shown", SHOWN, MAX_SEATS),
    ("variant", VARIANT_VIEW),
)

TABLE = holdem_table(
    MAX_HAND_CARDS,
    VIEW,
    ("discard", "i8"),
    ("must_use", "i8"),
    ("lowest", "i8"),
    ("variant", VARIANT),
)
