"""A hold'em table's record."""

from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import layout
from arena.games.betting.layout import BETTING, STAKES
from arena.games.table import MAX_SEATS, table_layout

STREETS = ("preflop", "flop", "turn", "river")
PREFLOP, FLOP, TURN, RIVER = range(len(STREETS))
HOLE_CARDS = 2
BOARD_CARDS = 5
BOARD_SIZES = (0, 3, 4, 5)

VIEW = layout(
    ("holding", "i8"),  # masks of one's own cards and of the board, for looking up quality
    ("board_mask", "i8"),
    ("board_class", "i8"),  # where the quality tables have it
    ("board_count", "i8"),
    ("board", "i8", BOARD_CARDS),
    ("betting", BETTING),
)

TABLE = table_layout(
    ("stakes", STAKES),
    ("holes", "i8", (MAX_SEATS, HOLE_CARDS)),
    ("holdings", "i8", MAX_SEATS),
    ("values", "i8", MAX_SEATS),
    ("mucking", "i8"),  # seats that give up at the showdown, which happens only in recorded hands
    ("prefetches", "?"),
    ("next_board", "i8"),  # the one last prefetched
    ("next_class", "i8"),
    ("equities", "f8", MAX_SEATS),  # the rest is for measuring luck
    ("equities_live", "i8"),  # the seats that they were worked out among
    ("unseen", "i8", DECK_SIZE + BOARD_CARDS),  # as their keys
    view=VIEW,
)
