"""A small game's strategy as a bot: a row of chances for each view's key."""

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

    def policy(self, view: Any) -> Array:
        key = key_number(view)
        row = int(self.keys.searchsorted(key))
        if row == len(self.keys) or self.keys[row] != key:
            raise ValueError("this spot doesn't arise under the rules that the strategy was made for")
        return self.chances[row]


def key_number(view: Any) -> int:
    return derive(repr(view.key)) % 2**63


def keyed_arrays(game: SmallGame, chances: list[Array]) -> dict[str, Array]:
    rows = {}
    for spot in game.every_spot():
        row = rows[key_number(spot.view)] = np.zeros(len(spot.view._MENU))
        row[list(spot.choices.values())] = chances[spot.seat][spot.sequences]
    keys = sorted(rows)
    return {"keys": np.array(keys, np.int64), "chances": np.array([rows[key] for key in keys])}
