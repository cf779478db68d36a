"""`arena.hand_value`, and the way from cards to masks in compiled bots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba.extending import overload

from arena.cards.masks import CARD_BITS, card_bit
from arena.cards.notation import DECK_SIZE, as_cards, require_different
from arena.cards.poker import poker_value
from arena.compiling.bits import count_bits
from arena.compiling.kernel import dual
from arena.errors import ArenaError

_MOST_CARDS = 7
_BIT_OF = {card: CARD_BITS[card] for card in range(DECK_SIZE)}.__getitem__


def hand_value(cards: str | Sequence[Any], board: str | Sequence[Any] = ()) -> int:
    """The strength of the best poker hand in up to seven cards. Higher wins, and equal ties."""
    try:
        mask, count = sum(map(_BIT_OF, (*cards, *board))), len(cards) + len(board)
    except KeyError:  # text, or a mistake that as_cards names
        return hand_value(as_cards(cards) + as_cards(board))
    if mask.bit_count() != count:
        require_different([*cards, *board])
    if not 1 <= count <= _MOST_CARDS:
        raise ArenaError(f"A hand's value is of 1 to {_MOST_CARDS} cards, not {count}.")
    return poker_value(mask)


@overload(hand_value, strict=False)
def _compiled_hand_value(cards: Any, board: Any = ()) -> Any:
    own_mask, shared_mask = mask_maker(cards), mask_maker(board)

    def compiled(cards: Any, board: Any = ()) -> int:
        mask, count = own_mask(cards) | shared_mask(board), len(cards) + len(board)
        if not (1 <= count <= _MOST_CARDS and count_bits(mask) == count):
            raise ValueError("hand_value needs 1 to 7 different cards")
        return poker_value(mask)

    return compiled


def mask_maker(cards: Any) -> Any:
    """What makes a mask from an argument of this numba type. An empty tuple can't be looped over."""
    is_empty = cards == () or getattr(cards, "value", None) == () or getattr(cards, "count", None) == 0
    return _no_cards if is_empty else _mask


@dual
def _mask(cards: Any) -> int:
    mask = 0
    for card in cards:
        if not 0 <= card < DECK_SIZE:
            raise ValueError("a card is a number from 0 to 51")
        mask |= card_bit(np.int64(card))  # type: ignore[arg-type]
    return mask


@dual
def _no_cards(cards: Any) -> int:
    return 0
