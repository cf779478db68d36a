"""The bot that plays solved betting trees."""

from math import inf, log
from typing import Any

import numpy as np

from arena.compiling.kernel import Array, dual
from arena.games.actions import CLOSED, KIND_MASK
from arena.games.betting.actions import RAISE
from arena.players.bot import Bot, compiled
from arena.solving.betting_tree import SIZES, raise_in_pots
from arena.solving.equilibria.following import CALLING, KIND, MAX_PLACES, SEAT, SIZE, STREET, add_chances

_FOLDING, _LEAST, _ALL_IN = 0, SIZES["least"], SIZES["all in"]


class TreeStrategy(Bot):
    """Of its solutions for this number of players, it plays the one whose stacks are nearest."""

    solutions: Any
    nodes: Any
    chances: Any

    @compiled
    def policy(self, view: Any) -> Array:
        return tree_chances(self.solutions, self.nodes, self.chances, view)


@dual
def tree_chances(solutions: Array, nodes: Array, saved: Array, view: Any) -> Array:
    solution = solutions[_nearest_solution(solutions, view)]
    bucket = view._bucket(int(solution["steps"]), int(solution["detail"]))
    chances, places = np.zeros(view._menu_size), np.empty((MAX_PLACES, 2))
    if not add_chances(nodes, saved, solution, _moves(view), bucket, places, chances):
        chances[CALLING if has_the_odds(view) else _FOLDING] = 1
    for entry in range(len(chances)):
        instead = _open_entry(view, entry) if chances[entry] else entry
        if instead != entry:
            chances[instead], chances[entry] = chances[instead] + chances[entry], 0
    return chances


@dual
def stack_depth(view: Any) -> float:
    """The most that the seat can lose in the hand, in big blinds."""
    stacks, paid, others = view.stacks, view.paid, 0
    for seat in range(view.seats):
        if seat != view.seat:
            others = max(others, stacks[seat] + paid[seat])
    return min(others, stacks[view.seat] + paid[view.seat]) / view.big_blind


@dual
def has_the_odds(view: Any) -> bool:
    """Beyond the tree, as where its stacks are all in and the real ones aren't.

    A hand that has bet so much is taken for the best of three.
    """
    return (view._strength / 100) ** 3 >= view.to_call / (view.pot + view.to_call)


@dual
def _nearest_solution(solutions: Array, view: Any) -> int:
    depth, nearest, least = stack_depth(view), -1, inf
    for index in range(len(solutions)):
        distance = abs(log(solutions[index]["depth"] / depth))
        if solutions[index]["seats"] == view.players_dealt and distance < least:
            nearest, least = index, distance
    if nearest < 0:
        raise ValueError("this strategy wasn't solved for so many players")
    return nearest


@dual
def _moves(view: Any) -> Array:
    """The hand's actions as the tree counts them, worked out backwards from the pot as it stands."""
    actions, paid, pot = view.actions, np.array(list(view.paid)), view.pot
    moves = np.zeros((len(actions) + 1, 4))
    moves[-1, SEAT], moves[-1, STREET] = view.position, view.street
    for index in range(len(actions) - 1, -1, -1):
        move = actions[index]
        paid[move.seat] -= move.paid
        pot -= move.paid
        moves[index, SEAT], moves[index, STREET] = view._position_of(move.seat), move.street
        moves[index, KIND] = move.action.code & KIND_MASK
        if move.action == RAISE:
            moves[index, SIZE] = raise_in_pots(move.paid, paid.max() - paid[move.seat], pot)
    return moves


@dual
def _open_entry(view: Any, entry: int) -> int:
    """The nearest to the tree's action that can be played here."""
    if entry < CALLING:
        return entry if view.to_call else CALLING
    if view._menu_action(entry) != CLOSED:
        return entry
    if entry > _ALL_IN or not view.can_raise:
        return CALLING
    if view._size(entry) >= view.min_raise_to:
        for smaller in range(_ALL_IN, _LEAST, -1):
            if view._menu_action(smaller) != CLOSED:
                return smaller
    return _LEAST
