"""Shuffling as people do it: the cards are gathered as they were thrown in, riffled, and cut."""

import numpy as np

from arena.cards.streams import philox
from arena.compiling.bits import wide_product
from arena.compiling.kernel import Array, Record, inlined, kernel

_BITS_A_WORD = 64
_BITS_A_BLOCK = 4 * _BITS_A_WORD
# Far from the addresses that a perfect shuffle uses, and with room for each riffle's blocks.
_CUT_ADDRESS = 1 << 32
_ADDRESSES_A_RIFFLE = 1 << 16


@inlined
def throw_in(deck: Record, card: int) -> None:
    """Puts a dealt card under those already thrown in. It does nothing where shuffles are perfect.

    The pile grows until the next `shuffle`, over as many rounds as a shoe lasts. Cards thrown in one
    after another lie in the order that they would be dealt.
    """
    if deck.imperfect and deck.thrown < deck.size:
        deck.pile[deck.thrown] = card
        deck.thrown += 1


@inlined
def throw_in_sorted(deck: Record, cards: Array) -> None:
    """Throws in a hand, lowest card first. Pass a slice, such as `hand.cards[: hand.count]`."""
    if deck.imperfect:
        first = deck.thrown
        for card in cards:
            throw_in(deck, card)
            place = deck.thrown - 1
            while place > first and deck.pile[place - 1] > deck.pile[place]:
                deck.pile[place - 1], deck.pile[place] = deck.pile[place], deck.pile[place - 1]
                place -= 1


@kernel
def shuffle_by_hand(deck: Record) -> None:
    _gather(deck)
    for number in range(deck.riffles):
        _riffle(deck, _CUT_ADDRESS + (number + 1) * _ADDRESSES_A_RIFFLE)
    if deck.cut:
        _cut(deck)


@inlined
def _gather(deck: Record) -> None:
    """From the top: the pile, any dealt cards that weren't thrown in, and the undealt ones."""
    cards, gathered = deck.cards, 0
    for card in deck.pile[: deck.thrown]:
        place = gathered
        while place < deck.size and cards[place] != card:
            place += 1
        if place < deck.size:
            for later in range(place, gathered, -1):
                cards[later] = cards[later - 1]
            cards[gathered] = card
            gathered += 1


@inlined
def _riffle(deck: Record, address: int) -> None:
    """Gilbert, Shannon and Reeds: a fair coin says which of two packets fills each place."""
    words, from_top, top_size = deck.words, deck.pile, 0
    for place in range(deck.size):
        block, bit = divmod(place, _BITS_A_BLOCK)
        if bit == 0:
            words[0], words[1], words[2], words[3] = philox(
                deck.key, address + block, deck.shuffles, deck.deals
            )
        from_top[place] = np.int64(words[bit // _BITS_A_WORD]) >> bit % _BITS_A_WORD & 1
        top_size += from_top[place]
    top, bottom = 0, top_size
    for place in range(deck.size):
        side = np.int64(from_top[place])
        deck.pile[place] = deck.cards[top if side else bottom]
        top, bottom = top + side, bottom + 1 - side  # type: ignore[assignment]
    _take_up_pile(deck, 0)


@inlined
def _cut(deck: Record) -> None:
    word = philox(deck.key, _CUT_ADDRESS, deck.shuffles, deck.deals)[0]
    for place in range(deck.size):
        deck.pile[place] = deck.cards[place]
    _take_up_pile(deck, 1 + np.int64(wide_product(word, np.uint64(deck.size - 1))[0]))  # type: ignore[arg-type]


@inlined
def _take_up_pile(deck: Record, cut_at: int) -> None:
    below = deck.size - cut_at
    for place in range(below):
        deck.cards[place] = deck.pile[cut_at + place]
    for place in range(cut_at):
        deck.cards[below + place] = deck.pile[place]
