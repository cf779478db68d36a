"""The steps of a walk at one node, each for all of a board's classes at once.

`here` and `below` are the LEVEL records of a node and of its child. `seen` is the board on their street.
A row of the sums has a decision's regrets for one bucket, and then its average strategy.
"""

import numpy as np

from arena.compiling.kernel import Array, Record, inlined, kernel, layout
from arena.solving.cfr_br.boards import MAX_CLASSES, RIVER
from arena.solving.equilibria.sampling import MAX_ACTIONS

LEVEL = layout(
    ("reach", "f4", MAX_CLASSES),  # these two are by class: the other side's chance of playing to here,
    ("values", "f4", MAX_CLASSES),  # and what the walking side wins, summed over the pairs of holdings
    ("rows", "u4", MAX_CLASSES),  # the rest are by the board's buckets
    ("totals", "f4", MAX_CLASSES),
    ("chances", "f4", (MAX_ACTIONS, MAX_CLASSES)),
    ("bucket_values", "f4", (MAX_ACTIONS, MAX_CLASSES)),
)


@inlined
def find_rows(here: Record, seen: Record, start: int, buckets: int, count: int) -> None:
    for place in range(seen.bucket_count):
        here.rows[place] = start + np.uint32(seen.buckets[place] % buckets) * 2 * count


@inlined
def match_regrets(here: Record, seen: Record, count: int, calling: int, sums: Array) -> None:
    """A bucket that regrets nothing checks or calls."""
    here.totals[: seen.bucket_count] = 0
    for action in range(count):
        chances = here.chances[action]
        for place in range(seen.bucket_count):
            chances[place] = max(sums[here.rows[place] + np.uint32(action)], np.float32(0))
            here.totals[place] += chances[place]
    for action in range(count):
        chances, otherwise = here.chances[action], np.float32(action == calling)
        for place in range(seen.bucket_count):
            chances[place] = chances[place] / here.totals[place] if here.totals[place] > 0 else otherwise


@inlined
def narrow(here: Record, below: Record, seen: Record, action: int) -> bool:
    """Leaves the hands that take the action. Returns whether there are any."""
    chances, total = here.chances[action], np.float32(0)
    for index in range(seen.classes):
        reach = here.reach[index] * chances[seen.places[index]]
        below.reach[index] = reach
        total += reach
    return bool(total > 0)


@inlined
def narrow_by_reply(here: Record, below: Record, seen: Record, actions: Array, action: int) -> bool:
    reached = False
    for index in range(seen.classes):
        below.reach[index] = here.reach[index] * np.float32(actions[index] == action)
        reached |= below.reach[index] > 0
    return reached


@inlined
def keep_better(here: Record, below: Record, seen: Record, actions: Array, action: int) -> None:
    for index in range(seen.classes):
        is_better = (action == 0) | (below.values[index] > here.values[index])
        actions[index] = action if is_better else actions[index]
        here.values[index] = below.values[index] if is_better else here.values[index]


@inlined
def add_action(here: Record, below: Record, seen: Record, action: int) -> None:
    """Adds an action's values by its chances, and keeps their sum for each bucket."""
    chances, by_bucket, total = here.chances[action], here.bucket_values[action], np.float32(0)
    for index in range(seen.classes):
        place, value = seen.places[index], below.values[index]
        total += value
        by_bucket[place] = total
        here.values[index] += chances[place] * value
    _take_differences(by_bucket, seen.bucket_count)


@inlined
def find_bucket_values(here: Record, seen: Record, count: int) -> None:
    """Leaves in `totals` what each bucket wins by its present chances."""
    here.totals[: seen.bucket_count] = 0
    for action in range(count):
        for place in range(seen.bucket_count):
            here.totals[place] += here.chances[action, place] * here.bucket_values[action, place]


@inlined
def add_to_average(here: Record, seen: Record, count: int, weight: float, sums: Array) -> None:
    total = np.float32(0)
    for index in range(seen.classes):
        total += seen.holdings[index] * here.reach[index]
        here.totals[seen.places[index]] = total
    _take_differences(here.totals, seen.bucket_count)
    for action in range(count):
        for place in range(seen.bucket_count):
            played = here.totals[place] * here.chances[action, place]
            sums[here.rows[place] + np.uint32(count + action)] += np.float32(weight) * played


@inlined
def _take_differences(totals: Array, count: int) -> None:
    """Of running totals, which are several times quicker to make than a sum in each bucket's place."""
    before = np.float32(0)
    for place in range(count):
        totals[place], before = totals[place] - before, totals[place]


@inlined
def join(here: Record, below: Record, seen: Record, joining: Record) -> None:
    """Gathers the reach into a later street's classes."""
    below.reach[: joining.count] = 0
    for index in range(seen.classes):
        below.reach[joining.classes[index]] += joining.shares[index] * here.reach[index]


@inlined
def move_values(here: Record, below: Record, seen: Record, joining: Record, scale: float) -> None:
    """Moves the values towards those of a later street's classes: all the way, where `scale` is 1."""
    for index in range(seen.classes):
        later = joining.shares[index] * below.values[joining.classes[index]]
        here.values[index] += np.float32(scale) * (later - here.values[index])


@kernel
def pay(here: Record, below: Record, board: Record, street: int, matrix: Array, stake: float) -> None:
    """The values of a hand that ends now, by one of the board's matrices."""
    if street == RIVER:
        _multiply(here, board, matrix, stake)
        return
    seen = board.streets[street]
    join(here, below, seen, seen.to_river)
    _multiply(below, board, matrix, stake)
    for index in range(seen.classes):
        here.values[index] = seen.to_river.shares[index] * below.values[seen.to_river.classes[index]]


@inlined
def _multiply(here: Record, board: Record, matrix: Array, stake: float) -> None:
    """Adds up the rows of the classes that are held, four at a time."""
    starts, amounts, count = here.rows, here.totals, 0
    for index in range(board.streets[RIVER].classes):
        starts[np.uint64(count)], amounts[np.uint64(count)] = index * board.width, stake * here.reach[index]
        count += here.reach[index] > 0
    for spare in range(count, count + 3):
        starts[spare], amounts[spare] = 0, 0
    here.values[: board.width] = 0
    for first in range(0, count, 4):
        a, b, c, d = amounts[first], amounts[first + 1], amounts[first + 2], amounts[first + 3]
        row_a, row_b = matrix[starts[first] :], matrix[starts[first + 1] :]
        row_c, row_d = matrix[starts[first + 2] :], matrix[starts[first + 3] :]
        for index in range(board.width):
            here.values[index] += (a * row_a[index] + b * row_b[index]) + (
                c * row_c[index] + d * row_d[index]
            )
