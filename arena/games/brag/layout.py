"""A brag table's record."""

from arena.cards.brag import BRAG_HAND, HAND_SIZE
from arena.compiling.kernel import layout
from arena.games.betting.layout import BETTING, STAKES
from arena.games.table import MAX_SEATS, table_layout
from arena.games.variants.layout import VARIANT, VARIANT_VIEW

_VIEW_FIELDS = (
    ("quality", "f8"),
    ("percentile", "f8"),
    ("can_see", "?"),
    ("traditional", "?"),
    ("wild", "i8"),  # a bit for each wild card
    ("blind", "i8"),  # a bit for each seat that hasn't looked
    ("round_seats", "i8"),  # those who were bidding as the round began
    ("first_bidder", "i8"),  # the seat that first paid in this round, or NOBODY
    ("covering", "i8"),  # a bit for each seat that has covered the pot
    ("cover_count", "i8"),
    ("coverers", "u1", MAX_SEATS),  # in the order that they covered
    ("covered_pots", "i8", MAX_SEATS),
)
_TABLE_FIELDS = (
    ("stakes", STAKES),
    ("deal_blind", "?"),
    ("rounds", "i8"),
    ("limit", "i8"),
    ("ranking", "i8"),  # the address of the ranked hands
    ("holes", "i8", (MAX_SEATS, HAND_SIZE)),
    ("ranked", BRAG_HAND, MAX_SEATS),
    ("values", "i8", MAX_SEATS),
)
_EMPTY_BOARD = ("board_count", "i8"), ("board", "i8", 1)

VIEW = layout(*_VIEW_FIELDS, ("betting", BETTING))
TABLE = table_layout(*_TABLE_FIELDS, view=VIEW)
TWISTED_VIEW = layout(*_VIEW_FIELDS, *_EMPTY_BOARD, ("variant", VARIANT_VIEW), ("betting", BETTING))
TWISTED_TABLE = table_layout(
    *_TABLE_FIELDS,
    ("strengths", "i8"),  # the address of the hands as the twist ranks them
    ("variant", VARIANT),
    view=TWISTED_VIEW,
)
