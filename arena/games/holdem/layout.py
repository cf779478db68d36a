"""A hold'em table's record."""

from typing import Any

from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Layout, layout
from arena.games.betting.layout import BETTING, STAKES
from arena.games.table import MAX_SEATS, table_layout

STREETS = ("preflop", "flop", "turn", "river")
PREFLOP, FLOP, TURN, RIVER = range(len(STREETS))
HOLE_CARDS = 2
BOARD_CARDS = 5
BOARD_SIZES = (0, 3, 4, 5)


def holdem_view(board_cards: int, *more: tuple[Any, ...]) -> Layout:
    return layout(
        ("holding", "i8"),  # masks of one's own cards and of the board, for looking up quality
        ("board_mask", "i8"),
        ("board_class", "i8"),  # where the quality tables have it
        ("board_count", "i8"),
        ("board", "i8", board_cards),
        *more,
        ("betting", BETTING),
    )


def holdem_table(hole_cards: int, view: Layout, *more: tuple[Any, ...]) -> Layout:
    return table_layout(
        ("stakes", STAKES),
        ("holes", "i8", (MAX_SEATS, hole_cards)),
        ("holdings", "i8", MAX_SEATS),  # as they were dealt
        ("values", "i8", MAX_SEATS),
        ("mucking", "i8"),  # seats that give up at the showdown, which happens only in recorded hands
        *more,
        view=view,
    )


VIEW = holdem_view(BOARD_CARDS)
TABLE = holdem_table(
    HOLE_CARDS,
    VIEW,
    ("prefetches", "?"),
    ("next_board", "i8"),  # the one last prefetched
    ("next_class", "i8"),
    ("equities", "f8", MAX_SEATS),  # the rest is for measuring luck
    ("equities_live", "i8"),  # the seats that they were worked out among
    ("unseen", "i8", DECK_SIZE + BOARD_CARDS),  # as their keys
)


def street_name(street: int) -> str:
    """A twist's board may go on after the river."""
    return STREETS[street] if street <= RIVER else f"river {street - TURN}"
