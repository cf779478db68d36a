"""A brag table's record."""

from arena.cards.brag import BRAG_HAND, HAND_SIZE
from arena.compiling.kernel import layout
from arena.games.betting.layout import BETTING, STAKES
from arena.games.table import MAX_SEATS, table_layout

VIEW = layout(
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
    ("betting", BETTING),
)

TABLE = table_layout(
    ("stakes", STAKES),
    ("deal_blind", "?"),
    ("rounds", "i8"),
    ("limit", "i8"),
    ("ranking", "i8"),  # the address of the ranked hands
    ("holes", "i8", (MAX_SEATS, HAND_SIZE)),
    ("ranked", BRAG_HAND, MAX_SEATS),
    ("values", "i8", MAX_SEATS),
    view=VIEW,
)
