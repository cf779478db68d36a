"""CFR over groups of lines, for a game whose cards are all dealt at the start and compared by rank.

A walk plays the real rules. Each seat has a range, which is how likely its buckets are after what it has
done, and a showdown is scored against those. So there is no luck of the cards. Hands count as independent.

A walk starts with a number of paths, and each action takes a part of them. A line that has a whole path
is always followed. One with less is followed with that chance, and otherwise scored as a showdown.
"""

from arena.cards.streams import stream_at, uniform
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Array, Record, inlined, kernel, layout, threaded
from arena.compiling.pointers import call_address, record_caster
from arena.compiling.vectors import filled, load, maximum, running_total, store, total
from arena.games.betting.layout import BETTING
from arena.games.table import MAX_SEATS, NOBODY
from arena.games.turns import ADDRESSES, copy_table, take_turn
from arena.solving.equilibria.group_keys import ACTIONS, BUCKETS, FOLDING, LEVELS, RAISING, SEEING
from arena.solving.equilibria.group_rows import SPOT, Book, match_regrets, row_for

STEP = layout(
    ("spot", SPOT),  # it comes first, so that it has the step's address
    ("table", "i8"),  # an address
    ("seat", "i8"),
    ("row", "i8"),
    ("untried", "i8"),  # a bit for each action
    ("paths", "f8"),
    ("weight", "f8"),  # one in so many walks comes here
    ("times", "f8"),  # that this step counts, for the walks that stopped before it
    ("reach", "f8", MAX_SEATS),  # how often each seat plays this way
    ("shares", "f8", ACTIONS),  # of the acting seat's range, that take each
    ("ranges", "f4", (MAX_SEATS, BUCKETS)),
    ("values", "f4", (MAX_SEATS, BUCKETS)),  # what each seat wins from here
    ("shown", "f4", (MAX_SEATS, BUCKETS)),  # and would if all showed now
    ("chances", "f4", (ACTIONS, BUCKETS)),
    ("tried", "f4", (ACTIONS, BUCKETS)),  # what the acting seat wins by each
)
"""One decision on the way to where the walk is."""
WALK = layout(
    ("game", ADDRESSES),
    ("describe", "i8"),  # the address of a function that fills a SPOT from a table
    ("dealt", "i8"),  # a table's address
    ("key", "u8", 2),
    ("prior", "f4", BUCKETS),
    ("seats", "i8"),
    ("paths", "f8"),
    ("this_pass", "i8"),
    ("guest", "i8"),  # a seat
    ("stream", "i8"),  # these two are written as it goes
    ("draws", "i8"),
)

_SLIPS = 0.015
"""How often a seat acts at random, so that every line has a range."""
_LEAST_CHANCE = 1e-12
_EXPLORING, _GUEST_EXPLORING = 0.05, 0.4
"""The part of the paths that is spread evenly over the actions that keep the hand going."""
_GUEST_RAISING = 0.5
_ENDINGS, _ENDING_PATHS = 1 << FOLDING | 1 << SEEING, 0.02
_CLOSE_PATHS, _OWN_PATHS = 1.5, 3
"""That a spot needs for a row at the third level, and for one of its line's own."""
_MOST_TIMES = 8
"""A cap on the weight of a rare line. The bias is worth the noise that it saves."""
_KEPT = 0.05
_betting_at = record_caster(BETTING)


@threaded
def walk_lines(walks: Array, steps: Array, book: Book) -> None:
    """It keeps its own stack of steps, since a kernel can't call itself."""
    walk, depth = walks[0], 0
    _start(walk, steps[0])
    while True:
        step = steps[depth]
        if not _goes_on(walk, step, steps[depth:].ctypes.data, book):
            while not step.untried:
                if depth == 0:
                    return
                depth -= 1
                step = steps[depth]
                _come_back(walk, step, steps[depth + 1], book[0])
        depth += 1
        _try_next(walk, step, steps[depth])


@inlined
def _start(walk: Record, start: Record) -> None:
    walk.stream, walk.draws = stream_at(walk.key, walk.this_pass, walk.guest), 0
    copy_table(walk.game, start.table, walk.dealt)
    start.paths, start.weight = walk.paths, 1
    for seat in range(walk.seats):
        start.reach[seat] = 1
        store(start.ranges[seat], load(walk.prior))


@kernel
def _goes_on(walk: Record, step: Record, address: int, book: Book) -> bool:
    """Either scores the step, or makes it ready for its actions to be tried."""
    betting = _betting_at(step.table + walk.game.common_offset)
    step.seat, step.times, step.untried = betting.to_act, 1, 0
    if step.seat == NOBODY or step.paths < 1:
        step.spot.is_scored = 1
        call_address(walk.describe, step.table, address)
        _score(walk, step, betting)
        walk.draws += 1
        if step.seat == NOBODY or uniform(walk.stream, walk.draws) >= step.paths:
            return False
        step.times, step.weight, step.paths = min(1 / step.paths, _MOST_TIMES), step.weight / step.paths, 1
    for seat in range(walk.seats):
        store(step.shown[seat], load(step.values[seat]))
        store(step.values[seat], 0)
    step.spot.is_scored, step.spot.is_guest = 0, step.seat == walk.guest
    call_address(walk.describe, step.table, address)
    _choose(walk, step, book)
    return True


