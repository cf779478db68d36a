"""A learned reply's table: the best option for each spot, at several levels of detail.

Each level's key refines the one before. A spot is played by the finest key that the table has, and a key
that has been met only a few times leans on the coarser one's estimates.
"""

from typing import Any

import numpy as np

from arena.cards.streams import stream_word
from arena.compiling.bits import lowest_bit
from arena.compiling.kernel import Array, Record, dual, inlined, kernel, threaded
from arena.compiling.pointers import prefetch
from arena.games.actions import CLOSED
from arena.games.buckets import EVEN, FINE, FINEST, STRETCHED

LEVELS = 6
MAX_OPTIONS = 40
SHARDS = 64
"""A spot's keys all lie in one row of the table, so that threads can fill different rows."""
UNKNOWN = -1

_OPTION_BITS = 6
"""An entry is a key whose lowest bits hold the best option."""
_OPTION_MASK = (1 << _OPTION_BITS) - 1
_PRIOR_SAMPLES = 40
_SAMPLES_TO_REFINE = 15
_FULLEST = 0.8


@dual
def open_options(view: Any) -> int:
    options = 0
    for index in range(view._menu_size + 1):
        options |= (view._option(index) != CLOSED) << index
    return options


@dual
def spot_keys(view: Any, options: int) -> tuple[int, ...]:
    """Saved replies are played by these keys, so a change needs a new kind of file."""
    spot = _refine(_refine(_refine(0, options), view._spot()), view._bucket(10, EVEN))
    summary = _refine(_refine(spot, view._summary()), view._bucket(20, STRETCHED))
    history = _refine(summary, view._history())
    kind = _refine(history, view._bucket(20, FINE))
    strength = _refine(kind, view._bucket(60, STRETCHED))
    return spot, summary, history, kind, strength, _refine(strength, view._bucket(60, FINEST))


@dual
def spread_options(view: Any) -> int:
    options = 0
    for index in range(view._menu_size):
        options |= (view._spread_option(index) != CLOSED) << index
    return options


@dual
def grouped_spot_keys(view: Any, options: int) -> tuple[int, ...]:
    """As `spot_keys`, for a view that groups its lines."""
    rough, plain, close, line = view._groups()
    first = _refine(_refine(_refine(0, options), rough), view._bucket(8, STRETCHED))
    second = _refine(first, plain)
    third = _refine(_refine(second, view._bucket(16, STRETCHED)), close)
    whole = _refine(third, line)
    strength = _refine(whole, view._bucket(32, STRETCHED))
    return first, second, third, whole, strength, _refine(strength, view._bucket(96, STRETCHED))


@inlined
def _refine(key: int, number: int) -> int:
    return (np.int64(stream_word(key, number + 1) >> 1) | 1 << 62) & ~_OPTION_MASK  # type: ignore[return-value]


@inlined
def _shard(key: int) -> int:
    return key >> 48 & SHARDS - 1


@inlined
def _home(row: Array, key: int) -> int:
    return key >> _OPTION_BITS & len(row) - 1


@inlined
def _find(row: Array, key: int) -> int:
    """The key's slot, or else the empty one where it would go."""
    slot = _home(row, key)
    while row[slot] and row[slot] & ~_OPTION_MASK != key:
        slot = slot + 1 & len(row) - 1
    return slot


@kernel
def best_option(entries: Array, keys: tuple[int, ...]) -> int:
    row = entries[_shard(keys[0])]
    for key in keys:
        prefetch(row.ctypes.data + row.itemsize * _home(row, key))
    for level in range(LEVELS - 1, -1, -1):
        entry = row[_find(row, keys[level])]
        if entry:
            return entry & _OPTION_MASK
    return UNKNOWN


@threaded
def learn_from(
    decisions: Array, weight: float, tables: tuple[Array, ...], thread: int, threads: int, estimates: Array
) -> None:
    """Adds the gains of those decisions whose rows are this thread's."""
    entries, parents, sums, sizes = tables
    for decision in decisions:
        shard = _shard(decision.keys[0])
        if shard % threads != thread:
            continue
        row, parent = entries[shard], UNKNOWN
        for key in decision.keys:
            prefetch(sums[shard, _home(row, key)].ctypes.data)
        estimates[:] = 0
        for key in decision.keys:
            slot = _find(row, key)
            if not row[slot]:
                is_rare = parent != UNKNOWN and sums[shard, parent, -1] < _SAMPLES_TO_REFINE * weight
                if is_rare or sizes[shard] > _FULLEST * len(row):
                    break
                sizes[shard] += 1
                parents[shard, slot] = parent
            row[slot], parent = key | _add_gains(sums[shard, slot], decision, weight, estimates), slot


@inlined
def _add_gains(sums: Array, decision: Record, weight: float, estimates: Array) -> int:
    """`estimates` come in as the coarser key's, and leave as this one's. Returns the best option."""
    sums[-1] += weight
    prior, options = _PRIOR_SAMPLES * weight, decision.open
    best, place = lowest_bit(options), 0
    while options:
        option = lowest_bit(options)
        sums[place] += weight * decision.gains[option]
        estimates[option] = (sums[place] + prior * estimates[option]) / (sums[-1] + prior)
        best = option if estimates[option] > estimates[best] else best
        options, place = options & options - 1, place + 1
    return best


@inlined
def _is_needed(row: Array, parents: Array, slot: int) -> bool:
    return row[slot] != 0 and (
        parents[slot] == UNKNOWN or (row[slot] ^ row[parents[slot]]) & _OPTION_MASK != 0
    )


@kernel
def most_needed(entries: Array, parents: Array) -> int:
    """The most entries of any row that play otherwise than their coarser keys."""
    most = 0
    for shard in range(SHARDS):
        count = 0
        for slot in range(entries.shape[1]):
            count += _is_needed(entries[shard], parents[shard], slot)
        most = max(most, count)
    return most


@kernel
def copy_needed(entries: Array, parents: Array, target: Array) -> None:
    for shard in range(SHARDS):
        row = entries[shard]
        for slot in range(len(row)):
            if _is_needed(row, parents[shard], slot):
                target[shard, _find(target[shard], row[slot] & ~_OPTION_MASK)] = row[slot]
