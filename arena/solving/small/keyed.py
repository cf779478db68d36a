"""A small game's strategy as a bot: a row of chances for each view's key."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.players.bot import Bot
from arena.solving.small.sequence_form import SmallGame


class KeyedStrategy(Bot):
    """`keys` are sorted."""

    keys: Any
    chances: Any

    def policy(self, view: Any) -> Sequence[float]:
        strategy: Any = type(self)
        key, found = view.key, _rows_found(strategy)
        if key not in found:
            found[key] = self._find_row(key_number(key))
        return found[key]

    def _find_row(self, number: int) -> tuple[float, ...]:
        row = int(self.keys.searchsorted(number))
        if row == len(self.keys) or self.keys[row] != number:
            raise ValueError("this spot doesn't arise under the rules that the strategy was made for")
        return tuple(self.chances[row].tolist())


@lru_cache
def _rows_found(strategy: type[KeyedStrategy]) -> dict[Hashable, tuple[float, ...]]:
    """By key. Finding one takes longer than all the rest of a decision."""
    return {}


def key_number(key: Hashable) -> int:
    return derive(repr(key)) % 2**63


def keyed_arrays(game: SmallGame, chances: list[Array]) -> dict[str, Array]:
    rows = {}
    for spot in game.every_spot():
        row = rows[key_number(spot.view.key)] = np.zeros(len(spot.view._MENU))
        row[list(spot.choices.values())] = chances[spot.seat][spot.sequences]
    keys = sorted(rows)
    return {"keys": np.array(keys, np.int64), "chances": np.array([rows[key] for key in keys])}