@inlined
def _score(walk: Record, step: Record, betting: Record) -> None:
    """Each part of the pot goes to the best hand among those who contend for it."""
    beaten = step.shown  # which is free until the step goes on
    for seat in range(walk.seats):
        store(step.values[seat], -betting.paid[seat])
        if not betting.folded[seat]:
            held = load(step.ranges[seat])
            store(beaten[seat], running_total(held) - held * 0.5)
    for part in range(step.spot.parts):
        contenders = step.spot.contenders[part]
        for seat in range(walk.seats):
            if contenders >> seat & 1:
                won = filled(step.spot.chips[part])
                for other in range(walk.seats):
                    if other != seat and contenders >> other & 1:
                        won *= load(beaten[other])
                store(step.values[seat], load(step.values[seat]) + won)


@inlined
def _choose(walk: Record, step: Record, book: Book) -> None:
    """The chances of its actions. Where only one is open, no row is needed."""
    step.untried = options = step.spot.open
    if count_bits(options) == 1:
        store(step.chances[lowest_bit(options)], 1)
        step.shares[lowest_bit(options)] = 1
        return
    step.row = row_for(step.spot, 1 + (step.paths >= _CLOSE_PATHS) + (step.paths >= _OWN_PATHS), book)
    row = book[0][step.row]
    if row.last_pass != walk.this_pass:
        match_regrets(row, walk.this_pass)
    for action in range(ACTIONS):
        if options >> action & 1:
            chances = load(row.chances[action]) * (1 - _SLIPS) + _SLIPS / count_bits(options)
            store(step.chances[action], chances)
            step.shares[action] = total(load(step.ranges[step.seat]) * chances)


@inlined
def _try_next(walk: Record, step: Record, following: Record) -> None:
    action = lowest_bit(step.untried)
    if count_bits(step.untried) == 1:
        step.table, following.table = following.table, step.table
    else:
        copy_table(walk.game, following.table, step.table)
    for seat in range(walk.seats):
        following.reach[seat] = step.reach[seat]
        store(following.ranges[seat], load(step.ranges[seat]))
    held = load(step.ranges[step.seat]) * load(step.chances[action]) * (1 / step.shares[action])
    store(following.ranges[step.seat], maximum(held, _LEAST_CHANCE))
    following.reach[step.seat] *= step.shares[action]
    following.paths, following.weight = step.paths * _part_of_paths(step, action), step.weight
    take_turn(walk.game, following.table, step.spot.actions[action])


@inlined
def _part_of_paths(step: Record, action: int) -> float:
    """The guest could always play a line that he now shuns, so it matters as much as any."""
    if count_bits(step.spot.open) == 1:
        return 1.0
    exploring = _GUEST_EXPLORING if step.spot.is_guest else _EXPLORING
    part = step.shares[action] * (1 - exploring)
    if _ENDINGS >> action & 1:
        return part + _ENDING_PATHS
    part += exploring / count_bits(step.spot.open & ~_ENDINGS)
    if step.spot.is_guest and step.paths > 1:
        return max(part, _GUEST_RAISING if RAISING >> action & 1 else 1.0)
    return part


@inlined
def _come_back(walk: Record, step: Record, following: Record, rows: Array) -> None:
    """From the action that was being tried. After the last, the step's values are whole."""
    action = lowest_bit(step.untried)
    step.untried &= step.untried - 1
    store(step.tried[action], load(following.values[step.seat]))
    for seat in range(walk.seats):
        chance = load(step.chances[action]) if seat == step.seat else filled(step.shares[action])
        store(step.values[seat], load(step.values[seat]) + load(following.values[seat]) * chance)
    if step.untried:
        return
    if count_bits(step.spot.open) > 1:
        _learn(walk, step, rows[step.row])
    if step.times > 1:
        for seat in range(walk.seats):
            shown = load(step.shown[seat])
            store(step.values[seat], shown + (load(step.values[seat]) - shown) * step.times)


@inlined
def _learn(walk: Record, step: Record, row: Record) -> None:
    """A blind seat's buckets all get the same regret. Later passes count for more in the average."""
    reach, others = step.reach[step.seat], step.weight
    for seat in range(walk.seats):
        others *= step.reach[seat] if seat != step.seat else 1
    held, counted = load(step.ranges[step.seat]) * reach, load(walk.prior)
    if row.level < LEVELS - 1:
        # Of the lines that share a row, a bucket heeds most those by which it comes.
        counted = held + counted * (_KEPT * reach**0.5)
    row.paths += step.paths
    for action in range(ACTIONS):
        if row.open >> action & 1:
            gains = (load(step.tried[action]) - load(step.values[step.seat])) * counted * others
            if step.spot.is_blind:
                gains = filled(total(gains))
            store(row.latest[action], load(row.latest[action]) + gains)
            if not step.spot.is_guest:
                played = held * load(row.chances[action]) * (step.weight * float(walk.this_pass) ** 3)
                store(row.played[action], load(row.played[action]) + played)
