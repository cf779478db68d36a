"""A seat's five cards: their value, their figures, and their exchange."""

from arena.compiling.kernel import Array, Record, inlined, kernel
from arena.games.draw.layout import NOT_DRAWN
from arena.games.draw.quality.builder import AFTER, BEFORE
from arena.games.draw.quality.tables import draw_figures
from arena.games.draw.ranking import HAND_SIZE, five_card_value


@inlined
def sort_hand(cards: Array) -> None:
    for end in range(1, HAND_SIZE):
        for place in range(end, 0, -1):
            left, right = cards[place - 1], cards[place]
            cards[place - 1], cards[place] = min(left, right), max(left, right)


@kernel
def fill_hand(table: Record, seat: int, discards: int, hand: Array) -> int:
    """Writes the seat's hand as it is after these discards, and returns its value."""
    taken = 0
    for place in range(HAND_SIZE):
        hand[place] = table.dealt_hands[seat, place]
        if discards >> place & 1:
            hand[place] = table.replacements[seat, taken]
            taken += 1
    if taken:
        sort_hand(hand)
    return five_card_value(hand, table.spot.wild, table.five_of_a_kind)


@inlined
def own_figures(table: Record, seat: int, discards: Array) -> tuple[float, float]:
    """The hand's quality and percentile, to someone who knows these discards."""
    stage = BEFORE if table.spot.drawn[seat] == NOT_DRAWN else AFTER
    return draw_figures(table.qualities, table.hands[seat], stage, discards)


@inlined
def public_figures(table: Record, seat: int) -> tuple[float, float]:
    """The same to someone who sees only the five cards."""
    return own_figures(table, seat, table.spot.discards[:0])


@inlined
def pick_cards(hand: Array, places: int, picked: Array) -> int:
    """Fills `picked` with the cards at these places, then with zeros, and returns their number."""
    count = 0
    for place in range(len(picked)):
        picked[place] = 0
    for place in range(HAND_SIZE):
        if places >> place & 1:
            picked[count] = hand[place]
            count += 1
    return count
