"""A hand's share of showdowns against one random hand, under house rules.

Each function takes a QUESTION. Both sides make the usual discard.
"""

import numpy as np

from arena.cards.masks import ALL_RANKS, CHOOSE, RANK_COUNT, SUIT_COUNT, next_set
from arena.cards.streams import stream_word
from arena.compiling.bits import count_bits, lowest_bit, wide_product
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.holdem.quality import class_of_board, quality_in_class
from arena.games.holdem.variant.asking import judge
from arena.games.holdem.variant.layout import AFTER_FLOP
from arena.games.holdem.variant.values import HAND_SIZE, best_using, best_using_two, board_by_rank
from arena.games.variants.hook_calls import call_on_cards
from arena.games.variants.layout import MAX_BOARD

_RIVALS_A_BOARD = 4
_FLOP_SIZE = 3
_MOST_LISTED = 1500
"""On a finished board, this many rival hands are all tried."""


@inlined
def _row_of(asked: Record, board: int) -> int:
    return board_by_rank(board) if asked.must_use == 2 else 0


@inlined
def _value(asked: Record, holding: int, board: int, row: int) -> int:
    if asked.must_use == 2:
        value = best_using_two(holding, board, asked.lowest, judge().values[asked.lowest, row])
    else:
        value = best_using(holding, board, asked.must_use, asked.lowest, True)
    return call_on_cards(asked.strength_hook, holding, board, value) if asked.strength_hook else value


@kernel
def showdown_value(asked: Record, holding: int, board: int) -> int:
    return _value(asked, holding, board, _row_of(asked, board))


@inlined
def _is_finished(asked: Record, board: int, last: int) -> bool:
    size = count_bits(board)
    if size < HAND_SIZE:
        return False
    return not (asked.board_hook and size < MAX_BOARD and call_on_cards(asked.board_hook, last, board, 0))


@kernel
def usual_discard(holding: int, flop: int) -> int:
    """The card that makes the worst pairs with the others, by their quality in ordinary hold'em."""
    size, board_class = count_bits(flop), class_of_board(flop)
    worst, least, cards = 0, 1e9, holding
    while cards:
        card = cards & -cards
        cards ^= card
        total, others = 0.0, holding ^ card
        while others:
            total += quality_in_class(card | others & -others, size, board_class)
            others &= others - 1
        if total < least:
            worst, least = card, total
    return worst


@inlined
def after_discard(asked: Record, holding: int, flop: int) -> int:
    if not asked.discard or count_bits(holding) <= max(asked.must_use, 2):
        return holding
    return holding ^ usual_discard(holding, flop if asked.discard == AFTER_FLOP else 0)


@kernel
def list_unseen(asked: Record, seen: int, stream: int) -> None:
    asked.stream, asked.draws, asked.unseen_count = stream, 0, 0
    for suit in range(SUIT_COUNT):
        cards = (ALL_RANKS >> asked.lowest << asked.lowest << RANK_COUNT * suit) & ~seen
        while cards:
            asked.unseen[asked.unseen_count] = cards & -cards
            asked.unseen_count += 1
            cards &= cards - 1


@inlined
def _random_below(asked: Record, count: int) -> int:
    asked.draws += 1
    word = stream_word(asked.stream, asked.draws)
    return np.int64(wide_product(word, np.uint64(count))[0])  # type: ignore[return-value]


@inlined
def random_cards(asked: Record, count: int, used: int) -> int:
    """Of the unseen ones that aren't used."""
    cards = 0
    while count_bits(cards) < count:
        cards |= asked.unseen[_random_below(asked, asked.unseen_count)] & ~used
    return cards


@kernel
def share_won(asked: Record, boards: int) -> float:
    """From 0 to 1. It is exact if that is cheap, and otherwise from about so many boards."""
    count = asked.unseen_count
    if count < asked.rival_cards + max(HAND_SIZE - count_bits(asked.board), 0):
        return 0.5  # a twist has dealt nearly the whole deck
    if _is_finished(asked, asked.board, asked.last) and CHOOSE[count, asked.rival_cards] <= _MOST_LISTED:
        return _listed_share(asked)
    to_come = max(HAND_SIZE - count_bits(asked.board), 1)
    in_a_shuffle = count // to_come
    if boards > in_a_shuffle:
        boards += -boards % in_a_shuffle
    total = 0.0
    for number in range(boards):
        if number % in_a_shuffle == 0:
            _shuffle_unseen(asked)
        total += _share_on_one_board(asked, number % in_a_shuffle * to_come)
    return total / boards


@inlined
def _shuffle_unseen(asked: Record) -> None:
    unseen = asked.unseen
    for place in range(asked.unseen_count - 1, 0, -1):
        other = _random_below(asked, place + 1)
        unseen[place], unseen[other] = unseen[other], unseen[place]


@inlined
def _share_on_one_board(asked: Record, start: int) -> float:
    """One shuffle deals many boards, one after another, so every card comes about equally often."""
    board, flop, last, count = asked.board, asked.flop, asked.last, asked.unseen_count
    for step in range(count - asked.rival_cards):
        if _is_finished(asked, board, last):
            break
        last = asked.unseen[start + step - count if start + step >= count else start + step]
        board |= last
        flop = board if count_bits(board) == _FLOP_SIZE else flop
    row, points = _row_of(asked, board), 0
    own = _value(
        asked, after_discard(asked, asked.holding, flop) if asked.must_discard else asked.holding, board, row
    )
    for _ in range(_RIVALS_A_BOARD):
        rival = after_discard(asked, random_cards(asked, asked.rival_cards, board), flop)
        value = _value(asked, rival, board, row)
        points += (own > value) + (own >= value)
    return points / (2 * _RIVALS_A_BOARD)


@kernel
def _listed_share(asked: Record) -> float:
    own, points, places = showdown_value(asked, asked.holding, asked.board), 0, (1 << asked.rival_cards) - 1
    while places < 1 << asked.unseen_count:
        rival, rest = 0, places
        while rest:
            rival |= asked.unseen[lowest_bit(rest)]
            rest &= rest - 1
        value = showdown_value(asked, after_discard(asked, rival, asked.flop), asked.board)
        points += (own > value) + (own >= value)
        places = next_set(places)
    return points / (2 * CHOOSE[asked.unseen_count, asked.rival_cards])
