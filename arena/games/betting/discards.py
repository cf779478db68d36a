"""Throwing cards away, in draw poker and in some variants of hold'em."""

import re
from collections.abc import Sequence

from arena.cards.notation import Card, parse_cards
from arena.compiling.kernel import dual
from arena.errors import ArenaError
from arena.games.actions import KIND_BITS, Action, action_kind

DISCARDS = action_kind("discard", 7, takes_amount=True)
_COMMAND = re.compile(r"(?:discard|throw away|throw|exchange|swap|replace|(?P<keep>keep|hold)) (?P<cards>.+)")
_FILLERS = ("and", "the", "my", "card", "cards")


@dual
def discarding(places: int) -> Action:
    """`places` has a bit for each of the view's cards that is to go."""
    return Action(DISCARDS | places << KIND_BITS)


@dual
def discarding_cards(cards: Sequence[Card], hand: Sequence[Card]) -> Action:
    places = 0
    for card in cards:
        place = 0
        while place < len(hand) and hand[place] != card:
            place += 1
        if place == len(hand) or places >> place & 1:
            raise ValueError("discard takes different cards from view.cards")
        places |= 1 << place
    return discarding(places)


def read_discards(words: str, hand: Sequence[Card]) -> Action | None:
    """'discard 2c 7d', 'discard 1, 2 and 4' or 'keep As Ah'."""
    command = _COMMAND.fullmatch(words)
    if command is None or re.match(r"\d cards?\b", command["cards"]):  # a number of cards doesn't say which
        return None
    places = _places_named(re.sub(r" ([♣♦♥♠])", r"\1", command["cards"]).replace(",", " ").split(), hand)
    if not places:
        return None
    return discarding(places ^ (1 << len(hand)) - 1 if command["keep"] else places)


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
