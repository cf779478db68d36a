"""A game of little betting between two of very many hands, all dealt at the start, such as Bell's brag.

There are too many deals to list. But a showdown goes only by the hands' order, so each hand's result against
a whole range is a running sum, less the hands that share a card with it.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import Any

import numpy as np

from arena.compiling.kernel import Array, kernel
from arena.games.actions import Action
from arena.games.ruleset import Ruleset
from arena.games.state import State
from arena.solving.betting_tree import LOSS, TIE, WIN, BettingTree, after
from arena.solving.small.sequence_form import SPOT, SmallGame

MAX_HANDS = 30_000


class Ranked(SmallGame):
    """A seat's spots run through its decisions in the tree, and within each through the hands."""

    def __init__(self, ruleset: Ruleset, tree: BettingTree, start: State) -> None:
        self.tree, self._ruleset = tree, ruleset
        size = len(tree.stages[0].cards)
        hands = list(combinations(ruleset.pack, size))
        strengths = np.array([self._first_view(hand).percentile for hand in hands])
        self._hands = [hands[index] for index in np.argsort(strengths, kind="stable")]
        self._run_ends = np.unique(strengths, return_counts=True)[1].cumsum()
        numbers: dict[tuple[int, ...], int] = {}
        parts = [
            [part for count in range(size + 1) for part in combinations(hand, count)] for hand in self._hands
        ]
        self._parts = np.array([[numbers.setdefault(part, len(numbers)) for part in own] for own in parts])
        self._signs, self._sums = np.array([(-1.0) ** len(part) for part in parts[0]]), np.zeros(len(numbers))
        self._chance = 1 / (len(hands) * comb(len(ruleset.pack) - size, size))
        self._decisions: list[list[tuple[int, Any]]] = [[], []]
        """Each seat's nodes, with a view at each."""
        self.spots, self._ends = [np.zeros(0, SPOT), np.zeros(0, SPOT)], list[tuple[list[Array], Array]]()
        self._walk(0, start, [np.zeros(len(hands), np.int64)] * 2)

    def payoffs(self, seat: int, other_plan: Array, counting: bool = False) -> Array:
        values = np.zeros(1 + self.spots[seat]["count"].sum())
        for sequences, won in self._ends:
            own = np.ones(3) if counting else -won[::-1] if seat else won
            results = np.zeros(len(self._hands))
            other = other_plan[sequences[1 - seat]]
            _add_results(
                self._parts, self._signs, self._run_ends, other, own * self._chance, self._sums, results
            )
            values += np.bincount(sequences[seat], results, len(values))
        return values

    def states(self, seat: int) -> Iterator[State]:
        return (
            self._ruleset.imagine(view, 0, hand) for _, view in self._decisions[seat] for hand in self._hands
        )

    @property
    def hand_count(self) -> int:
        return len(self._hands)

    def buckets(self, steps: int, detail: int) -> Array:
        """Each hand's."""
        return np.array([self._first_view(hand)._bucket(steps, detail) for hand in self._hands])

    def sequences(self) -> Iterator[tuple[int, int, Array]]:
        """Each decision's seat and node, and its sequences by action and hand."""
        for seat, spots in enumerate(self.spots):
            for (number, _), own in zip(
                self._decisions[seat], spots.reshape(-1, self.hand_count), strict=True
            ):
                yield seat, number, own["first"] + np.arange(own["count"][0])[:, None]

    def _first_view(self, hand: tuple[int, ...]) -> Any:
        return self._ruleset.imagine(self.tree.stages[0], 0, hand).view()

    def _walk(self, number: int, state: State, sequences: list[Array]) -> None:
        node = self.tree.nodes[number]
        if (seat := state.seat) is None:
            self._ends.append((sequences, node["payoffs"].astype(float)))
            return
        spots, count = np.zeros(len(self._hands), SPOT), int(node["count"])
        spots["parent"], spots["count"] = sequences[seat], count
        spots["first"] = 1 + self.spots[seat]["count"].sum() + count * np.arange(len(spots))
        self.spots[seat] = np.concatenate([self.spots[seat], spots])
        self._decisions[seat].append((number, state.view()))
        for choice, child in enumerate(range(node["first"], node["first"] + count)):
            following = [spots["first"] + choice if each == seat else sequences[each] for each in range(2)]
            self._walk(child, after(state, Action(int(self.tree.actions[child]))), following)


@kernel
def _add_results(
    parts: Array, signs: Array, run_ends: Array, other: Array, won: Array, sums: Array, results: Array
) -> None:
    """Each hand's winnings against the others that it can meet. They are sorted, in runs of equal ones."""
    sums[:] = 0
    start = 0
    for end in run_ends:
        _add_met(parts[start:end], signs, sums, won[WIN] - won[TIE], results[start:end])
        for hand in range(start, end):
            for part in parts[hand]:
                sums[part] += other[hand]
        _add_met(parts[start:end], signs, sums, won[TIE] - won[LOSS], results[start:end])
        start = end
    _add_met(parts, signs, sums, won[LOSS], results)


@kernel
def _add_met(parts: Array, signs: Array, sums: Array, amount: float, results: Array) -> None:
    """Of the hands summed so far, it counts those that share no card, by inclusion and exclusion."""
    for hand in range(len(parts) if amount else 0):
        for index in range(len(signs)):
            results[hand] += amount * signs[index] * sums[parts[hand, index]]
