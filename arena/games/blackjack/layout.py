"""A blackjack table's record."""

from arena.compiling.kernel import layout
from arena.games.table import COMMON_FIELDS, table_layout

SEATS = 7
MAX_HANDS = 8
HAND_CARDS = 21
ROUND_CARDS = (SEATS * MAX_HANDS + 1) * HAND_CARDS
VALUES = 12
"""The length of an array that is indexed by a card's value, 2 to 11."""
TENTHS = 10
"""Money is counted in tenths of a chip, so that 3:2, 6:5 and half a bet are whole."""
UNLIMITED = 10**18
MAX_COUNT = 10
"""Results by count lump together all beyond this, on either side."""

SEAT_SHIFT = 5
"""A byte holds both a seat and the kind of its action, which is below 32."""

DECISIONS = ("bet", "insurance", "play")
BETTING, INSURING, PLAYING = range(3)

HAND = layout(
    ("stake", "i8"),
    ("hard", "u4"),
    ("card_count", "u1"),  # unsigned, since numba spends time checking a signed index for being negative
    ("has_ace", "?"),
    ("surrendered", "?"),
    ("cards", "u1", HAND_CARDS),
)

BOX = layout(
    ("funds", "i8"),  # before the round
    ("staked", "i8"),
    ("insurance", "i8"),
    ("hand_count", "u4"),
    ("playing", "u4"),
    ("hands", HAND, MAX_HANDS),
)
"""One seat's place on the felt."""

SUMS = layout(
    ("rounds", "f8"),
    ("played", "f8"),
    ("bet", "f8"),
    ("won", "f8"),
    ("bet_squared", "f8"),
    ("bet_by_won", "f8"),
    ("won_squared", "f8"),
)

TALLY = layout(
    ("wins", "f8"),
    ("losses", "f8"),
    ("naturals", "f8"),
    ("gained", "f8"),
    ("sittings", "f8"),
    ("ruined", "f8"),
    ("by_count", SUMS, 2 * MAX_COUNT + 1),
)

VIEW = layout(
    ("hit_soft_17", "?"),
    ("peek", "?"),
    ("double_after_split", "?"),
    ("resplit_aces", "?"),
    ("hit_split_aces", "?"),
    ("surrender", "?"),
    ("insurance", "?"),
    ("even_money", "?"),
    ("split_hands", "i8"),
    ("natural_pays", "i8"),  # in tenths of the bet
    ("min_bet", "i8"),  # these two and `bets` are in whole chips
    ("max_bet", "i8"),
    ("shoe_size", "i8"),
    ("shoe", "i8", VALUES),
    ("discarded", "i8", VALUES),  # in the earlier rounds of this shoe
    ("discard_count", "i8"),
    ("shuffles", "i8"),
    ("shuffled", "?"),
    ("soft", "?"),
    ("can_hit", "?"),
    ("can_double", "?"),
    ("can_split", "?"),
    ("can_surrender", "?"),
    ("decision", "i8"),
    ("funds", "i8"),
    ("total", "i8"),
    ("pair", "i8"),
    ("up", "i8"),
    ("hand_count", "i8"),
    ("dealer_total", "i8"),
    ("bets", "i8", SEATS),
    ("card_count", "i8"),
    ("cards", "i8", HAND_CARDS),
    ("dealer_card_count", "i8"),
    ("dealer_cards", "i8", HAND_CARDS),
    ("gains", "f8", SEATS),  # these three are filled only for a result
    ("totals", "i8", MAX_HANDS),
    ("own_hands", HAND, MAX_HANDS),
    ("bankrolls", "i8", SEATS),  # as the round began
    ("action_count", "i8"),
    ("actions", "u1", ROUND_CARDS + 2 * SEATS),  # a seat's number above an action's kind
    *COMMON_FIELDS,
    ("moves", "i8", ROUND_CARDS),  # the cards exposed in this round
)

TABLE = table_layout(
    ("doubling_totals", "i8"),  # a bit for each hard total
    ("soft_doubling", "?"),
    ("counting_dealer", "?"),
    ("refilled", "?"),
    ("shuffle_below", "i8"),
    ("count_values", "f8", VALUES),  # of the count by which results are kept
    ("count", "i8"),  # as the round began
    ("coming_words", "u8", 4),  # the random numbers that start the next shuffle
    ("ready", "i8"),  # how far the deck is shuffled
    ("hole", "u1"),
    ("hole_shown_at", "i8"),  # its place among the exposed cards
    ("bettors", "i8"),
    ("dealer", HAND),
    ("bystander", HAND),
    ("boxes", BOX, SEATS),
    # No rule reads what follows.
    ("tallies", TALLY, SEATS),
    view=VIEW,
)
