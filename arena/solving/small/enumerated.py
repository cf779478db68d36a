"""A game whose every deal and line can be listed. It needs nothing of the game but States and keys."""

from collections.abc import Hashable
from itertools import permutations
from math import perm

import numpy as np

from arena.cards.deck import stack_deck
from arena.compiling.kernel import Array
from arena.games.actions import SAFE, Action
from arena.games.ruleset import Ruleset
from arena.games.state import State
from arena.games.stepping import SteppedTable
from arena.solving.betting_tree import after
from arena.solving.small.sequence_form import SPOT, SmallGame

MAX_STATES = 300_000
_MAX_LINES = 5000


class Enumerated(SmallGame):
    """`deals` are equally likely."""

    def __init__(self, deals: list[State]) -> None:
        self._known: list[dict[Hashable, tuple[int, tuple[Action, ...]]]] = [{}, {}]
        self._spots: list[list[tuple[int, int, int]]] = [[], []]
        self._states: list[list[State]] = [[], []]
        self._ends: list[tuple[int, int, float]] = []
        for state in deals:
            self._walk(state, (0, 0))
        self.spots = [np.array(spots, SPOT) for spots in self._spots]
        *sequences, won = map(np.array, zip(*self._ends, strict=True))
        self._sequences, self._chance = sequences, 1 / len(deals)
        self._won = won * self._chance, -won * self._chance
        self._sizes = [1 + int(spots["count"].sum()) for spots in self.spots]

    def payoffs(self, seat: int, other_plan: Array, counting: bool = False) -> Array:
        weights = other_plan[self._sequences[1 - seat]] * (self._chance if counting else self._won[seat])
        return np.bincount(self._sequences[seat], weights, self._sizes[seat])

    def states(self, seat: int) -> list[State]:
        return self._states[seat]

    def _walk(self, state: State, sequences: tuple[int, int]) -> None:
        if (seat := state.seat) is None:
            self._ends.append((*sequences, state.winnings[0]))
            return
        known, spots, key = self._known[seat], self._spots[seat], state.view().key
        if key not in known:
            known[key] = first, actions = sum(spots[-1][1:]) if spots else 1, state.legal_actions
            spots.append((sequences[seat], first, len(actions)))
            self._states[seat].append(state)
        first, actions = known[key]
        for sequence, action in enumerate(actions, first):
            self._walk(after(state, action), (sequences[0], sequence) if seat else (sequence, sequences[1]))


def every_deal(ruleset: Ruleset) -> list[State] | None:
    """None where they and their lines are more than MAX_STATES."""
    pack = ruleset.pack
    first = _dealt(ruleset, (), 0)
    pending, lines, cards = [first], 0, 0
    while pending:
        state = pending.pop()
        lines, cards = lines + 1, max(cards, int(state.record["deck"]["dealt"]))
        if lines > _MAX_LINES or lines * perm(len(pack), cards) > MAX_STATES:
            return None
        pending += [after(state, action) for action in state.legal_actions]
    deals: list[State] = [_dealt(ruleset, top, 0) for top in permutations(pack, cards)]
    # Where keys tell the seats apart, and the seats take turns to start, the next hand has spots of its own.
    second = _dealt(ruleset, (), 1)
    if not second.over and second.view().key not in {deal.view().key for deal in deals if not deal.over}:
        deals += [_dealt(ruleset, top, 1) for top in permutations(pack, cards)]
    return deals


def _dealt(ruleset: Ruleset, top: tuple[int, ...], hand: int) -> SteppedTable:
    table = SteppedTable(ruleset)
    table.common["hands"] = hand + 1
    stack_deck(table.record["deck"], top)
    for number in range(hand + 1):
        while number and not table.over:
            table.act(SAFE)
        table.start_hand(number)
    return table
