"""What AIVAT and the solvers need to know of a game in which private cards go with a board."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arena.compiling.kernel import Array, Record, layout
from arena.compiling.pointers import record_caster

SHOWN_CARDS = layout(("holding", "i8", 5), ("board", "i8", 5))
shown_cards_at = record_caster(SHOWN_CARDS)


class Runouts(NamedTuple):
    """A game's buckets at RUNOUT detail. The last argument of each function is the number of steps."""

    buckets: Callable[[Array, Array, int], Array]
    """Of many holdings on one board."""
    counts: Callable[[int, int], list[int]]
    """For a size of board. A bucket's remainder by any of them is a coarser bucket."""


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
    runouts: Runouts | None = None
    """With these, two seats can be solved over whole ranges."""
