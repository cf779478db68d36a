"""Rebuilds a shoe of which a view knows only how many cards of each value are left."""

from arena.cards.deck import set_aside
from arena.compiling.kernel import Array, Record, kernel


@kernel
def count_undealt(deck: Record, values: Array, value: int) -> int:
    """`values` has each card's value."""
    count = 0
    for card in deck.cards[deck.dealt : deck.size]:
        count += values[card] == value
    return count


@kernel
def set_aside_surplus(deck: Record, values: Array, value: int, left: int) -> None:
    """Deals cards of this value until only so many are left."""
    surplus = count_undealt(deck, values, value) - left
    for place in range(deck.dealt, deck.size):
        if surplus > 0 and values[deck.cards[place]] == value:
            set_aside(deck, int(deck.cards[place]))
            surplus -= 1
