"""What AIVAT needs to know of a game in which private cards go with a board."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arena.compiling.kernel import Array


class SharedCards(NamedTuple):
    """The table keeps each seat's cards in `holes`. Both functions take a holding and a board in each row."""

    pack: Sequence[int]
    hole_cards: int
    board_sizes: Sequence[int]
    """On each street."""
    qualities: Callable[[Array, Array], Array]
    values: Callable[[Array, Array], Array]
    """At a showdown, where the higher wins."""
