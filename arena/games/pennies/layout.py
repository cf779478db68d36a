"""A pennies table's record."""

from arena.compiling.kernel import layout
from arena.games.table import COMMON_FIELDS, table_layout

MATCHER, OTHER = range(2)
"""The seats. The matcher wins when the two coins are alike."""
REMEMBERED = 16
STRETCH_ENDS = (10, 24, 40, 200)
"""Wins are counted apart up to each of these plays, and after the last, to show who learns."""

VIEW = layout(
    ("remembered", "i8"),
    ("matcher_picks", "i8", REMEMBERED),  # in earlier plays, the latest last
    ("other_picks", "i8", REMEMBERED),
    ("shown", "i8", 2),  # this play's picks, once both are made
    *COMMON_FIELDS,
)

TABLE = table_layout(
    ("hidden_pick", "i8"),
    ("wins", "i8", (2, len(STRETCH_ENDS) + 1)),
    view=VIEW,
)
