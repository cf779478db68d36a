"""The exchange in words."""

import re
from collections.abc import Sequence
from itertools import combinations

from arena.cards.notation import Card, parse_cards
from arena.errors import ArenaError
from arena.games.actions import Action
from arena.games.draw.actions import discarding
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
_COMMAND = re.compile(r"(?:discard|throw away|throw|exchange|swap|replace|(?P<keep>keep|hold)) (?P<cards>.+)")
_FILLERS = ("and", "the", "my", "card", "cards")


def drawing(count: int) -> str:
    return f"draws {count}" if count else "stands pat"


def read_exchange(words: str, hand: Sequence[Card]) -> Action | None:
    """'discard 2c 7d', 'discard 1, 2 and 4', 'keep As Ah' or 'stand pat'."""
    if words in _STANDING:
        return discarding(0)
    command = _COMMAND.fullmatch(words)
    if command is None or re.match(r"\d cards?\b", command["cards"]):  # a number of cards doesn't say which
        return None
    places = _places_named(re.sub(r" ([♣♦♥♠])", r"\1", command["cards"]).replace(",", " ").split(), hand)
    if not places:
        return None
    action = discarding(places ^ (1 << HAND_SIZE) - 1 if command["keep"] else places)
    return action if action in EXCHANGES.values() else None


def _places_named(words: Sequence[str], hand: Sequence[Card]) -> int:
    """0 unless every word is a card in the hand, or its number."""
    places = 0
    jokers = [card for card in hand if card.rank > 14]
    for word in words:
        if word in _FILLERS:
            continue
        if word.isdecimal():
            named = [card for place, card in enumerate(hand, 1) if str(place) == word]
        elif word in ("joker", "jokers"):
            named = jokers
        else:
            try:
                named = parse_cards(word, jokers=True)
            except ArenaError:
                return 0
        if not named or not set(named) <= set(hand):
            return 0
        places |= sum(1 << hand.index(card) for card in named)
    return places
