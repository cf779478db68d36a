"""Works out the hold'em quality tables: the river by comparing holdings, and each earlier street by
summing the one after it."""

import numpy as np

from arena.cards.masks import ALL_CARDS, SUIT_COUNT, next_set, set_index
from arena.cards.notation import DECK_SIZE
from arena.cards.poker import poker_value
from arena.compiling.bits import highest_bit, lowest_bit
from arena.compiling.kernel import Array, kernel
from arena.games.holdem.boards import (
    FLOPS,
    HOLDINGS,
    IMPOSSIBLE,
    NO_SUIT,
    QUALITY_TABLES,
    RENAMED,
    RENAMINGS,
    RIVERS,
    TURNS,
    flush_suit,
    pair_index,
    renamed_holding,
    river_class,
    river_holding,
)
from arena.progress import progress

_BOARDS_A_STEP = 512
_HOLDING_MASKS = np.array([1 << high | 1 << low for high in range(DECK_SIZE) for low in range(high)])


def build_quality_tables() -> Array:
    built = np.zeros(1, QUALITY_TABLES)
    flop_classes, turn_classes, preflop, flop, turn, river = (
        built[name][0] for name in built.dtype.names or ()
    )
    with progress("Building the hand-quality tables (first run only)", RIVERS + TURNS + FLOPS) as advance:
        flops, turns, rivers = (np.zeros(count, np.int64) for count in (FLOPS, TURNS, RIVERS))
        _classify(3, flop_classes, flops)
        _classify(4, turn_classes, turns)
        _pick_rivers(rivers)
        for part in _steps(RIVERS):
            boards = rivers[part]
            values = np.zeros((len(boards), HOLDINGS), np.int64)
            _value_holdings(boards, values)
            _score_rivers(boards, values, values.argsort(), river[part], np.zeros((2, DECK_SIZE), np.int64))
            advance(len(boards))
        suits = range(NO_SUIT, SUIT_COUNT)
        places = np.array([[river_holding(holding, suit) for holding in _HOLDING_MASKS] for suit in suits])
        sums = np.zeros((len(suits), river.shape[1]), np.uint32)
        for part in _steps(TURNS):
            _score_turns(turns[part], river, turn[part], places, sums)
            advance(len(turns[part]))
        _score_flops(flops, turn_classes, turn, flop)
        preflop[:] = _preflop_scores(flop_classes, flop)
        advance(FLOPS)
    return built


def _steps(count: int) -> list[slice]:
    return [slice(start, start + _BOARDS_A_STEP) for start in range(0, count, _BOARDS_A_STEP)]


@kernel
def _classify(size: int, classes: Array, examples: Array) -> None:
    """A class's example is its lowest mask, which is therefore met before the class's other boards."""
    found = 0
    board = (1 << size) - 1
    for index in range(len(classes)):
        lowest, chosen = board, 0
        for renaming in range(RENAMINGS):
            renamed, cards = 0, board
            while cards:
                renamed |= 1 << RENAMED[renaming, lowest_bit(cards)]
                cards &= cards - 1
            if renamed < lowest:
                lowest, chosen = renamed, renaming
        if lowest == board:
            examples[found] = board
            classes[index] = found * RENAMINGS
            found += 1
        else:
            classes[index] = classes[set_index(lowest)] + chosen
        board = next_set(board)


@kernel
def _pick_rivers(examples: Array) -> None:
    """A few classes, such as five of a rank, have no board and keep the example 0."""
    board = (1 << 5) - 1
    while board <= ALL_CARDS:
        examples[river_class(board, flush_suit(board))] = board
        board = next_set(board)


@kernel
def _value_holdings(boards: Array, values: Array) -> None:
    for row in range(len(boards)):
        for index in range(HOLDINGS):
            if boards[row] and not boards[row] & _HOLDING_MASKS[index]:
                values[row, index] = poker_value(boards[row] | _HOLDING_MASKS[index])


@kernel
def _score_rivers(boards: Array, values: Array, orders: Array, scores: Array, counts: Array) -> None:
    """Sweeps each board's holdings from the weakest, counting by card those that can't be opposed."""
    below, level = counts[0], counts[1]
    for row in range(len(boards)):
        suit, order = flush_suit(boards[row]), orders[row]
        below[:] = 0
        start = weaker = 0
        while start < HOLDINGS:
            value, end = values[row, order[start]], start
            while end < HOLDINGS and values[row, order[end]] == value:
                end += 1
            if value:
                _count_cards(level, order[start:end], 1)
                for index in order[start:end]:
                    holding = _HOLDING_MASKS[index]
                    low, high = lowest_bit(holding), highest_bit(holding)
                    beaten = weaker - below[low] - below[high]
                    tied = end - start - level[low] - level[high] + 1
                    scores[row, river_holding(holding, suit)] = 2 * beaten + tied
                _count_cards(level, order[start:end], -1)
                _count_cards(below, order[start:end], 1)
                weaker += end - start
            start = end


@kernel
def _count_cards(counts: Array, holdings: Array, step: int) -> None:
    for index in holdings:
        counts[lowest_bit(_HOLDING_MASKS[index])] += step
        counts[highest_bit(_HOLDING_MASKS[index])] += step


@kernel
def _score_turns(boards: Array, river: Array, scores: Array, places: Array, sums: Array) -> None:
    """Adds up the rivers with each flush suit, and takes out the two whose last card a holding has.

    `places` and `sums` have a row for no suit, and then one for each.
    """
    for row in range(len(boards)):
        board = boards[row]
        sums[:] = 0
        for card in range(DECK_SIZE):
            if board >> card & 1:
                continue
            suit = flush_suit(board | 1 << card)
            finished, own = river[river_class(board | 1 << card, suit)], suit - NO_SUIT
            for place in range(len(finished)):
                sums[own, place] += finished[place]
            for other in range(DECK_SIZE):
                if other != card:  # this wraps around below zero, until the sums are added
                    index = pair_index(card, other)
                    scores[row, index] -= finished[places[own, index]]
        for own in range(len(sums)):
            for index in range(HOLDINGS):
                scores[row, index] += sums[own, places[own, index]]
        _mark_impossible(board, scores[row])


@kernel
def _score_flops(boards: Array, turn_classes: Array, turn: Array, scores: Array) -> None:
    for row in range(len(boards)):
        for card in range(DECK_SIZE):
            board = boards[row] | 1 << card
            if board == boards[row]:
                continue
            turn_class, renaming = divmod(turn_classes[set_index(board)], RENAMINGS)
            for index in range(HOLDINGS):
                if not board & _HOLDING_MASKS[index]:
                    scores[row, index] += turn[turn_class, renamed_holding(_HOLDING_MASKS[index], renaming)]
        for index in range(HOLDINGS):
            scores[row, index] //= 2  # the last two cards came in both orders
        _mark_impossible(boards[row], scores[row])


@kernel
def _mark_impossible(board: int, scores: Array) -> None:
    for index in range(HOLDINGS):
        if board & _HOLDING_MASKS[index]:
            scores[index] = IMPOSSIBLE


def _preflop_scores(flop_classes: Array, flop: Array) -> Array:
    possible = np.where(flop == IMPOSSIBLE, 0, flop).astype(np.int64)
    totals = np.zeros(HOLDINGS, np.int64)
    for renaming in range(RENAMINGS):
        boards = np.bincount(flop_classes[flop_classes % RENAMINGS == renaming] // RENAMINGS, minlength=FLOPS)
        totals += (boards @ possible)[[renamed_holding(holding, renaming) for holding in _HOLDING_MASKS]]
    return totals // 10  # any three of a board's five cards were its flop
