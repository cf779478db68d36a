"""Hands' shares of showdowns among known hands, ranges and random hands.

`hands` are masks, with one's own first. Each that is 0 stands for the next of the `ranges`, and is filled
in as the work goes. `ranking` is POKER, or the address of a value for each hand of three, by set_index.
`shares` starts as zeros, and gets a share for as many of the hands as it has room for.
"""

from math import comb

import numpy as np

from arena.cards.masks import ALL_CARDS, CHOOSE, next_set, set_index
from arena.cards.notation import DECK_SIZE
from arena.cards.poker import poker_value
from arena.cards.streams import uniform
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Array, inlined, kernel, layout
from arena.compiling.pointers import record_caster

POKER = 0
_ALWAYS_EXACT = comb(DECK_SIZE, 2)
"""So many showdowns, which is any range on the river."""
_MOST_LISTED = 2
"""Random hands. With more there are always too many deals to list."""
_MOST_TRIES = 1_000_000
_SPARE_DRAWS, _DRAWS_A_SAMPLE = 100_000_000, 100
"""Ranges that clash are drawn again. These keep that to a few seconds."""
_ranking_at = record_caster(layout(("values", "i8", comb(DECK_SIZE, 3))))


@kernel
def find_shares(
    hands: Array, ranges: Array, board: int, unknown: int, ranking: int, samples: int, shares: Array
) -> bool:
    """Exactly, where that takes no more showdowns than sampling would, and always among known hands.

    Returns False if the ranges can't be dealt together, or too seldom to be sampled.
    """
    allowed = samples if unknown else max(samples, _ALWAYS_EXACT)
    if unknown + len(ranges) == 0 or count_showdowns(hands, ranges, board, unknown, ranking) <= allowed:
        return exact_shares(hands, ranges, board, unknown, ranking, shares)
    return sampled_shares(hands, ranges, board, unknown, ranking, samples, shares)


@kernel
def count_showdowns(hands: Array, ranges: Array, board: int, unknown: int, ranking: int) -> float:
    """The most that `exact_shares` plays."""
    if unknown > _MOST_LISTED:
        return np.inf
    size, to_come = _hand_size(ranking), _to_come(board, ranking)
    left = DECK_SIZE - size * len(hands) - count_bits(board)
    showdowns = float(CHOOSE[left, to_come])
    for dealt in range(unknown):
        showdowns *= CHOOSE[left - to_come - size * dealt, size] / (dealt + 1)
    dead, deals = _dead_and_open(hands, board)[0], 1.0
    for each in ranges:
        unblocked = 0
        for index in range(each.size):
            unblocked += each.hands[index] & dead == 0
        deals, showdowns = deals * each.size, showdowns * unblocked
    return max(deals, showdowns)  # a blocked deal is still looked at


@inlined
def _value(cards: int, ranking: int) -> int:
    return poker_value(cards) if ranking == POKER else _ranking_at(ranking).values[set_index(cards)]


@inlined
def _shown(best: int, winners: int, value: int, place: int) -> tuple[int, int]:
    """The best value, and a bit for each place that holds it, once one more hand is shown."""
    return max(best, value), winners & -int(value <= best) | int(value >= best) << place


@inlined
def _showdown(hands: Array, board: int, ranking: int) -> tuple[int, int]:
    best, winners = _value(hands[0] | board, ranking), 1
    for place in range(1, len(hands)):
        best, winners = _shown(best, winners, _value(hands[place] | board, ranking), place)
    return best, winners


@inlined
def _pay(shares: Array, winners: int, pot: float) -> None:
    sharers = count_bits(winners)
    shares[0] += pot * (winners & 1) / sharers
    if len(shares) > 1:  # a bot asks only for its own share
        for place in range(1, len(shares)):
            shares[place] += pot * (winners >> place & 1) / sharers


@inlined
def _divide(shares: Array, pots: float) -> None:
    for place in range(len(shares)):
        shares[place] /= pots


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


@inlined
def _hand_size(ranking: int) -> int:
    return 2 if ranking == POKER else 3


