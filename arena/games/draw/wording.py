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
from arena.games.wording import last_phrase

EXCHANGES = {"stand pat": discarding(0)} | {
    " ".join(["discard", *(str(place + 1) for place in places)]): discarding(
        sum(1 << each for each in places)
    )
    for count in range(1, MAX_DISCARDS + 1)
    for places in combinations(range(HAND_SIZE), count)
}
"""Cards are numbered from 1, lowest first."""

_STANDING = ("stand", "pat", "discard none", "discard nothing", "keep all", "check", "call")
_THROWING = ("discard", "throw", "throw away", "exchange", "swap", "replace")
_KEEPING = ("keep", "hold")
_FILLERS = ("and", "the", "my", "card", "cards")
_RANK_IN_WORDS = re.compile(
    "(?:deuce|trey|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king|ace)e?s?"
)


def drawing(count: int) -> str:
    return f"draws {count}" if count else "stands pat"


def read_exchange(words: str, hand: Sequence[Card]) -> Action | None:
    """'discard 2c 7d', 'discard 1, 2 and 4', 'keep As Ah' or 'stand pat'."""
    verb = last_phrase(words, [*_STANDING, *_THROWING, *_KEEPING])
    if verb is None or verb in _STANDING:
        return discarding(0) if verb else None
    rest = f" {words} ".rpartition(f" {verb} ")[2]
    if re.match(r"\d cards? ", rest):  # a number of cards doesn't say which
        return None
    places = _places_named(re.sub(r" ([♣♦♥♠])", r"\1", rest).replace(",", " ").split(), hand)
    if not places:
        return None
    action = discarding(places ^ (1 << HAND_SIZE) - 1 if verb in _KEEPING else places)
    return action if action in EXCHANGES.values() else None


def _places_named(words: Sequence[str], hand: Sequence[Card]) -> int:
    """Reads as far as the words are cards or their numbers. 0 if any of those isn't in the hand."""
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
                return 0 if _RANK_IN_WORDS.fullmatch(word) else places
        if not named or not set(named) <= set(hand):
            return 0
        places |= sum(1 << hand.index(card) for card in named)
    return places
