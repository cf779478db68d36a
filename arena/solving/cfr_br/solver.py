"""Solves heads-up hold'em by CFR-BR, on sampled boards."""

from collections.abc import Iterator
from functools import partial
from math import comb

import numpy as np

from arena.cards.streams import Seed, derive, derive_key, draw_samples
from arena.compiling.kernel import Array
from arena.errors import ArenaError
from arena.games.ruleset import Ruleset
from arena.runs.training import Threads, Trainer
from arena.solving.betting_tree import BettingTree
from arena.solving.cfr_br.boards import BOARD, STREETS, Boards
from arena.solving.cfr_br.planning import first_plans, importances, share_buckets, share_visits, split_buckets
from arena.solving.cfr_br.walking import REPLY, RIVAL, SOLUTION, WALK, total_regret, walk_boards
from arena.solving.config import Solving
from arena.solving.equilibria.sampled import MAX_SUMS
from arena.solving.equilibria.sampling import CHANGE

_BOARDS_A_STEP = 16
_DECISIONS_A_WALK = 1000
_FULL_AFTER, _DOUBLINGS = 1 / 3, 4
"""Few buckets learn sooner, so their number is doubled several times, up to this share of the boards."""
_SUMS_A_CHANCE = 8
"""Two actions need one stored chance, and a regret and an average each, for each side."""


def check_solvable(ruleset: Ruleset, tree: BettingTree, solving: Solving) -> None:
    cards = ruleset.game.shared_cards
    if cards is None or cards.runouts is None or ruleset.seats != 2:
        raise ArenaError("solving.boards is for heads-up hold'em. Give solving.deals instead.")
    fewest = np.array([cards.runouts.counts(size, solving.buckets)[0] for size in cards.board_sizes])
    least = fewest[tree.nodes["street"]] @ np.maximum(tree.nodes["count"] - 1, 0)
    if (total := _SUMS_A_CHANCE * max(least, solving.chances)) > MAX_SUMS:
        key = "chances" if solving.chances > least else "buckets"
        raise ArenaError(
            f"The sums could need {4 * total / 1e9:,.1f} GB, and the limit is {4 * MAX_SUMS / 1e9:.0f} GB. "
            f"Lower solving.{key}."
        )


class CfrBr(Trainer):
    """Its work is counted in boards, each of which is walked with every holding, for both seats."""

    def __init__(self, ruleset: Ruleset, tree: BettingTree, solving: Solving, seed: Seed) -> None:
        cards = ruleset.game.shared_cards
        assert cards and cards.runouts and solving.boards
        self._cards, self._nodes, self._solving, self._seed = cards, tree.nodes, solving, seed
        self._counts = [cards.runouts.counts(size, solving.buckets) for size in cards.board_sizes]
        self._last_growth = max(int(_FULL_AFTER * solving.boards / _BOARDS_A_STEP), 1)
        self._boards, self._filler = np.zeros(_BOARDS_A_STEP, BOARD), Boards(cards, solving.buckets)
        self._walks, self._replies = np.zeros(2, WALK), np.zeros((2, len(tree.nodes)), REPLY)
        self._actions = np.bincount(tree.nodes["street"], tree.nodes["count"], STREETS).astype(np.int64)
        plans = first_plans(tree.nodes, [counts[0] for counts in self._counts])
        self.arrays = {"plans": plans, "sums": np.zeros(self._lay_out(plans), np.float32)}

    def step(self, number: int, pool: Threads) -> int:
        if number in (1, *(self._last_growth >> halvings for halvings in range(_DOUBLINGS + 1))):
            self._plan(self._solving.chances * number / self._last_growth)
        self._deal(number)
        pool.map(partial(self._walk, number), range(2))
        return _BOARDS_A_STEP

    def measure(self, steps: int, work: int) -> float:
        """A seat's average regret, for one pair of holdings."""
        unseen = len(self._cards.pack) - self._cards.board_sizes[-1]
        pairs = comb(unseen, 2) * comb(unseen - 2, 2)
        regret = total_regret(self._nodes, self.arrays["plans"], self.arrays["sums"])
        return regret / pairs / (work * (steps + 1) / 2) / 2

    def averages(self) -> Iterator[tuple[int, Array]]:
        """Each decision's node, and how much it has played each action, by bucket."""
        plans = self.arrays["plans"]
        starts, buckets = plans["starts"][:, SOLUTION].tolist(), plans["buckets"][:, SOLUTION].tolist()
        for number, count in enumerate(self._nodes["count"].tolist()):
            if count:
                rows = self.arrays["sums"][starts[number] :][: 2 * count * buckets[number]]
                yield number, rows.reshape(-1, 2 * count)[:, count:].T

    def _deal(self, step: int) -> None:
        dealt = np.zeros((_BOARDS_A_STEP, self._cards.board_sizes[-1]), np.int64)
        draw_samples(derive_key(self._seed, "boards"), step, np.array(self._cards.pack), dealt)
        share = self._solving.exact_rivers
        for number, (record, board) in enumerate(zip(self._boards, dealt, strict=True), step * len(dealt)):
            self._filler.fill(record, board)
            record["stream"] = derive(self._seed, "lines", number) % 2**63
            record["is_exact"] = int(share * (number + 1)) > int(share * number)

    def _walk(self, step: int, seat: int) -> None:
        changes = np.empty(self._actions @ self._boards["streets"]["bucket_count"].max(axis=0), CHANGE)
        tables = self._nodes, self.arrays["plans"], self.arrays["sums"], self._replies[seat], changes
        walk_boards(self._walks, seat, self._boards, float(step), tables)

    def _plan(self, chances: float) -> None:
        """Shares out the visits and the buckets again, by the play so far."""
        nodes, old, old_sums = self._nodes, self.arrays["plans"], self.arrays["sums"]
        importance, plans = importances(nodes, old, old_sums), old.copy()
        for seat in range(2):
            plans["followed"][:, seat] = share_visits(nodes, importance[seat], _DECISIONS_A_WALK)
        for side, seats in ((SOLUTION, nodes["seat"]), (RIVAL, 1 - nodes["seat"])):
            own, least = np.choose(seats, importance), old["buckets"][:, side]
            plans["buckets"][:, side] = share_buckets(nodes, own, self._counts, least, chances)
        sums = np.zeros(self._lay_out(plans), np.float32)
        split_buckets(nodes, old, plans, old_sums, sums)
        self.arrays = {"plans": plans, "sums": sums}

    def _lay_out(self, plans: Array) -> int:
        """Gives each node's rows their place, and returns how many sums there are."""
        sizes = 2 * self._nodes["count"].astype(np.int64) * plans["buckets"].T
        plans["starts"] = (sizes.cumsum().reshape(sizes.shape) - sizes).T
        return int(sizes.sum())