@kernel
def exact_shares(hands: Array, ranges: Array, board: int, unknown: int, ranking: int, shares: Array) -> bool:
    dead, places = _dead_and_open(hands, board)
    deals, pots = 1, 0.0
    for each in ranges:
        deals *= each.size
    for deal in range(deals):
        taken, left, digits, weight = dead, places, deal, 1.0
        for each in ranges:
            digits, index = divmod(digits, each.size)
            hands[lowest_bit(left)] = hand = each.hands[index]
            weight *= each.weights[index] * (hand & taken == 0)
            taken, left = taken | hand, left & (left - 1)
        if not weight:
            continue
        if unknown == 0:
            pots += _over_every_board(hands, board, taken, ranking, shares, weight)
            continue
        rest = _first_free(_to_come(board, ranking), taken)
        while rest <= ALL_CARDS:
            pots += _against_every_hand(hands, board | rest, taken | rest, unknown, ranking, shares, weight)
            rest = _next_free(rest, taken)
    _divide(shares, pots)
    return pots > 0


@inlined
def _over_every_board(hands: Array, board: int, dead: int, ranking: int, shares: Array, pot: float) -> float:
    """Pays a pot for each way to finish the board. Returns their sum."""
    rest, boards = _first_free(_to_come(board, ranking), dead), 0
    while rest <= ALL_CARDS:
        _pay(shares, _showdown(hands, board | rest, ranking)[1], pot)
        rest, boards = _next_free(rest, dead), boards + 1
    return pot * boards


@kernel
def _against_every_hand(
    hands: Array, board: int, dead: int, unknown: int, ranking: int, shares: Array, pot: float
) -> float:
    """Pays a pot for each way to deal one random hand, or two. Returns their sum."""
    size, place, showdowns = _hand_size(ranking), len(hands), 0
    known_best, known_winners = _showdown(hands, board, ranking)
    first = _first_free(size, dead)
    while first <= ALL_CARDS:
        best, winners = _shown(known_best, known_winners, _value(first | board, ranking), place)
        if unknown == 1:
            _pay(shares, winners, pot)
            showdowns += 1
        else:
            second = _next_free(first, dead | first)  # their order doesn't matter, so each two come once
            while second <= ALL_CARDS:
                _pay(shares, _shown(best, winners, _value(second | board, ranking), place + 1)[1], pot)
                showdowns += 1
                second = _next_free(second, dead | first)
        first = _next_free(first, dead)
    return pot * showdowns


@inlined
def _first_free(count: int, dead: int) -> int:
    cards = (1 << count) - 1
    return _next_free(cards, dead) if cards & dead else cards


@inlined
def _next_free(cards: int, dead: int) -> int:
    """The next set of as many cards, none of them dead. After the last it is more than ALL_CARDS."""
    if cards == 0:
        return ALL_CARDS + 1
    cards = next_set(cards)
    while cards & dead and cards <= ALL_CARDS:
        cards = next_set(cards)
    return cards


@kernel
def sampled_shares(
    hands: Array, ranges: Array, board: int, unknown: int, ranking: int, samples: int, shares: Array
) -> bool:
    """The samples depend on the cards alone, so a question always gets the same answer."""
    dead, places = _dead_and_open(hands, board)
    stream, draws = hands[0] * 31 + board, 0
    for _ in range(samples):
        taken, draws = _draw_from_ranges(hands, ranges, places, dead, stream, draws)
        if taken == 0 or draws > _SPARE_DRAWS + _DRAWS_A_SAMPLE * samples:
            return False
        rest, draws = _draw_cards(_to_come(board, ranking), taken, stream, draws)
        taken, finished = taken | rest, board | rest
        best, winners = _showdown(hands, finished, ranking)
        for place in range(len(hands), len(hands) + unknown):
            other, draws = _draw_cards(count_bits(hands[0]), taken, stream, draws)
            taken |= other
            best, winners = _shown(best, winners, _value(other | finished, ranking), place)
        _pay(shares, winners, 1.0)
    _divide(shares, samples)
    return True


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
