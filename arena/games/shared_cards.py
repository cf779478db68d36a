"""What AIVAT and the solvers need to know of a game in which private cards go with a board."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arena.compiling.kernel import Array, Record, layout
from arena.compiling.pointers import record_caster

SHOWN_CARDS = layout(("holding", "i8", 5), ("board", "i8", 5))
shown_cards_at = record_caster(SHOWN_CARDS)


class SharedCards(NamedTuple):
    """The table keeps each seat's cards in `holes`. A holding is a row of cards, and so is its board."""

    pack: Sequence[int]
    hole_cards: int
    board_sizes: Sequence[int]
    """On each street."""
    qualities: Callable[[Array, Array], Array]
    values: Callable[[Array, Array], Array]
    """At a showdown, where the higher wins."""
    show: Callable[[Record, int], int]
    """A kernel of a table, and the address of a SHOWN_CARDS record. It puts those cards in the view."""
    buckets: Callable[[Array, Array, int], Array]
    """At RUNOUT detail, of many holdings on one board, with so many steps."""
    bucket_counts: Callable[[int, int], list[int]]
    """For a size of board and so many steps. A bucket's remainder by any of them is a coarser bucket."""
