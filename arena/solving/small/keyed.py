"""A small game's strategy as a bot: a row of chances for each view's key."""

from typing import Any

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.players.bot import Bot
from arena.solving.small.sequence_form import SmallGame, choices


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
    for seat, spots in enumerate(game.spots):
        for first, (_, view) in zip(spots["first"].tolist(), game.states(seat), strict=True):
            row = rows[key_number(view)] = np.zeros(len(view._MENU))
            for sequence, (entry, _) in enumerate(choices(view), first):
                row[entry] = chances[seat][sequence]
    keys = sorted(rows)
    return {"keys": np.array(keys, np.int64), "chances": np.array([rows[key] for key in keys])}
