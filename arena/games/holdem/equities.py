"""Each live seat's equity: its share of the showdowns over the ways to finish the board.

Every card dealt is known, folded ones too. The equity is sampled without bias: the unseen cards are shuffled
into a circle, and each run of neighbours finishes the board once. Every card then appears equally often,
which removes most of the sampling error, and makes the turn exact.
"""

from functools import cache
from typing import Any

import numba
import numpy as np

from arena.cards.deck import MAX_CARDS
from arena.cards.masks import card_bit
from arena.cards.poker import poker_value
from arena.cards.streams import philox, stream_word, uniform
from arena.compiling.bits import count_bits, highest_bit, lowest_bit
from arena.compiling.kernel import Array, Record, c_function, has_c_function, inlined, kernel, layout
from arena.compiling.pointers import call_address, record_caster
from arena.games.holdem.layout import BOARD_CARDS, RIVER, TABLE
from arena.games.holdem.value_table import (
    CARD_KEYS,
    card_with_key,
    has_flush,
    load_value_tables,
    value_tables,
    value_without_flush,
)
from arena.games.table import MAX_SEATS
from arena.progress import announce

_ENTRIES = 1 << 14
_ENTRIES_A_HAND = 2 * RIVER  # after each earlier street's deal, and after its folds
_ENTRIES_BETWEEN_SITTINGS = 6_263  # odd, and far from any small fraction of the cache

_ENTRY = layout(("tag", "i8"), ("equities", "f8", MAX_SEATS))
_CACHE = layout(("estimator", "i8"), ("entries", _ENTRY, _ENTRIES))
"""The latest estimates, since the rotations of a duplicate set ask for the same ones."""
_cache_at = record_caster(_CACHE)


def new_equity_cache() -> Array:
    load_value_tables()
    made = np.zeros(1, _CACHE)
    made["estimator"] = _estimator().address
    return made


@cache
def _estimator() -> Any:
    if not has_c_function(_estimate):
        announce("Compiling luck removal (first run only)")
    return c_function(_estimate, numba.int64(numba.from_dtype(TABLE), numba.int64))


@inlined
def estimate_equities(table: Record, after_folds: int) -> None:
    """It goes by address, so that a run which measures no luck compiles none of this."""
    call_address(_cache_at(table.luck_cache).estimator, table, after_folds)


@kernel
def _estimate(table: Record, after_folds: int) -> int:
    betting, deck = table.spot.betting, table.deck
    to_come = BOARD_CARDS - table.spot.board_count
    table.equities_live = betting.live
    # The address is one that no shuffle uses, and is the same in each rotation of a duplicate set.
    stream = np.int64(philox(deck.key, MAX_CARDS + to_come, deck.shuffles, deck.deals)[0])
    if not to_come:
        _sample(table, stream, to_come)
        return 0
    place = deck.deals * _ENTRIES_BETWEEN_SITTINGS + deck.shuffles * _ENTRIES_A_HAND + 2 * betting.street
    entry = _cache_at(table.luck_cache).entries[(place + after_folds) & _ENTRIES - 1]
    tag = _tag(table, stream)
    if entry.tag != tag:
        _sample(table, stream, to_come)
        entry.tag = tag
        for seat in range(betting.seats):
            entry.equities[seat] = table.equities[seat]
    for seat in range(betting.seats):
        table.equities[seat] = entry.equities[seat]
    return 0


@inlined
def _tag(table: Record, stream: Record) -> Record:
    """A hash of all that an estimate depends on. The stream stands for the shuffle."""
    tag = np.int64(stream_word(stream, table.deck.dealt + MAX_CARDS * table.luck_samples))
    seats = table.spot.betting.live
    while seats:
        seat = lowest_bit(seats)
        tag = np.int64(stream_word(tag ^ table.holdings[seat], seat))
        seats &= seats - 1
    return tag


@kernel
def _sample(table: Record, stream: Record, to_come: int) -> None:
    view, deck = table.spot, table.deck
    circles = table.luck_samples if to_come > 1 else 1
    boards = deck.size - deck.dealt if to_come else 1
    table.equities[:] = 0
    for circle in range(circles):
        _lay_circle(table, stream + circle, to_come)
        first_board = 0
        for place in range(view.board_count):
            first_board += CARD_KEYS[view.board[place]]
        for place in range(to_come):
            first_board += table.unseen[place]
        if count_bits(view.betting.live) == 2:
            _credit_two(table, first_board, boards, 1 / (circles * boards))
        else:
            _credit_many(table, first_board, boards, 1 / (circles * boards))


@inlined
def _lay_circle(table: Record, stream: Record, to_come: int) -> None:
    deck, keys = table.deck, table.unseen
    count = deck.size - deck.dealt if to_come else 0
    for place in range(count):
        other = int(uniform(stream, place) * (place + 1)) if to_come > 1 else place
        keys[place] = keys[other]
        keys[other] = CARD_KEYS[deck.cards[deck.dealt + place]]
    for place in range(to_come):
        keys[count + place] = keys[place]


@inlined
def _credit_two(table: Record, board: int, boards: int, weight: float) -> None:
    """As `_credit_many`, to the last digit, but with its sums in registers."""
    live, to_come, tables = table.spot.betting.live, BOARD_CARDS - table.spot.board_count, value_tables()
    one, other = lowest_bit(live), highest_bit(live)
    ones_key, others_key = _hole_key(table, one), _hole_key(table, other)
    ones_equity, others_equity = table.equities[one], table.equities[other]
    for start in range(boards):
        lead = _value(table, tables, board + ones_key, one, start)
        lead -= _value(table, tables, board + others_key, other, start)
        halves = (lead > 0) + (lead >= 0)
        ones_equity += weight / 2 * halves
        others_equity += weight / 2 * (2 - halves)
        board += table.unseen[start + to_come] - table.unseen[start]
    table.equities[one], table.equities[other] = ones_equity, others_equity


@inlined
def _credit_many(table: Record, board: int, boards: int, weight: float) -> None:
    to_come, tables = BOARD_CARDS - table.spot.board_count, value_tables()
    for start in range(boards):
        seats, best, winners = table.spot.betting.live, 0, 0
        while seats:
            seat = lowest_bit(seats)
            value = _value(table, tables, board + _hole_key(table, seat), seat, start)
            winners = (0 if value > best else winners) | (value >= best) << seat
            best = max(best, value)
            seats &= seats - 1
        share = weight / count_bits(winners)
        while winners:
            table.equities[lowest_bit(winners)] += share
            winners &= winners - 1
        board += table.unseen[start + to_come] - table.unseen[start]


@inlined
def _hole_key(table: Record, seat: int) -> int:
    return CARD_KEYS[table.holes[seat, 0]] + CARD_KEYS[table.holes[seat, 1]]


@inlined
def _value(table: Record, tables: Record, key: int, seat: int, start: int) -> int:
    """Of a seat's seven cards, on the board that begins at this place in the circle."""
    if not has_flush(key):
        return value_without_flush(tables, key)
    cards = table.holdings[seat] | table.spot.board_mask
    for place in range(start, start + BOARD_CARDS - table.spot.board_count):
        cards |= card_bit(card_with_key(table.unseen[place]))
    return poker_value(cards)
