"""A hand's share of showdowns against known hands, ranges and random hands.

`hands` are masks, with one's own first. Each that is 0 stands for the next of the `ranges`, and is filled
in as the work goes. `ranking` is POKER, or the address of a value for each hand of three, by set_index.
"""

from math import comb

import numpy as np

from arena.cards.masks import ALL_CARDS, next_set, set_index
from arena.cards.notation import DECK_SIZE
from arena.cards.poker import poker_value
from arena.cards.streams import uniform
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Array, inlined, kernel, layout
from arena.compiling.pointers import record_caster

POKER = 0
NO_DEAL = -1.0
"""The share where the ranges can't be dealt together, or too seldom to be sampled."""
_ALWAYS_EXACT = comb(DECK_SIZE, 2)
"""So many showdowns, which is any range on the river."""
_MOST_TRIES = 1_000_000
_SPARE_DRAWS, _DRAWS_A_SAMPLE = 100_000_000, 100
"""Ranges that clash are drawn again. These keep that to a few seconds."""
_ranking_at = record_caster(layout(("values", "i8", comb(DECK_SIZE, 3))))


@kernel
def share(hands: Array, ranges: Array, board: int, unknown: int, ranking: int, samples: int) -> float:
    if is_exact(hands, ranges, board, unknown, samples):
        return _exact_share(hands, ranges, board, ranking)
    return _sampled_share(hands, ranges, board, unknown, ranking, samples)


@kernel
def is_exact(hands: Array, ranges: Array, board: int, unknown: int, samples: int) -> bool:
    """Known hands always are. Ranges are where that takes no more showdowns than sampling would."""
    showdowns = 1.0
    for each in ranges:
        showdowns *= each.size
    left = DECK_SIZE - 2 * len(hands) - count_bits(board)
    for card in range(5 - count_bits(board)):
        showdowns *= (left - card) / (card + 1)
    return unknown == 0 and (len(ranges) == 0 or showdowns <= max(samples, _ALWAYS_EXACT))


@inlined
def _value(cards: int, ranking: int) -> int:
    return poker_value(cards) if ranking == POKER else _ranking_at(ranking).values[set_index(cards)]


@inlined
def _sharers(own: int, other: int, sharing: float) -> float:
    """How many share the pot with one's hand, once one more is shown; infinite if it is beaten."""
    return np.inf if other > own else sharing + (other == own)


@inlined
def _showdown(hands: Array, board: int, ranking: int) -> tuple[int, float]:
    """One's own value, and how many share the pot with it."""
    own, sharing = _value(hands[0] | board, ranking), 1.0
    for place in range(1, len(hands)):
        sharing = _sharers(own, _value(hands[place] | board, ranking), sharing)
    return own, sharing


@inlined
def _dead_and_open(hands: Array, board: int) -> tuple[int, int]:
    """The cards that are known, and a bit for each place that a range fills."""
    dead, places = board, 0
    for place, hand in enumerate(hands):
        dead |= hand
        places |= (hand == 0) << place
    return dead, places


@inlined
def _to_come(board: int, ranking: int) -> int:
    return 5 - count_bits(board) if ranking == POKER else 0


@kernel
def _exact_share(hands: Array, ranges: Array, board: int, ranking: int) -> float:
    dead, places = _dead_and_open(hands, board)
    deals, total, weights = 1, 0.0, 0.0
    for each in ranges:
        deals *= each.size
    for deal in range(deals):
        taken, left, digits, weight = dead, places, deal, 1.0
        for each in ranges:
            digits, index = divmod(digits, each.size)
            hands[lowest_bit(left)] = hand = each.hands[index]
            weight *= each.weights[index] * (hand & taken == 0)
            taken, left = taken | hand, left & (left - 1)
        if weight:
            total += weight * _over_every_board(hands, board, taken, ranking)
            weights += weight
    return total / weights if weights else NO_DEAL


@inlined
def _over_every_board(hands: Array, board: int, dead: int, ranking: int) -> float:
    total, boards = 0.0, 0
    rest = (1 << _to_come(board, ranking)) - 1
    while rest <= ALL_CARDS:
        if not rest & dead:
            total += 1 / _showdown(hands, board | rest, ranking)[1]
            boards += 1
        if rest == 0:
            break
        rest = next_set(rest)
    return total / boards


@kernel
def _sampled_share(
    hands: Array, ranges: Array, board: int, unknown: int, ranking: int, samples: int
) -> float:
    """The samples depend on the cards alone, so a question always gets the same answer."""
    dead, places = _dead_and_open(hands, board)
    stream, draws, total = hands[0] * 31 + board, 0, 0.0
    for _ in range(samples):
        taken, draws = _draw_from_ranges(hands, ranges, places, dead, stream, draws)
        if taken == 0 or draws > _SPARE_DRAWS + _DRAWS_A_SAMPLE * samples:
            return NO_DEAL
        rest, draws = _draw_cards(_to_come(board, ranking), taken, stream, draws)
        taken, finished = taken | rest, board | rest
        own, sharing = _showdown(hands, finished, ranking)
        for _ in range(unknown):
            other, draws = _draw_cards(count_bits(hands[0]), taken, stream, draws)
            taken |= other
            sharing = _sharers(own, _value(other | finished, ranking), sharing)
        total += 1 / sharing
    return total / samples


@inlined
def _draw_from_ranges(
    hands: Array, ranges: Array, places: int, dead: int, stream: int, draws: int
) -> tuple[int, int]:
    """Returns the cards taken, or 0. After a clash all draw again, so that no range is favoured."""
    for _ in range(_MOST_TRIES):
        taken, left = dead, places
        for each in ranges:
            index, chance = 0, 1.0
            while chance >= each.weights[index]:
                draws += 1
                chance = uniform(stream, draws) * each.size
                index = int(chance)
                chance -= index
            hands[lowest_bit(left)] = hand = each.hands[index]
            if hand & taken:
                break
            taken, left = taken | hand, left & (left - 1)
        if left == 0:
            return taken, draws
    return 0, draws


@inlined
def _draw_cards(count: int, dead: int, stream: int, draws: int) -> tuple[int, int]:
    cards = 0
    while count_bits(cards) < count:
        draws += 1
        cards |= 1 << int(uniform(stream, draws) * DECK_SIZE) & ~dead
    return cards, draws
