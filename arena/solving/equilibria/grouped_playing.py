"""The bots that play a solution over groups of lines."""

from typing import Any

import numpy as np

from arena.compiling.kernel import Array, dual
from arena.games.buckets import STRETCHED
from arena.players.bot import Bot, compiled
from arena.solving.equilibria.group_keys import (
    ACTIONS,
    BUCKETS,
    CALLING,
    CHOICES,
    FOLDING,
    LIMIT,
    LOOKING,
    SEEING,
    group_keys,
    open_entries,
)
from arena.solving.equilibria.playing import TreeStrategy, has_the_odds, tree_chances

NOT_FOUND = -1


class GroupedStrategy(Bot):
    """It plays a spot by the finest of its keys that the solution has."""

    keys: Any
    roots: Any

    @compiled
    def policy(self, view: Any) -> Array:
        return _grouped_chances(self.keys, self.roots, view)


class TreeOrGroupedStrategy(TreeStrategy, GroupedStrategy):
    """It has a solution of each kind, for two structures of one game."""

    @compiled
    def policy(self, view: Any) -> Array:
        if view._has_groups:
            return _grouped_chances(self.keys, self.roots, view)
        return tree_chances(self.solutions, self.nodes, self.chances, view)


@dual
def _grouped_chances(keys: Array, roots: Array, view: Any) -> Array:
    chances, entries = np.zeros(ACTIONS), open_entries(view, False)
    if entries in (1 << CALLING, 1 << LOOKING):
        chances[LOOKING if view.blind else CALLING] = 1
        return chances
    row = find_row(keys, view, entries)
    if row == NOT_FOUND:
        chances[_by_the_odds(view, entries)] = 1
        return chances
    bucket, total = view._bucket(BUCKETS, STRETCHED), 0.0
    for place, entry in enumerate(CHOICES):
        chances[entry] = float(roots[row, place, bucket]) ** 2
        total += chances[entry]
    for entry in CHOICES:
        chances[entry] /= total
    return chances


@dual
def find_row(keys: Array, view: Any, entries: int) -> int:
    row = NOT_FOUND
    for key in group_keys(view, entries, False):
        place = _place_of(keys, key)
        row = row if place == NOT_FOUND else place
    return row


@dual
def _place_of(keys: Array, key: int) -> int:
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if keys[middle] < key else (low, middle)
    return low if low < len(keys) and keys[low] == key else NOT_FOUND


@dual
def _by_the_odds(view: Any, entries: int) -> int:
    """Where the solution has nothing, as with more rounds or short stacks."""
    if not has_the_odds(view):
        return FOLDING
    if entries >> SEEING & 1:
        return SEEING
    return CALLING if entries >> CALLING & 1 else LIMIT
