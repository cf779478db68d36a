"""A deck or shoe that lives in a table's record, and is shuffled only as far as it is dealt.

An imperfect shuffle orders the whole deck at once: see `shuffling` for how a game adopts it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numba
import numpy as np

from arena.cards.riffles import shuffle_by_hand
from arena.cards.streams import philox, stream_word
from arena.compiling.bits import wide_product
from arena.compiling.kernel import Record, c_function, inlined, kernel, layout
from arena.compiling.pointers import SharedRecord, call_address

MAX_CARDS = 8 * 52
# Four draws from one 64-bit word are biased by less than 1 in 10^8 even in a full shoe.
_DRAWS_A_WORD = 4
_DRAWS_A_BLOCK = 4 * _DRAWS_A_WORD
_RESHUFFLE_ADDRESS = 1 << 48
"""Far from the addresses of an ordinary shuffle."""

DECK = layout(
    ("key", "u8", 2),
    ("deals", "i8"),  # which of the key's sequences of shuffles this deck follows
    ("shuffles", "i8"),
    ("size", "i8"),
    ("dealt", "i8"),
    ("chosen", "i8"),  # how far it has been shuffled ahead of the deal
    ("stacked", "?"),  # the cards are dealt as they lie
    ("imperfect", "?"),
    ("cut", "?"),
    ("riffles", "i8"),
    ("thrown", "i8"),
    ("words", "u8", 4),
    ("pack", "u1", MAX_CARDS),  # the cards in the order from which each shuffle starts
    ("cards", "u1", MAX_CARDS),
    ("pile", "u1", MAX_CARDS),  # the cards thrown in since the last shuffle
)

_SHUFFLER = layout(("address", "i8"))
_shared = SharedRecord("arena_imperfect_shuffler", _SHUFFLER)
_shuffler = _shared.get


def fill_deck(deck: Record, cards: Sequence[int]) -> None:
    """Makes these cards the table's pack. Call it from `set_table`."""
    deck["size"] = len(cards)
    deck["pack"][: len(cards)] = cards
    deck["cards"][: len(cards)] = cards


def rest_of_pack(pack: Iterable[int], taken: Iterable[int]) -> list[int]:
    """In its order, less the first copy of each card taken. A card that it lacks takes nothing."""
    rest = list(map(int, pack))
    for card in taken:
        if card in rest:
            rest.remove(card)
    return rest


def stack_deck(deck: Record, top: Sequence[int]) -> None:
    """Makes every deal start with these cards, and go on with the rest of the pack."""
    cards = [*top, *rest_of_pack(deck["pack"][: deck["size"]], top)]
    if len(cards) > deck["size"]:
        raise ValueError("its cards aren't all in the deck")
    lay_deck(deck, cards)


def lay_deck(deck: Record, cards: Sequence[int]) -> None:
    """Makes these the whole pack, and has every deal take them in this order."""
    fill_deck(deck, cards)
    deck["stacked"], deck["imperfect"] = True, False


@inlined
def shuffle(deck: Record) -> None:
    """Gathers the whole pack and shuffles it, as the seed decides."""
    deck.shuffles += 1
    if deck.imperfect:
        call_address(_shuffler().address, deck, 0)
    else:
        for place in range(deck.size):
            deck.cards[place] = deck.pack[place]
    deck.dealt = deck.chosen = 0


@cache
def load_imperfect_shuffle() -> Any:
    """`shuffle` reaches it by address, so that a run with perfect shuffles compiles none of it."""
    function = c_function(_shuffle_imperfectly, numba.int64(numba.from_dtype(DECK), numba.int64))
    _shared.attach(np.array([(function.address,)], _SHUFFLER))
    return function


@kernel
def _shuffle_imperfectly(deck: Record, _: int) -> int:
    """A sitting's first shuffle is perfect all the same, so that no run starts from a sorted pack."""
    if deck.shuffles == 1:
        for place in range(deck.size):
            _choose_card(deck, place)
    else:
        shuffle_by_hand(deck)
    deck.thrown = 0
    return 0


@inlined
def draw(deck: Record) -> int:
    """Deals the next card."""
    place = deck.dealt
    deck.dealt += 1
    return look_at(deck, place)


@inlined
def look_at(deck: Record, place: int) -> int:
    """The card that is dealt at a place, without dealing it. Every earlier place must have been looked at."""
    if place >= deck.chosen and not (deck.stacked or deck.imperfect):
        _choose_card(deck, place)
        deck.chosen = place + 1
    return np.int64(deck.cards[place])  # type: ignore[return-value]


@inlined
def _choose_card(deck: Record, place: int) -> None:
    """One step of a Fisher-Yates shuffle."""
    if place % _DRAWS_A_BLOCK == 0:
        words = deck.words
        words[0], words[1], words[2], words[3] = philox(deck.key, place, deck.shuffles, deck.deals)
    word = place % _DRAWS_A_BLOCK // _DRAWS_A_WORD
    skipped, deck.words[word] = wide_product(deck.words[word], np.uint64(deck.size - place))
    other = place + np.int64(skipped)
    deck.cards[place], deck.cards[other] = deck.cards[other], deck.cards[place]


@kernel
def fresh_deck(deck: Record) -> None:
    """The whole pack, perfectly shuffled, from which `set_aside` then takes the cards that are known."""
    deck.imperfect = False
    shuffle(deck)
    shuffle_undealt(deck)


@kernel
def set_aside(deck: Record, card: int) -> bool:
    """Deals this card, wherever it lies. False if it isn't among the undealt.

    Where a card has copies, that makes the later ones lie deeper: call `shuffle_undealt` before drawing.
    """
    for place in range(deck.dealt, deck.size):
        if deck.cards[place] == card:
            deck.cards[place], deck.cards[deck.dealt] = deck.cards[deck.dealt], deck.cards[place]
            deck.dealt += 1
            return True
    return False


@kernel
def shuffle_undealt(deck: Record) -> None:
    """A perfect shuffle of what is left, which is another each time."""
    deck.shuffles += 1
    stream = np.int64(philox(deck.key, _RESHUFFLE_ADDRESS, deck.shuffles, deck.deals)[0])
    for place in range(deck.dealt, deck.size - 1):
        other = place + np.int64(wide_product(stream_word(stream, place), np.uint64(deck.size - place))[0])  # type: ignore[arg-type]
        deck.cards[place], deck.cards[other] = deck.cards[other], deck.cards[place]
    deck.chosen = deck.size
