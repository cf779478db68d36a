"""Shares out the buckets and the work among a tree's decisions, by how much is at stake in each."""

from collections.abc import Callable

import numpy as np

from arena.compiling.kernel import Array, kernel
from arena.games.betting.actions import CALLS, RAISES
from arena.solving.betting_tree import SIZES, WIN
from arena.solving.cfr_br.walking import PLAN, RIVAL, SOLUTION

_ALL_IN = SIZES["all in"]
_LEAST_OWN_BET, _MOST_OWN_BET = 0.4, 1.2
"""In pots. The solution answers bets of other sizes, but learns much sooner if it doesn't make them."""
_STRAYING = 0.15
"""An opponent may play any line, so each is weighed as if this share of all actions were at random."""
_BUCKETS_POWER = 0.75
_FOLLOWING_POWER = 0.6
"""Twice the importance earns less than twice the buckets or the visits, since their returns diminish."""


def first_plans(nodes: Array, fewest: list[int]) -> Array:
    """Each decision has its street's fewest buckets, or just one if the solution's own play avoids it."""
    plans, avoided = np.zeros(len(nodes), PLAN), np.zeros((len(nodes), 2), bool)
    _find_stakes(nodes, plans)
    _find_actions(nodes, plans, avoided)
    plans["buckets"] = np.array(fewest)[nodes["street"], None]
    everyone = np.arange(len(nodes))
    plans["buckets"][avoided[everyone, nodes["seat"]], SOLUTION] = 1
    plans["buckets"][avoided[everyone, 1 - nodes["seat"]], RIVAL] = 1
    plans["buckets"][nodes["count"] == 0] = 0
    return plans


@kernel
def _find_actions(nodes: Array, plans: Array, avoided: Array) -> None:
    """`avoided` says of each node whether each seat has made a bet that the solution wouldn't."""
    for number in range(len(nodes)):
        node, usual, unusual = nodes[number], 0, 0
        for action in range(node.count):
            child = nodes[node.first + action]
            if child.kind == RAISES and child.entry != _ALL_IN:
                if _LEAST_OWN_BET <= child.size <= _MOST_OWN_BET:
                    usual |= 1 << action
                else:
                    unusual |= 1 << action
        barred = unusual if usual else 0
        plans[number].actions[RIVAL] = (1 << node.count) - 1
        plans[number].actions[SOLUTION] = plans[number].actions[RIVAL] ^ barred
        for action in range(node.count):
            for seat in range(2):
                is_barred = seat == node.seat and barred >> action & 1 != 0
                avoided[node.first + action, seat] = avoided[number, seat] or is_barred


@kernel
def _find_stakes(nodes: Array, plans: Array) -> None:
    for number in range(len(nodes) - 1, -1, -1):
        node = nodes[number]
        plans[number].stake = node.payoffs[WIN]
        for child in range(node.first, node.first + node.count):
            if nodes[child].kind == CALLS:
                plans[number].stake, plans[number].calling = plans[child].stake, child - node.first


def importances(nodes: Array, plans: Array, sums: Array) -> Array:
    """With the solution in each seat, how often play so far comes to each node, times the pot there."""
    reach = np.ones((2, len(nodes)))
    for seat in range(2):
        _find_reach(nodes, plans, sums, seat, reach[seat])
    return reach * np.abs(plans["stake"])


@kernel
def _find_reach(nodes: Array, plans: Array, sums: Array, seat: int, reach: Array) -> None:
    for number in range(len(nodes)):
        node, plan, total = nodes[number], plans[number], 0.0
        side = SOLUTION if node.seat == seat else RIVAL
        for action in range(node.count):
            played = 1e-20
            for bucket in range(plan.buckets[side]):
                played += sums[plan.starts[side] + (2 * bucket + 1) * node.count + action]
            reach[node.first + action] = played
            total += played
        for action in range(node.count):
            share = (1 - _STRAYING) * reach[node.first + action] / total + _STRAYING / node.count
            reach[node.first + action] = reach[number] * share * (plan.actions[side] >> action & 1)


def share_buckets(
    nodes: Array, importance: Array, counts: list[list[int]], least: Array, chances: float
) -> Array:
    """Each node's number of buckets: one of its street's `counts`, and no fewer than it has.

    Together they need at most `chances` stored chances, unless `least` already needs more.
    """
    stored = np.maximum(nodes["count"].astype(np.int64) - 1, 0)
    claims = importance**_BUCKETS_POWER / np.maximum(stored, 1)
    streets = [np.flatnonzero((nodes["street"] == street) & (least > 1)) for street in range(len(counts))]

    def buckets_at(scale: float) -> Array:
        buckets = least.astype(np.int64)
        for own, choices in zip(streets, counts, strict=True):
            afforded = np.searchsorted(choices[1:], scale * claims[own], side="right")
            buckets[own] = np.maximum(buckets[own], np.array(choices)[afforded])
        return buckets

    return buckets_at(_largest_scale(lambda scale: int(buckets_at(scale) @ stored) <= chances))


def share_visits(nodes: Array, importance: Array, visits: float) -> Array:
    """For each node, the chance of going on from it, such that a walk has about so many decisions."""
    claims = importance**_FOLLOWING_POWER
    followed, visited = np.ones(len(nodes)), np.ones(len(nodes))

    def decisions_at(scale: float) -> float:
        _find_visits(nodes, scale * claims, followed, visited)
        return visited[nodes["count"] > 0].sum()

    decisions_at(_largest_scale(lambda scale: decisions_at(scale) <= visits))
    return followed


@kernel
def _find_visits(nodes: Array, wanted: Array, followed: Array, visited: Array) -> None:
    for number in range(len(nodes)):
        node = nodes[number]
        for child in range(node.first, node.first + node.count):
            visited[child] = visited[number]
            if nodes[child].street > node.street:
                visited[child] = min(wanted[child], visited[number])
                followed[child] = visited[child] / visited[number] if visited[child] else 0


def _largest_scale(fits: Callable[[float], bool]) -> float:
    low, high = -20.0, 44.0
    for _ in range(14):
        middle = (low + high) / 2
        low, high = (middle, high) if fits(2**middle) else (low, middle)
    return 2**low


@kernel
def split_buckets(nodes: Array, old: Array, new: Array, old_sums: Array, sums: Array) -> None:
    """Each new bucket starts with its share of the sums of the one that it was part of."""
    for number in range(len(nodes)):
        width = 2 * nodes[number].count
        for side in range(2):
            before, after = old[number].buckets[side], new[number].buckets[side]
            for bucket in range(after):
                source = old[number].starts[side] + bucket % before * width
                target = new[number].starts[side] + bucket * width
                for index in range(width):
                    sums[target + index] = old_sums[source + index] * (before / after)
