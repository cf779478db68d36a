"""A hand's share of showdowns against known and random hands, in hold'em or brag.

Hands are masks. `ranking` is the address of brag's ranked hands, or POKER.
"""

import numpy as np

from arena.cards.masks import ALL_CARDS, RANK_COUNT
from arena.cards.notation import DECK_SIZE
from arena.cards.poker import poker_value
from arena.cards.streams import uniform
from arena.compiling.bits import count_bits, highest_bit, lowest_bit
from arena.compiling.kernel import Array, inlined, kernel
from arena.compiling.pointers import record_caster
from arena.games.brag.ranking import BRAG_HANDS, hand_index
from arena.games.holdem.boards import next_set

POKER = 0
_ranking_at = record_caster(BRAG_HANDS)


@inlined
def _value(cards: int, ranking: int) -> int:
    if ranking == POKER:
        return poker_value(cards)
    low, high = lowest_bit(cards), highest_bit(cards)
    middle = lowest_bit(cards ^ 1 << low)
    return _ranking_at(ranking).hands[hand_index(_card_at(low), _card_at(middle), _card_at(high))].value


@inlined
def _card_at(place: int) -> int:
    return 4 * (place % RANK_COUNT) + place // RANK_COUNT


@inlined
def _meet(own: int, other: int, sharing: float) -> float:
    """How many share the pot with one's hand, once one more is shown; infinite if it is beaten."""
    return np.inf if other > own else sharing + (other == own)


@inlined
def _dead_and_to_come(hand: int, board: int, known: Array, ranking: int) -> tuple[int, int]:
    dead = hand | board
    for other in known:
        dead |= other
    return dead, 5 - count_bits(board) if ranking == POKER else 0


@kernel
def exact_share(hand: int, board: int, known: Array, ranking: int) -> float:
    """Against known hands alone, over every way to finish the board."""
    dead, to_come = _dead_and_to_come(hand, board, known, ranking)
    total, boards = 0.0, 0
    rest = (1 << to_come) - 1
    while rest <= ALL_CARDS:
        if not rest & dead:
            own, sharing = _value(hand | board | rest, ranking), 1.0
            for other in known:
                sharing = _meet(own, _value(other | board | rest, ranking), sharing)
            total += 1 / sharing
            boards += 1
        if rest == 0:
            break
        rest = next_set(rest)
    return total / boards


@kernel
def sampled_share(hand: int, board: int, known: Array, unknown: int, ranking: int, samples: int) -> float:
    """The samples depend on the cards alone, so a question always gets the same answer."""
    dead, to_come = _dead_and_to_come(hand, board, known, ranking)
    stream, draws, total = hand * 31 + board, 0, 0.0
    for _ in range(samples):
        rest, draws = _draw_cards(to_come, dead, stream, draws)
        taken, finished = dead | rest, board | rest
        own, sharing = _value(hand | finished, ranking), 1.0
        for other in known:
            sharing = _meet(own, _value(other | finished, ranking), sharing)
        for _ in range(unknown):
            other, draws = _draw_cards(count_bits(hand), taken, stream, draws)
            taken |= other
            sharing = _meet(own, _value(other | finished, ranking), sharing)
        total += 1 / sharing
    return total / samples


@inlined
def _draw_cards(count: int, dead: int, stream: int, draws: int) -> tuple[int, int]:
    cards = 0
    while count_bits(cards) < count:
        draws += 1
        cards |= 1 << int(uniform(stream, draws) * DECK_SIZE) & ~dead
    return cards, draws
