"""The records of a betting game: its stakes, and the public state of a hand."""

from arena.compiling.kernel import layout
from arena.games.table import COMMON_FIELDS, MAX_SEATS

MAX_HAND_CARDS = 5
MAX_STREETS = 4
MAX_MOVES = 1024

STRUCTURES = ("limit", "pot-limit", "no-limit", "doubling")
LIMIT, POT_LIMIT, NO_LIMIT, DOUBLING = range(len(STRUCTURES))
CARRY_MODES = ("reset", "rebuy", "elimination")
RESET, REBUY, ELIMINATION = range(len(CARRY_MODES))

STAKES = layout(
    ("structure", "i8"),
    ("carry", "i8"),
    ("big_blind", "i8"),  # or the ante, in a game without blinds
    ("min_bet", "i8"),
    ("opening_raise", "i8"),  # the least raise before the flop, which a straddle makes larger
    ("opening_bets", "i8"),  # how many of the first street's bets the forced ones count for
    ("cap", "i8"),  # the most that one player can put into a hand
    ("rise_every", "i8"),
    ("rise_factor", "f8"),
    ("dead_antes", "?"),  # one player antes for the table, so nobody has to match it
    ("stacks", "i8", MAX_SEATS),
    ("antes", "i8", MAX_SEATS),  # these two run from the small blind
    ("blinds", "i8", MAX_SEATS),  # negative for a newcomer's post, which leaves the order of play alone
    ("bet_sizes", "i8", MAX_STREETS),
    ("max_bets", "i8", MAX_STREETS),  # in the doubling structure, for the hand so far
)

MOVE = layout(("seat", "i8"), ("street", "i8"), ("action", "i8"), ("paid", "i8"), ("total", "i8"))
SHOWN = layout(
    ("seat", "i8"),
    ("quality", "f8"),
    ("percentile", "f8"),
    ("card_count", "i8"),
    ("cards", "i8", MAX_HAND_CARDS),
)

BETTING = layout(
    *COMMON_FIELDS,
    # For the seat that is being shown the view.
    ("to_call", "i8"),
    ("bet", "i8"),
    ("stack", "i8"),
    ("min_raise_to", "i8"),
    ("max_raise_to", "i8"),
    ("raise_bar", "i8"),  # the rule that forbids a raise, or 0
    ("card_count", "i8"),
    ("cards", "i8", MAX_HAND_CARDS),
    # For everyone.
    ("street", "i8"),
    ("button", "i8"),
    ("players_dealt", "i8"),
    ("players_in", "i8"),
    ("pot", "i8"),
    ("dead", "i8"),  # the part of the pot that is in nobody's `paid`
    ("stake", "i8"),  # the total to match
    ("full_raise", "i8"),
    ("bet_count", "i8"),
    ("big_blind", "i8"),
    ("rise", "f8"),  # how many times the blinds have grown
    # A bit for each seat.
    ("live", "i8"),
    ("able", "i8"),  # live, and with chips to bet
    ("waiting", "i8"),  # yet to act on the stake
    ("acted", "i8"),  # in this round
    ("raised", "i8"),  # in this round
    ("entered", "i8"),
    ("showing", "i8"),
    ("bankrolls", "i8", MAX_SEATS),  # as the hand began
    ("stacks", "i8", MAX_SEATS),
    ("bets", "i8", MAX_SEATS),
    ("paid", "i8", MAX_SEATS),
    ("folded", "u1", MAX_SEATS),  # numba has no arrays of booleans in records
    ("shown_count", "i8"),
    ("shown", SHOWN, MAX_SEATS),
    ("moves", MOVE, MAX_MOVES),
)
