"""A pontoon table's record."""

from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import layout
from arena.games.banking.move_log import MOVE_LOG
from arena.games.table import COMMON_FIELDS, table_layout

MOST_SEATS = 7
MOST_HANDS = 4
MOST_CARDS = 12
"""In one hand: four aces, four 2s and three 3s make 21, and one more busts it."""
_MOST_HELD = 30
"""In four hands, none of which can pass 31: the lowest 30 cards of a deck come to more than 124."""

BETTING, PLAYING, THROWING = range(3)
DECISIONS = ("bet", "play", "throw")
STANDING, BUST, UNDECLARED = range(3)
"""What the table knows of a hand. It isn't told what a double's card, or the dealer's last, has made."""
PASSES, ROTATES, STAYS = range(3)
DEALS = ("passes", "rotates", "stays")

_HAND = layout(
    ("bet", "i8"),
    ("hard", "i8"),
    ("count", "i8"),
    ("has_ace", "?"),
    ("cards", "u1", MOST_CARDS),
)
_SEAT = layout(
    ("hand_count", "i8"),
    ("hands", _HAND, MOST_HANDS),
    ("first_bet", "i8"),
    ("natural", "?"),
    ("kept", "i8"),  # a bit for each card that it hasn't thrown in
)
_SCORE = layout(
    ("rounds", "i8"),
    ("naturals", "i8"),
    ("deals", "i8"),
    ("dealer_won", "i8"),
    ("dealer_staked", "i8"),  # the first bets against it
    ("player_won", "i8"),
    ("player_staked", "i8"),
)

VIEW = layout(
    ("asked", "i8"),
    ("dealer", "i8"),
    ("playing", "i8"),  # which of the acting seat's hands
    ("min_bet", "i8"),
    ("max_bet", "i8"),
    ("total", "i8"),
    ("card_count", "i8"),
    ("thrown_count", "i8"),
    ("dealer_total", "i8"),  # this and the face-up cards are filled in once the round is over
    ("bets", "i8", MOST_SEATS),
    ("soft", "?"),
    ("can_hit", "?"),
    ("can_double", "?"),
    ("can_split", "?"),
    ("card_counts", "i8", MOST_SEATS),
    ("live_hands", "i8", MOST_SEATS),
    ("naturals", "u1", MOST_SEATS),
    ("sizes", "u1", MOST_SEATS * MOST_HANDS),  # how many cards each hand has, at its hand_place
    ("standings", "u1", MOST_SEATS * MOST_HANDS),
    ("own_hands", "u1", MOST_HANDS * MOST_CARDS),
    ("cards", "i8", _MOST_HELD),
    ("face_up_seats", "u1", DECK_SIZE),
    *COMMON_FIELDS,
    ("moves", "i8", DECK_SIZE),  # the face-up cards, which lie here so that no decision has to copy them
)

TABLE = table_layout(
    ("deal", "i8"),
    ("split_hands", "i8"),
    ("stacking", "?"),
    ("next_dealer", "i8"),
    ("players", _SEAT, MOST_SEATS),
    ("scores", _SCORE, MOST_SEATS),
    ("log", MOVE_LOG),
    view=VIEW,
)
