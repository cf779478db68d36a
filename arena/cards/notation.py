"""Cards as numbers and as text."""

import re
from collections.abc import Iterable

from arena.errors import ArenaError

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK_SIZE = 52

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2)
# Phones add a variation selector after a suit sign.
_SEPARATORS = re.compile(r"[\s,;\ufe0e\ufe0f]+")
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs])")


class Card(int):
    """A card: the number 4 * (rank - 2) + suit, so cards sort by rank. It prints as As, Td or 2c."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """2 to 14: a jack is 11 and an ace 14."""
        return self // 4 + 2

    @property
    def suit(self) -> int:
        """0 to 3: clubs, diamonds, hearts, spades."""
        return self % 4

    def __repr__(self) -> str:
        return RANKS[self // 4] + SUITS[self % 4]


def parse_cards(text: str) -> list[Card]:
    """Reads different cards as people type them: 'As Kd', 'AsKd', '10h', 'a♠'."""
    cards: list[Card] = []
    for word in _SEPARATORS.split(text):
        spelled = word.lower().translate(_SUIT_SIGNS)
        if _CARD.sub("", spelled):
            raise ArenaError(
                f"Can't read {word[:40]!r} as cards. A card is a rank (2 to 10, T, J, Q, K, A) "
                "and a suit (c, d, h, s), such as As or 10h."
            )
        for rank, suit in _CARD.findall(spelled):
            cards.append(Card(4 * RANKS.index("T" if rank == "10" else rank.upper()) + SUITS.index(suit)))
    require_different(cards)
    return cards


def require_different(cards: Iterable[int]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise ArenaError(f"The card {Card(card)} appears twice.")
        seen.add(card)


def spell(cards: Iterable[int], separator: str = " ") -> str:
    return separator.join(repr(Card(card)) for card in cards)
