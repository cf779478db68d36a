"""CFR-BR (Johanson, Bard, Burch and Bowling, 2012) over a betting tree, a board at a time.

The solution doesn't play itself. It plays a rival who also learns by CFR, but who on some boards makes the
best reply with each hand on the river. A walk carries one side's range down the tree, and the other's
values back up.
"""

import numpy as np

from arena.cards.streams import uniform
from arena.compiling.kernel import Array, Record, inlined, kernel, layout, threaded
from arena.solving.betting_tree import LOSS, MAX_DEPTH, WIN
from arena.solving.cfr_br.boards import MAX_RIVER_CLASSES, RIVER, STREETS
from arena.solving.cfr_br.ranges import (
    LEVEL,
    add_action,
    add_to_average,
    find_bucket_values,
    find_rows,
    join,
    keep_better,
    match_regrets,
    move_values,
    narrow,
    narrow_by_reply,
    pay,
)

SOLUTION, RIVAL = range(2)
PLAN = layout(
    ("starts", "i4", 2),  # these three are for each side: where its rows are,
    ("buckets", "u4", 2),
    ("actions", "u1", 2),  # and a bit for each action that it may take
    ("calling", "u1"),  # which action that is
    ("followed", "f4", 2),  # where a street begins, the chance of going on, by the solution's seat
    ("stake", "f4"),  # what a showdown would win if nobody bet again
)
"""What the solver keeps for a node."""
WALK = layout(
    ("seat", "i8"),  # the solution's
    ("side", "i8"),  # whose values are being found
    ("step", "f8"),
    ("changes", "i8"),
    ("levels", LEVEL, MAX_DEPTH + STREETS + 1),
)
REPLY = layout(("stream", "i8"), ("actions", "u1", MAX_RIVER_CLASSES))
"""The rival's choice with each class at a decision on the river, and the board that it was made for."""

_EARLIER_WEIGHT = 0.1
"""How much the earlier streets learn from a board with an exact reply. At full weight a no-limit solution
learns to keep away from the river, and folds over half of its buttons."""

Tables = tuple[Array, Array, Array, Array, Array]
"""The nodes, their PLAN records, the sums, a REPLY for each node, and room for the rival's changes."""


@threaded
def walk_boards(walks: Array, seat: int, boards: Array, step: float, tables: Tables) -> None:
    """The solution's two seats share no sums, so they can be walked at once."""
    walk, (_, _, sums, _, changes) = walks[seat], tables
    walk.seat, walk.step = seat, step
    for board in boards:
        walk.changes = 0
        for side in (RIVAL, SOLUTION):
            walk.side = side
            walk.levels[0].reach[:] = 1
            _visit(walk, board, tables, 0, 0, 0, 1.0)
        # Had the rival learned at once, the solution would have met one who knew the cards to come.
        for change in changes[: walk.changes]:
            sums[change.place] += change.amount


@kernel
def _visit(
    walk: Record, board: Record, tables: Tables, number: int, street: int, depth: int, weight: float
) -> None:
    """Finds the values at this depth from the reach. `street` is that of the action which led here.

    numba lets it call itself only directly, and only with the same types.
    """
    nodes, plans, sums, replies, changes = tables
    node, plan, seen = nodes[number], plans[number], board.streets[street]
    here, below = walk.levels[depth], walk.levels[depth + 1]
    if not node.count:
        _end_hand(walk, board, node, street, here, below)
        return

    if node.street > street:
        # A street that is skipped counts as checked down, so one that is followed makes up the difference.
        pay(here, below, board, street, board.wins, plan.stake)
        followed = plan.followed[walk.seat]
        if uniform(board.stream, number) < followed:
            join(here, below, seen, seen.to_next)
            _visit(walk, board, tables, number, street + 1, depth + 1, weight / followed)
            move_values(here, below, seen, seen.to_next, 1 / followed)
        return

    side, reply = SOLUTION if node.seat == walk.seat else RIVAL, replies[number]
    is_exact = side == RIVAL and street == RIVER and board.is_exact
    if not is_exact:
        find_rows(here, seen, plan.starts[side], plan.buckets[side], node.count)
        match_regrets(here, seen, node.count, plan.calling, sums)
    here.values[: seen.classes] = 0

    if side != walk.side:
        if not is_exact:
            add_to_average(here, seen, node.count, weight * walk.step**2, sums)
        elif reply.stream != board.stream:  # the solution never plays to here
            reply.actions[: seen.classes] = plan.calling
        for action in range(node.count):
            if is_exact:
                is_taken = narrow_by_reply(here, below, seen, reply.actions, action)
            else:
                is_taken = plan.actions[side] >> action & 1 != 0 and narrow(here, below, seen, action)
            if is_taken:
                _visit(walk, board, tables, node.first + action, street, depth + 1, weight)
                for index in range(seen.classes):
                    here.values[index] += below.values[index]
        return

    for index in range(seen.classes):
        below.reach[index] = here.reach[index]
    for action in range(node.count):
        if plan.actions[side] >> action & 1:
            _visit(walk, board, tables, node.first + action, street, depth + 1, weight)
            if is_exact:
                keep_better(here, below, seen, reply.actions, action)
            else:
                add_action(here, below, seen, action)
    if is_exact:
        reply.stream = board.stream
        return
    find_bucket_values(here, seen, node.count)
    if board.is_exact and street < RIVER:
        weight *= _EARLIER_WEIGHT
    for action in range(node.count):
        if plan.actions[side] >> action & 1:
            _add_regrets(walk, here, seen, action, weight * walk.step, sums, changes)


@inlined
def _end_hand(walk: Record, board: Record, node: Record, street: int, here: Record, below: Record) -> None:
    won = node.payoffs[WIN]
    if won != node.payoffs[LOSS]:
        pay(here, below, board, street, board.wins, won)
    else:
        is_first_seat = (walk.side == SOLUTION) == (walk.seat == 0)
        pay(here, below, board, street, board.meetings, won if is_first_seat else -won)


@inlined
def _add_regrets(
    walk: Record, here: Record, seen: Record, action: int, weight: float, sums: Array, changes: Array
) -> None:
    values, noted = here.bucket_values[action], changes[walk.changes :]
    for place in range(seen.bucket_count):
        row, regret = here.rows[place] + np.uint32(action), values[place] - here.totals[place]
        if walk.side == SOLUTION:
            sums[row] += np.float32(weight) * regret
        else:
            noted[place].place, noted[place].amount = row, np.float32(weight) * regret
    if walk.side == RIVAL:
        walk.changes += seen.bucket_count


@kernel
def total_regret(nodes: Array, plans: Array, sums: Array) -> float:
    """Adds up the solution's largest regret in each decision, for each bucket."""
    total = 0.0
    for number in range(len(nodes)):
        count, plan = nodes[number].count, plans[number]
        for bucket in range(plan.buckets[SOLUTION]):
            row, largest = plan.starts[SOLUTION] + 2 * count * bucket, 0.0
            for action in range(count):
                largest = max(largest, sums[row + action])
            total += largest
    return total
