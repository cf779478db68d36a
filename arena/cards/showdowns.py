"""A hand's share of showdowns against known and random hands.

Hands are masks. `ranking` is POKER, or the address of a value for each hand of three cards, by set_index.
"""

from math import comb

import numpy as np

from arena.cards.masks import ALL_CARDS, next_set, set_index
from arena.cards.notation import DECK_SIZE
from arena.cards.poker import poker_value
from arena.cards.streams import uniform
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Array, inlined, kernel, layout
from arena.compiling.pointers import record_caster

POKER = 0
_ranking_at = record_caster(layout(("values", "i8", comb(DECK_SIZE, 3))))


@inlined
def _value(cards: int, ranking: int) -> int:
    return poker_value(cards) if ranking == POKER else _ranking_at(ranking).values[set_index(cards)]


@inlined
def _sharers(own: int, other: int, sharing: float) -> float:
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
                sharing = _sharers(own, _value(other | board | rest, ranking), sharing)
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
            sharing = _sharers(own, _value(other | finished, ranking), sharing)
        for _ in range(unknown):
            other, draws = _draw_cards(count_bits(hand), taken, stream, draws)
            taken |= other
            sharing = _sharers(own, _value(other | finished, ranking), sharing)
        total += 1 / sharing
    return total / samples


@inlined
def _draw_cards(count: int, dead: int, stream: int, draws: int) -> tuple[int, int]:
    cards = 0
    while count_bits(cards) < count:
        draws += 1
        cards |= 1 << int(uniform(stream, draws) * DECK_SIZE) & ~dead
    return cards, draws
