"""Poker values of seven cards by table, for loops that try many boards.

Each card has a key, and a hand's key is their sum. It counts each rank in base five, the low and the high
ranks apart, and each suit. Without a flush the ranks settle the value, and two small tables number them.
"""

from collections import defaultdict
from itertools import product

import numpy as np

from arena.cards.masks import RANK_COUNT, SUIT_COUNT
from arena.cards.notation import DECK_SIZE
from arena.cards.poker import poker_value
from arena.cards.table_store import open_table
from arena.compiling.kernel import Array, Record, inlined, layout
from arena.compiling.pointers import SharedRecord
from arena.locations import cache_folder

_FILE_NAME = "holdem-values-1.bin"
_HAND_SIZE, _SETS_OF_RANKS = 7, 49_205
_LOW_RANKS, _BASE = 7, SUIT_COUNT + 1
_HIGH_SHIFT, _SUITS_SHIFT, _CARD_SHIFT = 17, 32, 48
_LOW_MASK, _HIGH_MASK = (1 << _HIGH_SHIFT) - 1, (1 << _SUITS_SHIFT - _HIGH_SHIFT) - 1
# Four bits count each suit. With three added, the fifth card sets the highest of them.
_THREE_OF_EACH, _EIGHT_OF_EACH = 0x3333 << _SUITS_SHIFT, 0x8888 << _SUITS_SHIFT

_TABLES = layout(
    ("low_starts", "u2", _BASE**_LOW_RANKS),
    ("high_places", "u2", _BASE ** (RANK_COUNT - _LOW_RANKS)),
    ("values", "i4", _SETS_OF_RANKS),
)
_shared = SharedRecord("arena_value_tables", _TABLES)
value_tables = _shared.get


def _key_of(card: int) -> int:
    rank, suit = divmod(card, SUIT_COUNT)
    of_rank = _BASE**rank if rank < _LOW_RANKS else _BASE ** (rank - _LOW_RANKS) << _HIGH_SHIFT
    return int(of_rank | 1 << _SUITS_SHIFT + 4 * suit | card << _CARD_SHIFT)


CARD_KEYS = np.array([_key_of(card) for card in range(DECK_SIZE)])


@inlined
def card_with_key(key: int) -> int:
    return key >> _CARD_SHIFT


@inlined
def has_flush(key: int) -> bool:
    return (key + _THREE_OF_EACH) & _EIGHT_OF_EACH != 0


@inlined
def value_without_flush(tables: Record, key: int) -> int:
    start, place = tables.low_starts[key & _LOW_MASK], tables.high_places[key >> _HIGH_SHIFT & _HIGH_MASK]
    return np.int64(tables.values[start + place])  # type: ignore[return-value]


def load_value_tables() -> None:
    if _shared.array is None:
        _shared.attach(open_table(cache_folder() / _FILE_NAME, _TABLES, _build))


def _build() -> Array:
    built = np.zeros(1, _TABLES)
    low_starts, high_places, values = (built[name][0] for name in _TABLES.names or ())
    highs = _ranks_by_size(range(_LOW_RANKS, RANK_COUNT))
    for alike in highs.values():
        high_places[[key for key, _ in alike]] = range(len(alike))
    hands: list[list[int]] = []
    for size, alike in _ranks_by_size(range(_LOW_RANKS)).items():
        for key, low in alike:
            low_starts[key] = len(hands)
            hands += [low + high for _, high in highs[_HAND_SIZE - size]]
    suits = np.arange(_HAND_SIZE) % SUIT_COUNT  # in turn, so no flush and no card twice
    values[:] = list(map(poker_value, (1 << RANK_COUNT * suits + np.array(hands)).sum(axis=1).tolist()))
    return built


def _ranks_by_size(ranks: range) -> dict[int, list[tuple[int, list[int]]]]:
    """Each way to hold up to seven cards of these ranks: its number in base five, and its ranks."""
    found = defaultdict(list)
    for key, counts in enumerate(product(range(_BASE), repeat=len(ranks))):
        if (size := sum(counts)) <= _HAND_SIZE:
            held = [rank for rank, count in zip(ranks[::-1], counts, strict=True) for _ in range(count)]
            found[size].append((key, held))
    return found
