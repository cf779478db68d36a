"""Answers what `asking.py` asks. A sample's seed is the situation, so the same cards give the same answer."""

from functools import cache
from typing import Any

import numba
import numpy as np

from arena.cards.masks import RANK_COUNT, ranks_in_suit
from arena.cards.poker import CLASS_SHIFT
from arena.cards.streams import stream_word
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Record, c_function, has_c_function, inlined, kernel, layout
from arena.compiling.pointers import copy_bytes, record_caster, scratch_space
from arena.games.holdem.quality import holdem_percentile, holdem_quality
from arena.games.holdem.variant.asking import (
    FAILED,
    FLUSH_DRAW,
    HAND_CLASS,
    JUDGE,
    KEPT_QUALITIES,
    KEPT_SCALES,
    PERCENTILE,
    ROUGH_QUALITY,
    SCALE_HANDS,
    STRAIGHT_DRAWS,
    USUAL_DISCARD,
    VALUE,
    WHOLE,
    judge,
    question_at,
    room_for_question,
    shared_judge,
)
from arena.games.holdem.variant.layout import AFTER_FLOP, SITUATION
from arena.games.holdem.variant.sampling import (
    after_discard,
    list_unseen,
    random_cards,
    share_won,
    showdown_value,
    usual_discard,
)
from arena.games.holdem.variant.values import (
    HAND_SIZE,
    best_using,
    in_deck_order,
    lacks_one_for_a_flush,
    ranks_for_a_straight,
)
from arena.games.variants.hook_calls import BOARD_GOES_ON, STRENGTH, has_failed, hook_address
from arena.progress import announce

_BOARDS, _ROUGH_BOARDS = 270, 25
_MORE_BEFORE_THE_FLOP = (1, 1, 32, 8, 4, 2)
"""By the number of hole cards. Starting hands lie close together, and up to their suits they are few."""
_MORE_UNDER_A_TWIST = 4
_SHARE_BITS = 24
_SHARE_STEPS = 1 << _SHARE_BITS - 1
_SITUATION_BYTES = SITUATION.itemsize
_SCALE = layout(("qualities", "i8", SCALE_HANDS))
_scale_at, _room_for_scale = record_caster(_SCALE), scratch_space(_SCALE)


@cache
def load_judge() -> Any:
    if not has_c_function(_answer):
        announce("Compiling the judge of hands under house rules (first run only)")
    function = c_function(_answer, numba.int64(numba.int64, numba.int64))
    tables = np.zeros(1, JUDGE)
    tables["address"] = function.address
    shared_judge.attach(tables)
    return function


@kernel
def _answer(address: int, question: int) -> int:
    asked = question_at(address)
    asked.strength_hook = hook_address(asked.twist, STRENGTH)
    asked.board_hook = hook_address(asked.twist, BOARD_GOES_ON)
    holding, board = asked.holding, asked.board
    if question == VALUE:
        return showdown_value(asked, holding, board)
    if question == HAND_CLASS:
        value = best_using(holding, board, asked.must_use, asked.lowest, True)
        return in_deck_order(value, asked.lowest) >> CLASS_SHIFT
    if question == USUAL_DISCARD:
        return usual_discard(holding, asked.flop)
    if question == FLUSH_DRAW:
        return int(lacks_one_for_a_flush(holding, board, asked.must_use))
    if question == STRAIGHT_DRAWS:
        return ranks_for_a_straight(holding, board, asked.must_use, asked.lowest)
    if _is_ordinary(asked):
        figure = (
            holdem_percentile(holding, board) if question == PERCENTILE else holdem_quality(holding, board)
        )
        return round(figure / 100 * WHOLE)
    if question == ROUGH_QUALITY:
        list_unseen(asked, holding | board | asked.dead, _key_of(asked))
        return int(share_won(asked, _ROUGH_BOARDS) * WHOLE)
    quality = _quality(asked)
    figure = _percentile(address, quality) if question == PERCENTILE else quality
    return FAILED if has_failed(asked.twist) else figure


@inlined
def _is_ordinary(asked: Record) -> bool:
    has_rules = asked.dead or asked.discard or asked.must_use or asked.lowest or asked.twist
    return count_bits(asked.holding) == asked.rival_cards == 2 and not has_rules


@inlined
def _mixed(key: int, number: int) -> int:
    return np.int64(stream_word(key ^ number, 1))  # type: ignore[return-value]


