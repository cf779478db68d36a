"""External-sampling CFR (Lanctot, Waugh, Zinkevich and Bowling, 2009) over a betting tree and buckets.

A batch of deals reads the sums and only notes its changes, which are then added in a fixed order.
A row of the sums has a decision's regrets for one bucket, and then its average strategy.
"""

from arena.cards.streams import stream_at, uniform
from arena.compiling.kernel import Array, Record, inlined, kernel, layout, threaded
from arena.compiling.pointers import call_address, prefetch
from arena.games.betting.actions import CALLS
from arena.games.table import NOBODY
from arena.games.turns import ADDRESSES, begin_hand, common_at, copy_table, head_at, take_turn
from arena.solving.betting_tree import MAX_DEPTH, TIE

MAX_STAGES = 64
MAX_ACTIONS = 8

STAGE = layout(("start", "i8"), ("size", "i8"), ("buckets", "i8"))
"""A bucket's rows for one stage lie together, `size` numbers in all, since a deal reads just those."""
CHANGE = layout(("place", "i4"), ("amount", "f4"))
_STEP = layout(
    ("node", "i8"),
    ("row", "i8"),
    ("choice", "i8"),
    ("chances", "f8", MAX_ACTIONS),
    ("values", "f8", MAX_ACTIONS),
    ("weights", "f8", MAX_ACTIONS),  # 0 for an action that is skipped this time
)
WALK = layout(
    ("game", ADDRESSES),
    ("bucket_of", "i8"),  # the address of a function of a table and `grain`
    ("grain", "i8"),
    ("blank", "i8"),  # these three are tables' addresses
    ("dealt", "i8"),
    ("table", "i8"),
    ("key", "u8", 2),
    ("stages", STAGE, MAX_STAGES),
    ("most_changes", "i8"),  # that one deal can make
    ("deals", "i8"),  # this and the rest are written by walk_deals
    ("changes", "i8"),
    ("stream", "i8"),
    ("outcome", "i8"),
    ("blocks", "i8", MAX_STAGES),  # where the rows of each stage's bucket start, once that is known
    ("steps", _STEP, MAX_DEPTH + 1),
)

_NOT_KNOWN = -1
_HARDLY_PLAYED = 0.01
_TRIED_ONE_IN = 5
"""An action that is hardly ever played is tried this seldom, and then counts as many times."""
_PREFETCHED = 48


@threaded
def walk_deals(
    walks: Array, place: int, first: int, count: int, tree: tuple[Array, ...], sums: Array, changes: Array
) -> None:
    """`tree` is the nodes, their actions and their rows' offsets. It stops early if `changes` may fill up."""
    walk = walks[place]
    walk.deals = walk.changes = 0
    while walk.deals < count and walk.changes + walk.most_changes <= len(changes):
        copy_table(walk.game, walk.dealt, walk.blank)
        head_at(walk.dealt).deck.deals = first + walk.deals
        begin_hand(walk.game, walk.dealt, 0)
        walk.blocks[:] = _NOT_KNOWN
        seats = common_at(walk.dealt + walk.game.common_offset).seats
        walk.outcome = _showdown(walk) if seats == 2 else _NOT_KNOWN
        for seat in range(seats):
            walk.stream = stream_at(walk.key, first + walk.deals, seat)
            _walk(walk, seat, tree, sums, changes)
        walk.deals += 1


@kernel
def _walk(walk: Record, seat: int, tree: tuple[Array, ...], sums: Array, changes: Array) -> None:
    """Tries each of this seat's actions, and follows one of the others'. It keeps its own stack of steps."""
    nodes, actions, offsets = tree
    number = depth = draws = 0
    while True:
        while nodes[number].count:
            node, step = nodes[number], walk.steps[depth]
            step.node, step.row = number, _block(walk, node.stage, depth, nodes, actions) + offsets[number]
            _prefetch_children(walk, node, nodes, offsets, sums)
            _match_regrets(step, sums, node.count)
            if node.seat == seat:
                draws += 1
                _choose_trials(step, node, nodes, sums, uniform(walk.stream, MAX_DEPTH + draws))
                step.choice = _next_trial(step, 0, node.count)
            else:
                step.choice = _follow(walk, step, node.count, uniform(walk.stream, depth), changes)
            number, depth = node.first + step.choice, depth + 1
        value = _payoff(walk, seat, number, depth, nodes, actions)
        while True:
            if depth == 0:
                return
            step = walk.steps[depth - 1]
            node = nodes[step.node]
            if node.seat == seat:
                step.values[step.choice] = value
                step.choice = _next_trial(step, step.choice + 1, node.count)
                if step.choice < node.count:
                    number = node.first + step.choice
                    break
                value = _note_regrets(walk, step, node.count, changes)
            depth -= 1


@inlined
def _prefetch_children(walk: Record, node: Record, nodes: Array, offsets: Array, sums: Array) -> None:
    """Most of the time goes on waiting for rows from memory."""
    for child in range(node.first, node.first + node.count):
        if nodes[child].count:
            prefetch(sums.ctypes.data + sums.itemsize * (walk.blocks[nodes[child].stage] + offsets[child]))


