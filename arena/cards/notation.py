"""Cards as numbers and as text."""

import re
from collections.abc import Iterable
from numbers import Integral
from typing import Any, Self

from arena.errors import ArenaError
from arena.on_demand import OnDemand

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK_SIZE = 52
JOKERS = ("X1", "X2")
"""Cards 52 and 53, which only some decks have."""

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2)
# Phones add a variation selector after a suit sign.
_SEPARATORS = re.compile(r"[\s,;\ufe0e\ufe0f]+")
_CARD = re.compile(r"(?:10|[2-9tjqka])[cdhs]")
_CARD_OR_JOKER = re.compile(rf"joker|x[12]|{_CARD.pattern}")


def rank_of(card: int) -> int:
    return card // 4 + 2


def suit_of(card: int) -> int:
    return card % 4


class Card(int):
    """A card: the number 4 * (rank - 2) + suit, so cards sort by rank. It prints as As, Td or 2c."""

    __slots__ = ()

    def __new__(cls, card: Any = 0) -> Self:
        """From its number, or from its name, as in Card("As")."""
        if isinstance(card, str) and not card.strip().isdecimal():
            cards = parse_cards(card, jokers=True)
            if len(cards) != 1:
                raise ArenaError(f"{card[:40]!r} should be one card, such as As or 10h.")
            card = cards[0]
        return super().__new__(cls, card)

    # Bots read these more than anything else, so each answer is worked out once.
    _from_stored: Any = OnDemand(lambda number: int.__new__(Card, number)).__getitem__
    rank: int = property(OnDemand(rank_of).__getitem__)  # type: ignore[assignment]
    """2 to 14: a jack is 11 and an ace 14. A joker is 15."""
    suit: int = property(OnDemand(suit_of).__getitem__)  # type: ignore[assignment]
    """0 to 3: clubs, diamonds, hearts, spades."""

    def __repr__(self) -> str:
        return RANKS[self // 4] + SUITS[self % 4] if self < DECK_SIZE else JOKERS[self - DECK_SIZE]


def parse_cards(text: str, *, jokers: bool = False) -> list[Card]:
    """Reads different cards as people type them: 'As Kd', 'AsKd', '10h', 'a♠'; and 'X1' or 'joker'."""
    cards: list[Card] = []
    pattern = _CARD_OR_JOKER if jokers else _CARD
    for word in _SEPARATORS.split(text):
        spelled = word.lower().translate(_SUIT_SIGNS)
        if pattern.sub("", spelled):
            raise ArenaError(
                f"Can't read {word[:40]!r} as cards. A card is a rank (2 to 10, T, J, Q, K, A) "
                "and a suit (c, d, h, s), such as As or 10h." + (" A joker is X1 or X2." if jokers else "")
            )
        for name in pattern.findall(spelled):
            cards.append(Card(DECK_SIZE + (DECK_SIZE in cards)) if name == "joker" else _card_named(name))
    require_different(cards)
    return cards


def as_cards(cards: Any) -> list[int]:
    """From text, or from a sequence of cards or of their names."""
    if isinstance(cards, str):
        return list(parse_cards(cards))
    if all(type(card) is Card and 0 <= card < DECK_SIZE for card in cards):  # a view's, and quick
        return list(cards)
    if all(isinstance(card, str) for card in cards):
        return list(parse_cards(" ".join(cards)))
    if not all(isinstance(card, Integral) and 0 <= int(card) < DECK_SIZE for card in cards):
        raise ArenaError(f"{cards!r:.60} are not cards.")
    return [int(card) for card in cards]


def _card_named(name: str) -> Card:
    if name.upper() in JOKERS:
        return Card(DECK_SIZE + JOKERS.index(name.upper()))
    return Card(4 * RANKS.index(name[:-1].replace("10", "t").upper()) + SUITS.index(name[-1]))


def require_different(cards: Iterable[int]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise ArenaError(f"The card {Card(card)} appears twice.")
        seen.add(card)


def spell(cards: Iterable[int], separator: str = " ") -> str:
    """Cards as text, such as "As Kd"."""
    return separator.join(repr(Card(card)) for card in cards)
