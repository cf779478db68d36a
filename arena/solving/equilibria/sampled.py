"""Solves a large game over buckets, on sampled deals."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from arena.cards.streams import Seed, derive_key
from arena.compiling.kernel import Array
from arena.compiling.pointers import addresses_of
from arena.errors import ArenaError
from arena.games.buckets import FINE
from arena.games.ruleset import Ruleset
from arena.games.view_functions import compile_for
from arena.runs.training import Threads, Trainer
from arena.solving.betting_tree import BettingTree
from arena.solving.equilibria.sampling import CHANGE, STAGE, WALK, add_changes, total_regret, walk_deals

MAX_SUMS = 500_000_000
_WALKS, _DEALS_A_WALK = 32, 64
_SPARE_CHANGES = 200_000
_DETAILS = 4
_PRIOR_VISITS = 4
view_at: Any = None
view_offset = 0


def bucket_of(table: int, grain: int) -> int:
    steps, detail = divmod(grain, _DETAILS)
    return view_at(table + view_offset)._bucket(steps, detail)


def lay_out(tree: BettingTree, steps: int, detail: int) -> tuple[Array, Array]:
    """The STAGE records, and each node's offset among its bucket's rows."""
    nodes, stages = tree.nodes, np.zeros(len(tree.stages), STAGE)
    offsets, sizes = np.zeros(len(nodes), np.int32), 2 * nodes["count"].astype(np.int64)
    for number, view in enumerate(tree.stages):
        own = np.flatnonzero(nodes["stage"] == number)
        offsets[own] = sizes[own].cumsum() - sizes[own]
        stages[number] = (
            stages["size"] @ stages["buckets"],
            sizes[own].sum(),
            view._bucket_count(steps, detail),
        )
    if (total := int(stages["size"] @ stages["buckets"])) > MAX_SUMS:
        raise ArenaError(
            f"{tree.decisions:,} betting decisions with up to {stages['buckets'].max():,} buckets need "
            f"{4 * total / 1e9:,.1f} GB, and the limit is {4 * MAX_SUMS / 1e9:.0f} GB. Lower "
            "solving.buckets, set solving.sees to quality, or shrink the betting."
        )
    return stages, offsets


class SampledCfr(Trainer):
    """Its work is counted in deals, each of which is walked once for every seat."""

    def __init__(self, ruleset: Ruleset, tree: BettingTree, steps: int, detail: int, seed: Seed) -> None:
        game, self._seats = ruleset.game, ruleset.seats
        self._tree, self._steps, self._detail = tree, steps, detail
        stages, self._offsets = lay_out(tree, steps, detail)
        self._stages = stages
        self.arrays = {"sums": np.zeros(stages["size"] @ stages["buckets"], np.float32)}
        self._tables = np.repeat(game.new_table(ruleset.settings, ruleset.seats), 1 + 2 * _WALKS)
        self._tables["deck"]["key"] = derive_key(seed, "deals")
        blank, *others = addresses_of(self._tables)
        self._walks = walks = np.zeros(_WALKS, WALK)
        walks["game"], walks["blank"], walks["key"] = game.addresses, blank, derive_key(seed, "actions")
        walks["dealt"], walks["table"] = np.reshape(others, (2, _WALKS))
        walks["bucket_of"], walks["grain"] = compile_for(game, bucket_of).address, steps * _DETAILS + detail
        walks["stages"][:, : len(stages)] = stages
        walks["most_changes"] = most = ruleset.seats * len(tree.nodes)
        self._changes = np.empty((_WALKS, most + _SPARE_CHANGES), CHANGE)

    def step(self, number: int, pool: Threads) -> int:
        pool.map(partial(self._walk, number), range(_WALKS))
        counts = self._walks["changes"].copy()
        add = partial(add_changes, self.arrays["sums"], self._changes, counts, float(number))
        pool.map(lambda thread: add(thread, pool.size), range(pool.size))
        return int(self._walks["deals"].sum())

    def measure(self, steps: int, work: int) -> float:
        """A seat's average regret. It falls towards 0 as the strategy settles within its own buckets."""
        regret = total_regret(self._tree.nodes, self._offsets, self._stages, self.arrays["sums"])
        return regret / (work * (steps + 1) / 2) / self._seats

    def averages(self, steps: int) -> Iterator[tuple[int, Array]]:
        """Each decision's node, and how much it has played each action, by bucket."""
        nodes = self._tree.nodes
        for number, (start, size, buckets) in enumerate(self._stages.tolist()):
            rows = self.arrays["sums"][start : start + size * buckets].reshape(buckets, size).T.copy()
            for node in np.flatnonzero((nodes["stage"] == number) & (nodes["count"] > 0)):
                count = int(nodes["count"][node])
                played = rows[self._offsets[node] + count :][:count] / steps**2
                yield int(node), self._smoothed(played) if self._detail >= FINE else played

    def _smoothed(self, played: Array) -> Array:
        """A bucket that was seldom met leans on those of the same strength."""
        if played.shape[1] % self._steps:
            return played
        by_kind = played.reshape(len(played), -1, self._steps)
        pooled = by_kind.sum(axis=1, keepdims=True)
        prior = _PRIOR_VISITS * pooled / np.maximum(pooled.sum(axis=0), 1e-30)
        return (by_kind + prior).reshape(played.shape)

    def _walk(self, step: int, place: int) -> None:
        tree = self._tree.nodes, self._tree.actions, self._offsets
        first = (step * _WALKS + place) * _DEALS_A_WALK
        walk_deals(self._walks, place, first, _DEALS_A_WALK, tree, self.arrays["sums"], self._changes[place])
