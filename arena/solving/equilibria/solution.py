"""A solved betting tree, and the arrays in which several of them are saved as one bot."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.games.betting.actions import CALLS
from arena.solving.betting_tree import BettingTree
from arena.solving.equilibria.following import CERTAIN, SAVED_NODE, SOLUTION
from arena.solving.equilibria.playing import stack_depth

_FINEST_UP_TO = 200_000
_COARSE_STEP = 17
"""A strategy with more chances than _FINEST_UP_TO rounds those after the first street to fifteenths.
That is finer than sampling finds them, and makes the file a third of the size."""


class Solution(NamedTuple):
    """The arrays that a TreeStrategy plays from."""

    solutions: Array
    nodes: Array
    chances: Array

    def chances_at(self, number: int) -> Array:
        """By action and bucket."""
        node = self.nodes[number]
        count, buckets = int(node["count"]), int(node["buckets"])
        totals = self.chances[node["row"] :][: (count - 1) * buckets].reshape(-1, buckets).astype(float)
        return np.diff(totals, axis=0, prepend=0, append=CERTAIN) / CERTAIN


def solution_from(
    tree: BettingTree, steps: int, detail: int, played: Iterable[tuple[int, Array]]
) -> Solution:
    """`played` gives each decision's node, and how much it plays each action, by bucket."""
    nodes, rows, start = np.zeros(len(tree.nodes), SAVED_NODE), [], 0
    for name in set(SAVED_NODE.names or ()) & set(tree.nodes.dtype.names):
        nodes[name] = tree.nodes[name]
    buckets = np.array([view._bucket_count(steps, detail) for view in tree.stages])[tree.nodes["stage"]]
    is_large = buckets @ np.maximum(nodes["count"] - 1, 0) > _FINEST_UP_TO
    for number, amounts in played:
        node = nodes[number]
        calls = nodes["kind"][node["first"] :][: node["count"]] == CALLS
        totals = (amounts + 1e-20 * calls[:, None]).cumsum(axis=0, dtype=float)  # a bucket never met calls
        unit = _COARSE_STEP if is_large and node["street"] else 1
        rows.append((np.rint(totals[:-1] / totals[-1] * (CERTAIN // unit)) * unit).astype(np.uint8).ravel())
        node["row"], node["buckets"] = start, amounts.shape[1]
        start += len(rows[-1])
    view = tree.stages[0]
    record = np.array([(view.seats, stack_depth(view), 0, steps, detail, tree.has_sizes)], SOLUTION)
    return Solution(record, nodes, np.concatenate(rows))


def joined(parts: Sequence[Solution]) -> Solution:
    whole = Solution(*map(np.concatenate, zip(*parts, strict=True)))
    first_node = first_chance = 0
    for index, part in enumerate(parts):
        own = whole.nodes[first_node : first_node + len(part.nodes)]
        own["first"] += first_node
        own["row"] += first_chance
        whole.solutions["root"][index] = first_node
        first_node, first_chance = first_node + len(own), first_chance + len(part.chances)
    return whole
