"""A five-card draw table's record."""

from arena.compiling.kernel import layout
from arena.games.betting.layout import BETTING, STAKES
from arena.games.draw.exchange import MAX_DISCARDS
from arena.games.draw.ranking import HAND_SIZE
from arena.games.table import table_layout

MAX_PLAYERS = 6  # each may need eight cards
NOT_DRAWN = -1

VIEW = layout(
    # For the seat that is being shown the view.
    ("quality", "f8"),
    ("percentile", "f8"),
    ("value", "i8"),
    ("prospect", "i8"),
    ("usual_count", "i8"),
    ("usual_discards", "i8", MAX_DISCARDS),
    ("discard_count", "i8"),
    ("discards", "i8", MAX_DISCARDS),
    # For everyone.
    ("wild", "i8"),  # a bit for each wild card
    ("first_round", "?"),
    ("exchanging", "?"),
    ("drawn", "i8", MAX_PLAYERS),
    ("betting", BETTING),
)

TABLE = table_layout(
    ("stakes", STAKES),
    ("five_of_a_kind", "?"),
    ("qualities", "i8"),  # the address of every hand's quality and percentile
    ("dealt_hands", "i8", (MAX_PLAYERS, HAND_SIZE)),  # this and `hands` run from the lowest card
    ("replacements", "i8", (MAX_PLAYERS, MAX_DISCARDS)),
    ("discarded", "i8", MAX_PLAYERS),  # a bit for each place in the dealt hand
    ("hands", "i8", (MAX_PLAYERS, HAND_SIZE)),
    ("values", "i8", MAX_PLAYERS),
    ("trial_hand", "i8", HAND_SIZE),  # the rest is for measuring luck
    ("trial_values", "i8", MAX_PLAYERS),
    ("trial_strengths", "f8", MAX_PLAYERS),
    view=VIEW,
)
