"""Reads the features and the open actions of many tables at once, in compiled code."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arena.compiling.kernel import Array, kernel, layout
from arena.compiling.pointers import address_of, call_address, record_caster
from arena.games.features import MAX_FEATURES
from arena.games.game import AnyGame
from arena.games.view_functions import compile_for

_MAX_ACTIONS = 64
_SEEN = layout(
    ("size_count", "i8"),
    ("action_count", "i8"),
    ("bet_sizes", "f8", _MAX_ACTIONS),
    ("codes", "i8", _MAX_ACTIONS),
    ("features", "f4", 1 + MAX_FEATURES),
)
_seen_at = record_caster(_SEEN)

view_at: Any = None
"""Filled in for each game, as is the offset of its view."""
view_offset = 0


class Observer:
    """Gives what `view.features()` and `view.action_at` would, for the seat to act at each table."""

    def __init__(self, game: AnyGame, bet_sizes: Sequence[float], feature_count: int) -> None:
        self._function, self._seen = compile_for(game, observe_table), np.zeros(1, _SEEN)
        self._widths = feature_count, len(game.view_type._sized_menu(bet_sizes))
        self._seen["size_count"], self._seen["action_count"] = len(bet_sizes), self._widths[1]
        self._seen["bet_sizes"][0, : len(bet_sizes)] = bet_sizes

    def observe(self, tables: Array) -> tuple[Array, Array]:
        """Takes the tables' addresses. Returns their features, and each action's code, or 0 if closed."""
        features = np.empty((len(tables), self._widths[0]), np.float32)
        codes = np.empty((len(tables), self._widths[1]), np.int64)
        _observe_all(self._function.address, address_of(self._seen), tables, features, codes)
        return features, codes


def observe_table(table: int, address: int) -> int:
    view, seen = view_at(table + view_offset), _seen_at(address)
    seen.features[0] = 0
    view._put_features(seen.features)
    for index in range(seen.action_count):
        seen.codes[index] = view._sized_action(index, seen.bet_sizes[: seen.size_count]).code
    return 0


@kernel
def _observe_all(function: int, address: int, tables: Array, features: Array, codes: Array) -> None:
    seen = _seen_at(address)
    for place in range(len(tables)):
        call_address(function, tables[place], address)
        for index in range(features.shape[1]):
            features[place, index] = seen.features[1 + index]
        for index in range(codes.shape[1]):
            codes[place, index] = seen.codes[index]
