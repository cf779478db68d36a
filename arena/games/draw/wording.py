"""The exchange in words."""

from collections.abc import Sequence
from itertools import combinations

from arena.cards.notation import Card
from arena.games.actions import Action
from arena.games.betting.discards import discarding, read_discards
from arena.games.draw.exchange import MAX_DISCARDS
from arena.games.draw.ranking import HAND_SIZE

EXCHANGES = {"stand pat": discarding(0)} | {
    " ".join(["discard", *(str(place + 1) for place in places)]): discarding(
        sum(1 << each for each in places)
    )
    for count in range(1, MAX_DISCARDS + 1)
    for places in combinations(range(HAND_SIZE), count)
}
"""Cards are numbered from 1, lowest first."""

_STANDING = ("stand", "pat", "stand pat", "discard none", "discard nothing", "keep all", "check", "call")


def drawing(count: int) -> str:
    return f"draws {count}" if count else "stands pat"


def read_exchange(words: str, hand: Sequence[Card]) -> Action | None:
    """'discard 2c 7d', 'discard 1, 2 and 4', 'keep As Ah' or 'stand pat'."""
    if words in _STANDING:
        return discarding(0)
    action = read_discards(words, hand)
    return action if action in EXCHANGES.values() else None
