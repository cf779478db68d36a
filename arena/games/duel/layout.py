"""A duel table's record."""

from arena.compiling.kernel import layout
from arena.games.banking.move_log import MOVE_LOG
from arena.games.duel.pack import VALUES
from arena.games.table import COMMON_FIELDS, table_layout

MOST_CARDS = 21
"""In one hand, were they all worth 1."""

_HAND = layout(("total", "i8"), ("count", "i8"), ("stood", "?"), ("cards", "u1", MOST_CARDS))

VIEW = layout(
    ("total", "i8"),
    ("card_count", "i8"),
    ("opponent_total", "i8"),  # of the cards that show, as are these
    ("opponent_count", "i8"),
    ("undealt", "i8"),
    ("opponent_stood", "?"),
    ("cut_short", "?"),
    ("cards", "i8", MOST_CARDS),
    ("opponent_cards", "i8", MOST_CARDS),
    ("shoe", "i8", VALUES),
    ("unseen", "i8", VALUES),
    *COMMON_FIELDS,
)

TABLE = table_layout(
    ("matches", "i8"),
    ("matches_begun", "i8"),
    ("face_down", "i8", VALUES),  # the number of each value that is undealt or hidden
    ("held", _HAND, 2),
    ("games", "i8"),
    ("wins", "i8", 2),
    ("log", MOVE_LOG),
    view=VIEW,
)
