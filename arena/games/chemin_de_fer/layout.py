"""A chemin-de-fer table's record."""

from arena.compiling.kernel import layout
from arena.games.banking.move_log import MOVE_LOG
from arena.games.table import COMMON_FIELDS, table_layout

PLAYER, BANKER = range(2)
ROLES = ("player", "banker")
BETTING, PLAYING = range(2)
DECISIONS = ("bet", "play")

VALUES = 10
MOST_CARDS = 6
NATURAL = 8
FREE_TOTAL = 5
"""The player must draw below this, and stand above it."""
STOOD = VALUES
"""What the banker is shown in place of a third card's value, when the player took none."""
CASES = STOOD + 1

_HAND = layout(("total", "i8"), ("count", "i8"), ("cards", "u1", 3))
_SCORE = layout(("coups", "i8"), ("staked", "i8"), ("won", "i8"), ("wins", "i8"), ("ties", "i8"))

VIEW = layout(
    ("asked", "i8"),
    ("banker", "i8"),  # a seat
    ("min_bet", "i8"),
    ("max_bet", "i8"),
    ("stake", "i8"),
    ("total", "i8"),
    ("card_count", "i8"),
    ("face_up_count", "i8"),
    ("shown", "i8"),  # the player's third card's value, or STOOD
    ("opponent_total", "i8"),  # these two and the opponent's cards are blank until the coup is over
    ("opponent_count", "i8"),
    ("cards", "i8", 3),
    ("face_up", "i8", 1),
    ("opponent_cards", "i8", 3),
    ("unseen", "i8", VALUES),
    *COMMON_FIELDS,
)

TABLE = table_layout(
    ("replacement", "?"),
    ("full_shoe", "i8", VALUES),  # the number of cards of each value
    ("shoe", "i8", VALUES),  # and as this coup began
    ("cut_card", "i8"),  # how many cards into the shoe it lies
    ("until_cut_card", "i8"),
    ("held", _HAND, 2),  # by role
    ("scores", _SCORE, (2, 2)),  # by seat and role
    ("log", MOVE_LOG),
    view=VIEW,
)
