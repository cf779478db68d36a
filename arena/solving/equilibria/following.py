"""Finds a hand's place in a solved betting tree, though its bets may be of other sizes than the tree's.

A bet between two of the tree's counts as either, by Ganzfried and Sandholm's (2013) pseudo-harmonic rule.
So a hand is in several places at once, each with a weight, and the strategy is their mixture.
"""

from arena.compiling.kernel import Array, Record, inlined, kernel, layout
from arena.games.betting.actions import CALLS, RAISES
from arena.games.buckets import RUNOUT

SAVED_NODE = layout(
    ("first", "i4"),  # as in the betting tree's nodes
    ("count", "i1"),
    ("seat", "i1"),
    ("street", "i1"),
    ("entry", "i1"),
    ("kind", "u1"),
    ("size", "f4"),
    ("row", "i4"),  # for each action but the last, the saved chances have a row of running totals by bucket
    ("buckets", "i4"),
)
SOLUTION = layout(
    ("seats", "i8"),
    ("depth", "f8"),  # the stacks, in big blinds
    ("root", "i8"),
    ("steps", "i8"),
    ("detail", "i8"),
    ("has_sizes", "i8"),
)
CERTAIN = 255
"""A saved chance of 1."""
MAX_PLACES = 32
SEAT, STREET, KIND, SIZE = range(4)
"""The columns of a hand's moves. The last row is the decision in hand."""
CALLING = 1
"""Its entry in the menu."""

_NODE, _WEIGHT = range(2)
_SAME_SIZE = 0.03


@kernel
def add_chances(
    nodes: Array, saved: Array, solution: Record, moves: Array, bucket: int, places: Array, chances: Array
) -> bool:
    """`places` is room for MAX_PLACES nodes and weights. Returns whether the tree has an answer."""
    places[0, _NODE], places[0, _WEIGHT] = solution.root, 1
    count, now = 1, moves[-1]
    for index in range(len(moves) - 1):
        for place in range(count):
            count = _follow(nodes, places, place, count, moves[index], solution.has_sizes)
    total = 0.0
    for place in range(count):
        node, weight = nodes[int(places[place, _NODE])], places[place, _WEIGHT]
        own = bucket % node.buckets if solution.detail == RUNOUT and node.buckets else bucket
        if _is_at(node, now) and own < node.buckets:
            below = 0
            for action in range(node.count):
                upto = saved[node.row + action * node.buckets + own] if action < node.count - 1 else CERTAIN
                entry = nodes[node.first + action].entry
                if not 0 <= entry < len(chances):
                    raise ValueError("this strategy has an action that the game lacks")
                chances[entry] += weight * (upto - below) / CERTAIN
                below = upto
        elif node.street >= now[STREET]:  # the tree took a small bet for a check, and its round is over
            chances[CALLING] += weight
        else:
            continue
        total += weight
    if total == 0:
        return False
    for entry in range(len(chances)):
        chances[entry] /= total
    return True


@inlined
def _is_at(node: Record, move: Array) -> bool:
    return node.count > 0 and node.seat == move[SEAT] and node.street == move[STREET]


@inlined
def _follow(nodes: Array, places: Array, place: int, count: int, move: Array, has_sizes: bool) -> int:
    """Moves one place on. Returns the number of places, which grows where it splits."""
    node = nodes[int(places[place, _NODE])]
    if not _is_at(node, move):
        places[place, _WEIGHT] *= move[KIND] == CALLS
        return count
    lower, upper = _nearest(nodes, node, move, has_sizes)
    share = _share_of_lower(nodes[lower].size, nodes[upper].size, move[SIZE]) if lower != upper else 1.0
    if _SAME_SIZE < share < 1 - _SAME_SIZE and count < MAX_PLACES:
        places[count, _NODE], places[count, _WEIGHT] = upper, places[place, _WEIGHT] * (1 - share)
        places[place, _NODE], places[place, _WEIGHT] = lower, places[place, _WEIGHT] * share
        return count + 1
    places[place, _NODE] = lower if share >= 0.5 else upper
    return count


@inlined
def _nearest(nodes: Array, node: Record, move: Array, has_sizes: bool) -> tuple[int, int]:
    """The children on either side of a move. One that the tree lacks counts as a call, or a raise of 0."""
    lower = upper = node.first
    for child in range(node.first, node.first + node.count):
        if nodes[child].kind == CALLS:
            lower = upper = child
    for child in range(node.first, node.first + node.count):
        if nodes[child].kind != move[KIND]:
            continue
        if move[KIND] != RAISES or not has_sizes:
            return child, child
        if nodes[child].size > move[SIZE]:
            return lower, child
        lower = upper = child
    return lower, upper


@inlined
def _share_of_lower(lower: float, upper: float, size: float) -> float:
    return (upper - size) * (1 + lower) / ((upper - lower) * (1 + size))