@inlined
def _match_regrets(step: Record, sums: Array, count: int) -> None:
    total = 0.0
    for action in range(count):
        step.chances[action] = max(sums[step.row + action], 0)
        total += step.chances[action]
    for action in range(count):
        step.chances[action] = step.chances[action] / total if total else 1 / count


@inlined
def _choose_trials(step: Record, node: Record, nodes: Array, sums: Array, draw: float) -> None:
    averages, total = step.row + node.count, 0.0
    for action in range(node.count):
        total += sums[averages + action]
    for action in range(node.count):
        is_rare = step.chances[action] == 0 and sums[averages + action] < _HARDLY_PLAYED * total
        if is_rare and nodes[node.first + action].count:
            step.weights[action] = _TRIED_ONE_IN * (draw * _TRIED_ONE_IN < 1)
        else:
            step.weights[action] = 1


@inlined
def _next_trial(step: Record, action: int, count: int) -> int:
    while action < count and step.weights[action] == 0:
        action += 1
    return action


@inlined
def _follow(walk: Record, step: Record, count: int, draw: float, changes: Array) -> int:
    """Adds the present strategy to the average, and draws an action from it."""
    choice = 0
    for action in range(count):
        if step.chances[action]:
            _note(walk, changes, ~(step.row + count + action), step.chances[action])
            choice = action if draw >= 0 else choice
            draw -= step.chances[action]
    return choice


@inlined
def _note_regrets(walk: Record, step: Record, count: int, changes: Array) -> float:
    """Returns the decision's value."""
    value = 0.0
    for action in range(count):
        value += step.chances[action] * step.values[action]
    for action in range(count):
        if step.weights[action]:
            _note(walk, changes, step.row + action, step.weights[action] * (step.values[action] - value))
    return value


@inlined
def _note(walk: Record, changes: Array, place: int, amount: float) -> None:
    """The places of averages are given as their complements."""
    changes[walk.changes].place, changes[walk.changes].amount = place, amount
    walk.changes += 1


@inlined
def _block(walk: Record, stage: int, depth: int, nodes: Array, actions: Array) -> int:
    if walk.blocks[stage] == _NOT_KNOWN:
        _replay(walk, depth, nodes, actions)
        bucket = call_address(walk.bucket_of, walk.table, walk.grain)
        walk.blocks[stage] = walk.stages[stage].start + bucket * walk.stages[stage].size
    return walk.blocks[stage]


@inlined
def _payoff(walk: Record, seat: int, number: int, depth: int, nodes: Array, actions: Array) -> float:
    if walk.outcome != _NOT_KNOWN:
        return nodes[number].payoffs[walk.outcome] * (1 - 2 * seat)
    _replay(walk, depth, nodes, actions)
    return common_at(walk.table + walk.game.common_offset).won[seat]


@kernel
def _replay(walk: Record, depth: int, nodes: Array, actions: Array) -> None:
    """Plays the steps so far under the rules."""
    copy_table(walk.game, walk.table, walk.dealt)
    for step in walk.steps[:depth]:
        take_turn(walk.game, walk.table, actions[nodes[step.node].first + step.choice])


@inlined
def _showdown(walk: Record) -> int:
    copy_table(walk.game, walk.table, walk.dealt)
    common = common_at(walk.table + walk.game.common_offset)
    while common.to_act != NOBODY:
        take_turn(walk.game, walk.table, CALLS)
    return TIE + (common.won[0] > 0) - (common.won[0] < 0)


@threaded
def add_changes(sums: Array, changes: Array, counts: Array, weight: float, thread: int, threads: int) -> None:
    """Adds those that are this thread's. Regrets weigh as the step's number, and averages as its square."""
    for walk in range(len(counts)):
        own = changes[walk]
        for index in range(counts[walk]):
            ahead = own[min(index + _PREFETCHED, counts[walk] - 1)].place
            if _owner(max(ahead, ~ahead), threads) == thread:
                prefetch(sums.ctypes.data + sums.itemsize * max(ahead, ~ahead))
            place = own[index].place
            if _owner(max(place, ~place), threads) == thread:
                sums[max(place, ~place)] += own[index].amount * (weight if place >= 0 else weight * weight)


@inlined
def _owner(place: int, threads: int) -> int:
    return (place >> 12 & 255) * threads >> 8


@kernel
def total_regret(nodes: Array, offsets: Array, stages: Array, sums: Array) -> float:
    """Adds up each decision's largest regret, for each bucket."""
    total = 0.0
    for number in range(len(nodes)):
        node = nodes[number]
        stage = stages[node.stage]
        for bucket in range(stage.buckets if node.count else 0):
            row, largest = stage.start + bucket * stage.size + offsets[number], 0.0
            for action in range(node.count):
                largest = max(largest, sums[row + action])
            total += largest
    return total
