"""Solves a game whose lines of betting are too many to tell apart, over the groups that its view gives.

The solution keeps to a few kinds of play. So that it learns to answer the rest, a guest takes one of
the seats: a player with rows of his own, who learns to use them all against it.
"""

from typing import Any

import numpy as np

from arena.cards.streams import Seed, derive_key
from arena.compiling.kernel import Array
from arena.compiling.pointers import addresses_of, record_caster
from arena.games.buckets import STRETCHED, strength_step
from arena.games.ruleset import Ruleset
from arena.games.view_functions import compile_for
from arena.runs.training import Threads, Trainer
from arena.solving.equilibria.group_keys import ACTIONS, BUCKETS, CHOICES, LEVELS, group_keys, open_entries
from arena.solving.equilibria.group_rows import SPOT, make_room, new_book
from arena.solving.equilibria.range_walks import STEP, WALK, walk_lines

MOST_BLIND_ROUNDS = 20
"""A blind player may raise or look in any round, so the lines grow as the cube of this."""
_TINY = 1e-30
_ROOT_OF_CERTAIN = 31
"""A saved chance is its square root, in so many steps, which keeps rare bluffs and packs well."""
_spot_at = record_caster(SPOT)
view_at: Any = None
view_offset = 0


def describe(table: int, address: int) -> int:
    view, spot = view_at(table + view_offset), _spot_at(address)
    if spot.is_scored:
        spot.parts = view._pot_parts
        for part in range(spot.parts):
            spot.chips[part], spot.contenders[part] = view._pot_part(part)
        return 0
    is_guest = spot.is_guest == 1
    spot.open, spot.is_blind = open_entries(view, is_guest), not view._sees_strength
    for entry in range(ACTIONS):
        spot.actions[entry] = view._spread_option(entry).code
    if spot.open & spot.open - 1:
        for level, key in enumerate(group_keys(view, spot.open, is_guest)):
            spot.keys[level] = key
    return 0


def bucket_shares() -> Array:
    """How likely each bucket is."""
    percentiles = (np.arange(20_000) + 0.5) / 200
    return np.bincount([strength_step(each, BUCKETS, STRETCHED) for each in percentiles]) / len(percentiles)


class GroupedCfr(Trainer):
    """Its work is counted in passes, each of which has the guest in every seat. It uses one thread."""

    def __init__(self, ruleset: Ruleset, seed: Seed, paths: int) -> None:
        game = ruleset.game
        settings: Any = ruleset.settings
        self.arrays = new_book()
        self.steps = np.zeros((settings.betting.rounds + 1) * ruleset.seats + 1, STEP)
        dealt = ruleset.new_table(0)
        ruleset.begin_hand(dealt, 0)
        self._tables = np.array([ruleset.record_of(dealt)] * (1 + len(self.steps)), game.table)
        self.walk = walk = np.zeros(1, WALK)
        walk["dealt"], *self.steps["table"] = addresses_of(self._tables)
        walk["game"], walk["describe"] = game.addresses, compile_for(game, describe).address
        walk["key"], walk["prior"] = derive_key(seed, "actions"), bucket_shares()
        walk["seats"], walk["paths"] = ruleset.seats, paths

    def step(self, number: int, pool: Threads) -> int:
        for guest in range(self.walk["seats"][0]):
            make_room(self.arrays)
            self.walk["this_pass"], self.walk["guest"] = number, guest
            walk_lines(self.walk, self.steps, tuple(self.arrays.values()))
        return 1

    def strategy(self, chances: int) -> dict[str, Array]:
        """The arrays that a GroupedStrategy plays from: the commonest rows, up to about so many chances."""
        rows = self.arrays["rows"][: self.arrays["used"][0]]
        own = np.flatnonzero(rows["is_guest"] == 0)
        levels, paths = rows["level"][own], rows["paths"][own]
        played = rows["played"][own[:, None], CHOICES].astype(float)
        played *= (paths / np.maximum(played.sum(axis=(1, 2)), _TINY))[:, None, None]
        # A coarser row stands in for those of its finer ones that aren't kept.
        for level in range(LEVELS - 1, 0, -1):
            finer = levels == level
            np.add.at(played, np.searchsorted(own, rows["coarser"][own[finer]]), played[finer])
        most = max(chances // (len(CHOICES) * BUCKETS), np.count_nonzero(levels == 0))
        kept = np.argsort(-np.where(levels == 0, np.inf, paths), kind="stable")[:most]
        is_open = rows["open"][own[kept], None, None] >> np.array(CHOICES)[:, None] & 1
        played = played[kept] + _TINY * is_open
        roots = np.rint(_ROOT_OF_CERTAIN * np.sqrt(played / played.sum(axis=1, keepdims=True)))
        return joined_groups([{"keys": rows["key"][own[kept]], "roots": roots.astype(np.uint8)}])


def joined_groups(parts: list[dict[str, Array]]) -> dict[str, Array]:
    """In the order of their keys."""
    keys, roots = (np.concatenate([part[name] for part in parts]) for name in ("keys", "roots"))
    keys, places = np.unique(keys, return_index=True)
    return {"keys": keys, "roots": roots[places]}
