"""What a best reply wins from a solution of traditional brag, by walking every line with every bucket.

It takes the rules and the keys from the solver, but none of its sums. Like the solver, it has four sizes
of raise and takes hands for independent. A line is scored as a showdown once it is rarer than `RAREST`,
where each of the reply's raises counts as a chance of a half.
"""

from typing import Any

import numpy as np

from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Array, Record, inlined, threaded
from arena.compiling.pointers import call_address, record_caster
from arena.compiling.vectors import Vector, filled, load, maximum, running_total, store, total
from arena.games.actions import KIND_BITS
from arena.games.betting.layout import BETTING
from arena.games.ruleset import Ruleset
from arena.games.table import NOBODY
from arena.games.turns import copy_table, take_turn
from arena.solving.equilibria.group_keys import ACTIONS, BUCKETS, CHOICES, LIMIT, RAISING
from arena.solving.equilibria.grouped import GroupedCfr

RAREST = 3e-5
_betting_at = record_caster(BETTING)


def best_reply(ruleset: Ruleset, keys: Any, roots: Any, more: int = 0) -> float:
    """In chips per 100 hands, where no stack runs out. Raises below the limit are `more` larger."""
    solver, squares = GroupedCfr(ruleset, 0, 1), np.asarray(roots, np.float32) ** 2
    chances = np.zeros((len(squares), ACTIONS, BUCKETS), np.float32)
    chances[:, CHOICES] = squares / squares.sum(axis=1, keepdims=True)
    seats = range(ruleset.seats)
    won = [_walk(solver.walk, solver.steps, np.asarray(keys), chances, seat, more) for seat in seats]
    return 100 * float(np.mean(won))


@threaded
def _walk(walks: Array, steps: Array, keys: Array, chances: Array, own: int, more: int) -> float:
    walk, depth = walks[0], 0
    copy_table(walk.game, steps[0].table, walk.dealt)
    steps[0].weight = 1
    for seat in range(walk.seats):
        store(steps[0].ranges[seat], load(walk.prior))
    while True:
        step = steps[depth]
        betting = _betting_at(step.table + walk.game.common_offset)
        step.seat = betting.to_act
        if step.seat != NOBODY and not betting.folded[own] and step.weight > RAREST:
            step.spot.is_guest = step.seat == own
            call_address(walk.describe, step.table, steps[depth:].ctypes.data)
            step.untried = step.spot.open if step.seat == own else _played(step, keys, chances)
            store(step.values[own], -1e9 if step.seat == own else 0.0)
        else:
            value = _shown(step, betting, own)
            while True:
                if depth == 0:
                    return float(total(value * load(walk.prior)))
                depth -= 1
                step = steps[depth]
                value = _with_action(walk, step, value, own)
                store(step.values[own], value)
                step.untried &= step.untried - 1
                if step.untried:
                    break
        depth += 1
        _try_next(walk, step, steps[depth], own, more)


@inlined
def _played(step: Record, keys: Array, chances: Array) -> int:
    """A bit for each action that the solution takes. Where it has no row, each is as likely."""
    row, played, options = -1, 0, step.spot.open
    for key in step.spot.keys:
        place = min(np.searchsorted(keys, key), len(keys) - 1)
        row = place if keys[place] == key and count_bits(options) > 1 else row
    for action in range(ACTIONS):
        if options >> action & 1:
            taken = load(chances[row, action]) if row >= 0 else filled(1 / count_bits(options))
            store(step.chances[action], taken)
            step.shares[action] = total(taken * load(step.ranges[step.seat]))
            played |= (step.shares[action] > 0) << action
    return played


@inlined
def _try_next(walk: Record, step: Record, following: Record, own: int, more: int) -> None:
    action = lowest_bit(step.untried)
    code, following.weight = step.spot.actions[action], step.weight
    copy_table(walk.game, following.table, step.table)
    for seat in range(walk.seats):
        store(following.ranges[seat], load(step.ranges[seat]))
    if step.seat != own:
        held = load(step.ranges[step.seat]) * load(step.chances[action])
        store(following.ranges[step.seat], held * (1 / step.shares[action]))
        following.weight *= step.shares[action]
    elif RAISING >> action & 1:
        following.weight /= 2
        code += more << KIND_BITS if action < LIMIT else 0
    take_turn(walk.game, following.table, code)


@inlined
def _shown(step: Record, betting: Record, own: int) -> Vector:
    won = filled(0 if betting.folded[own] else betting.pot)
    for seat in range(betting.seats):
        if seat != own and not betting.folded[seat]:
            held = load(step.ranges[seat])
            won *= running_total(held) - held * 0.5
    return won - betting.paid[own]


@inlined
def _with_action(walk: Record, step: Record, value: Vector, own: int) -> Vector:
    """The step's value so far. A blind player must act alike with every bucket."""
    so_far = load(step.values[own])
    if step.seat != own:
        return so_far + value * step.shares[lowest_bit(step.untried)]
    if not step.spot.is_blind:
        return maximum(so_far, value)
    return value if total(value * load(walk.prior)) > total(so_far * load(walk.prior)) else so_far