@inlined
def _key_of_rules(asked: Record) -> int:
    key = 0
    for number in (asked.rival_cards, asked.must_discard, asked.discard, asked.must_use, asked.lowest):
        key = key << 4 | number
    return _mixed(_mixed(0, key), asked.twist)


@inlined
def _key_of(asked: Record) -> int:
    key = _key_of_rules(asked)
    for cards in (asked.holding, asked.dead, asked.board, asked.flop, asked.last):
        key = _mixed(key, cards)
    return key


@inlined
def _with_suits_in_order(cards: int) -> int:
    a, b, c, d = (
        ranks_in_suit(cards, 0),
        ranks_in_suit(cards, 1),
        ranks_in_suit(cards, 2),
        ranks_in_suit(cards, 3),
    )
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, b, c, d = min(a, c), min(b, d), max(a, c), max(b, d)
    return a | min(b, c) << RANK_COUNT | max(b, c) << 2 * RANK_COUNT | d << 3 * RANK_COUNT


@kernel
def _quality(asked: Record) -> int:
    """A kept answer shares one word with its key, so threads can't mix two of them up."""
    boards = _BOARDS
    if asked.twist and not asked.board:  # its hooks may tell the suits apart
        boards *= _MORE_UNDER_A_TWIST
    elif not (asked.board or asked.dead):
        asked.holding = _with_suits_in_order(asked.holding)
        boards *= _MORE_BEFORE_THE_FLOP[count_bits(asked.holding)]
    key, kept = _key_of(asked), judge().qualities
    word = kept[key & KEPT_QUALITIES - 1]
    if word >> _SHARE_BITS != key >> _SHARE_BITS:
        list_unseen(asked, asked.holding | asked.board | asked.dead, key)
        word = key >> _SHARE_BITS << _SHARE_BITS | round(share_won(asked, boards) * _SHARE_STEPS)
        if not has_failed(asked.twist):
            kept[key & KEPT_QUALITIES - 1] = word
    return (word & (1 << _SHARE_BITS) - 1) * (WHOLE // _SHARE_STEPS)


@kernel
def _percentile(address: int, quality: int) -> int:
    """Its place among a sample of hands of its size, on boards of this size, or of five if it is more."""
    asked, tables = question_at(address), judge()
    sizes = count_bits(asked.holding) << 4 | min(count_bits(asked.board), HAND_SIZE)
    key = _mixed(_key_of_rules(asked), sizes) | 1
    place = key >> 1 & KEPT_SCALES - 1
    for _ in range(KEPT_SCALES):
        if tables.scale_keys[place] in (0, key):
            break
        place = (place + 1) % KEPT_SCALES
    scale = tables.scales[place]
    if tables.scale_keys[place] != key:
        sampled = _room_for_scale()
        _sample_scale(address, key, _scale_at(sampled))
        copy_bytes(np.int64(scale.ctypes.data), sampled, scale.itemsize * SCALE_HANDS)
        tables.scale_keys[place] = 0 if has_failed(asked.twist) else key
    doubled_place = 0
    for index in range(SCALE_HANDS):
        doubled_place += (scale[index] < quality) + (scale[index] <= quality)
    return doubled_place * WHOLE // (2 * SCALE_HANDS)


@kernel
def _sample_scale(address: int, key: int, scale: Record) -> None:
    asked, room = question_at(address), room_for_question()
    copy_bytes(room, address, _SITUATION_BYTES)
    other = question_at(room)
    other.strength_hook, other.board_hook = asked.strength_hook, asked.board_hook
    has_discarded = asked.discard > 0 and not asked.must_discard
    held, size = (
        min(count_bits(asked.holding) + has_discarded, HAND_SIZE),
        min(count_bits(asked.board), HAND_SIZE),
    )
    list_unseen(asked, 0, key)
    for index in range(SCALE_HANDS):
        flop = last = other.board = random_cards(asked, min(size, 3), 0)
        for _ in range(size - 3):
            last = random_cards(asked, 1, other.board)
            other.board |= last
        other.flop = flop if asked.discard == AFTER_FLOP else 0
        other.last = last if asked.twist and size == HAND_SIZE else 0
        dealt = random_cards(asked, held, other.board)
        other.holding = after_discard(asked, dealt, flop) if has_discarded else dealt
        other.dead = dealt ^ other.holding
        scale.qualities[index] = _quality(other)
