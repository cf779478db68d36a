"""Finds what is wrong with a saved strategy's arrays, which kernels read without checking their bounds."""

import numpy as np

from arena.compiling.kernel import Array
from arena.solving.equilibria.group_keys import BUCKETS, CHOICES
from arena.solving.ranges.asking import Traits
from arena.solving.replies.reply_table import SHARDS


def tree_problem(solutions: Array, nodes: Array, chances: Array) -> str | None:
    if not len(solutions) or not _lie_within(solutions["root"], 1, len(nodes)):
        return "its solutions don't begin at its nodes"
    if not ((solutions["depth"] > 0) & (solutions["steps"] > 0) & (solutions["detail"] >= 0)).all():
        return "its solutions have no stacks or no buckets"
    decisions = nodes[nodes["count"] != 0]
    actions = decisions["count"].astype(np.int64)
    if not _lie_within(decisions["first"], actions, len(nodes)):
        return "its nodes lead to nodes that it lacks"
    if not _lie_within(decisions["row"], (actions - 1) * decisions["buckets"], len(chances)):
        return "its nodes need more chances than it has"
    return None


def keyed_problem(keys: Array, chances: Array) -> str | None:
    if len(keys) != len(chances):
        return f"it has {len(keys):,} keys, and chances for {len(chances):,}"
    if (keys[1:] <= keys[:-1]).any():
        return "its keys are out of order"
    return None


def grouped_problem(keys: Array, roots: Array) -> str | None:
    if roots.shape[1:] != (len(CHOICES), BUCKETS):
        return f"a group's chances should be {len(CHOICES)} by {BUCKETS}"
    if not roots.any(axis=1).all():
        return "a group has no action for some hands"
    return keyed_problem(keys, roots)


def learned_problem(entries: Array) -> str | None:
    rows, width = entries.shape
    if rows != SHARDS or width.bit_count() != 1:
        return f"its entries are {rows:,} by {width:,}, and should be {SHARDS} by a power of two"
    if entries.all(axis=1).any():  # a search for a key that isn't there ends at an empty slot
        return "a row of its entries has no empty slot"
    return None


def ranges_problem(entries: Array, traits: Array) -> str | None:
    if len(traits) != len(Traits._fields):
        return f"it has {len(traits):,} traits, and should have {len(Traits._fields)}"
    return learned_problem(entries) if entries.size else None


def _lie_within(starts: Array, lengths: Array | int, size: int) -> bool:
    return bool(((starts >= 0) & (lengths >= 0) & (starts <= size - lengths)).all())
