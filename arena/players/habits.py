"""Records of how each player acts in each situation, for a bot of a poker-like game, plain or compiled.

They are a bot's own memory and no part of the view, so a bot that has none pays nothing for them.
"""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from arena.compiling.kernel import Array, dual
from arena.games.betting.actions import CALL, FOLD, RAISE
from arena.games.betting.layout import MAX_STREETS
from arena.games.table import MAX_SEATS
from arena.players.declarations import Memory

_FACINGS = 3
_ALL = -1
"""The last street, and the last facing, hold the sum of the others."""
_FOLDS, _CALLS, _RAISES, _SHOWN_CALLS, _SHOWN_RAISES, _CALLS_STRENGTH, _RAISES_STRENGTH = range(7)


class Habits(Memory):
    """A memory of how each seat has acted, by street and by the bets that it faced.

    Fill it with `observe_hand` in `hand_over`, and read it with `habit`.
    """

    _filled_by = "observe_hand"

    def __init__(self) -> None:
        super().__init__(0.0, size=(MAX_SEATS, MAX_STREETS + 1, _FACINGS + 1, _RAISES_STRENGTH + 1))


class Habit(NamedTuple):
    """How a player has acted in one kind of situation. Old hands may count for less than one."""

    times: float
    """How often it has had that decision."""
    fold_rate: float
    """The share of those times, from 0 to 1. It is 0 until there has been one."""
    call_rate: float
    """Checks count too."""
    raise_rate: float
    """Bets count too."""
    shown_calls: float
    """How often it has shown a hand with which it called or checked here, and never raised on this street."""
    call_strength: float
    """The mean percentile of those hands at the showdown, or 50 until there has been one."""
    shown_raises: float
    """How often it has shown a hand with which it bet or raised here."""
    raise_strength: float
    """The mean percentile of those hands at the showdown, or 50 until there has been one."""


@dual
def habit(habits: Array, seat: int, street: int = _ALL, facing: int = _ALL) -> Habit:
    """A seat's Habit on a street, when it faces no bet (0), a bet (1) or a raise (2).

    Leave out `street` or `facing` for the sum over all of them. Streets after the fourth count as the
    fourth, and a facing above 2 as 2.
    """
    if not (0 <= seat < MAX_SEATS and street >= _ALL and facing >= _ALL):
        raise ValueError("habit() was given a seat that no table has, or a street or a facing below 0")
    counts = habits[seat, min(street, MAX_STREETS - 1), min(facing, _FACINGS - 1)]
    folds, calls, raises = float(counts[_FOLDS]), float(counts[_CALLS]), float(counts[_RAISES])
    times, shown_calls, shown_raises = folds + calls + raises, counts[_SHOWN_CALLS], counts[_SHOWN_RAISES]
    return Habit(
        times,
        folds / times if times else 0.0,
        calls / times if times else 0.0,
        raises / times if times else 0.0,
        float(shown_calls),
        float(counts[_CALLS_STRENGTH] / shown_calls) if shown_calls else 50.0,
        float(shown_raises),
        float(counts[_RAISES_STRENGTH] / shown_raises) if shown_raises else 50.0,
    )


@dual
def observe_hand(habits: Array, result: Any, half_life: float = inf) -> None:
    """Adds a finished hand. With a `half_life`, a hand counts half as much after so many more."""
    if not half_life > 0:
        raise ValueError("a half_life is a number of hands, and must be above 0")
    if half_life < inf:
        _fade(habits[: result.seats].reshape(-1), 0.5 ** (1 / half_life))
    moves, faced, raised = result.actions, bets_faced(result), 0
    for index, move in enumerate(moves):
        if _is_a_bid(move):
            count = _FOLDS if move.action == FOLD else _RAISES if move.action == RAISE else _CALLS
            _add(habits, move, faced[index], count, 1.0)
            raised |= _street_bit(move) if move.action == RAISE else 0
    for hand in result.shown:
        for index, move in enumerate(moves):
            if move.seat == hand.seat and move.action == RAISE:
                _add(habits, move, faced[index], _SHOWN_RAISES, 1.0)
                _add(habits, move, faced[index], _RAISES_STRENGTH, hand.percentile)
            elif move.seat == hand.seat and _is_a_bid(move) and not raised & _street_bit(move):
                _add(habits, move, faced[index], _SHOWN_CALLS, 1.0)
                _add(habits, move, faced[index], _CALLS_STRENGTH, hand.percentile)


@dual
def bets_faced(view: Any) -> list[int]:
    """For each of the view's `actions`, what its player faced: no bet (0), a bet (1) or a raise (2).

    One more number follows, for what one faces now. A blind, and brag's opening stake, are no bet.
    """
    faced, facing_bet, facing_raise = [], 0, 0
    for move in view.actions:
        own = 1 << move.seat
        faced.append((facing_bet >> move.seat & 1) + (facing_raise >> move.seat & 1))
        if move.action == RAISE:
            facing_raise = ~own if facing_bet & own else 0
            facing_bet = ~own
        elif _is_a_bid(move):
            facing_bet, facing_raise = facing_bet & ~own, facing_raise & ~own
    faced.append((facing_bet >> view.seat & 1) + (facing_raise >> view.seat & 1))
    return faced


@dual
def _is_a_bid(move: Any) -> bool:
    """Seeing in brag is a call. Looking at one's cards, and exchanging them, are not bids."""
    return move.action in (FOLD, CALL) or move.paid > 0


@dual
def _street_bit(move: Any) -> int:
    return 1 << (move.seat * MAX_STREETS + min(move.street, MAX_STREETS - 1))


@dual
def _add(habits: Array, move: Any, facing: int, count: int, amount: float) -> None:
    for street in (min(move.street, MAX_STREETS - 1), _ALL):
        habits[move.seat, street, facing, count] += amount
        habits[move.seat, street, _ALL, count] += amount


@dual
def _fade(counts: Array, kept: float) -> None:
    np.multiply(counts, kept, counts)
