"""A two-seat game in sequence form (von Stengel, 1996), with best replies and discounted CFR.

A sequence is one action at one of a seat's spots, and sequence 0 stands for no action yet. A strategy is an
array of chances by sequence. Its plan is the chance that the seat takes every action up to each sequence.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from arena.compiling.kernel import Array, kernel, layout
from arena.games.actions import Action
from arena.games.state import State
from arena.runs.training import Threads, Trainer

SPOT = layout(("parent", "i8"), ("first", "i8"), ("count", "i8"))
"""The sequence that leads to it, and its own. A spot comes after the one that leads to it."""

_ITERATIONS_A_STEP = 10


class Spot(NamedTuple):
    """One of a seat's, with a State that is at it."""

    seat: int
    state: State
    view: Any
    first: int
    """Its first sequence."""
    choices: dict[Action, int]
    """The action of each of its sequences, with that action's first entry in the menu."""

    @property
    def sequences(self) -> slice:
        return slice(self.first, self.first + len(self.choices))


class SmallGame(ABC):
    """`spots` has the SPOT records of each seat."""

    spots: list[Array]

    @abstractmethod
    def payoffs(self, seat: int, other_plan: Array, counting: bool = False) -> Array:
        """What the hands that end on each sequence win, times their chance. When counting, each wins 1."""

    @abstractmethod
    def states(self, seat: int) -> Iterable[State]:
        """A State at each spot."""

    def every_spot(self, seats: Iterable[int] = (0, 1)) -> Iterator[Spot]:
        for seat in seats:
            for first, state in zip(self.spots[seat]["first"].tolist(), self.states(seat), strict=True):
                view, choices = state.view(), dict[Action, int]()
                for words, action in view._choices().items():
                    choices.setdefault(action, view._MENU.index(words))
                yield Spot(seat, state, view, first, choices)

    def even_chances(self, seat: int) -> Array:
        counts = self.spots[seat]["count"]
        return np.concatenate([[1.0], np.repeat(1 / counts, counts)])

    def plan(self, seat: int, chances: Array) -> Array:
        plan = np.ones_like(chances)
        _fill_plan(self.spots[seat], chances, plan)
        return plan

    def values(self, seat: int, chances: Array, other_plan: Array, counting: bool = False) -> Array:
        """Of each sequence, if the seat plays on by these chances. That of sequence 0 is the game's."""
        values = self.payoffs(seat, other_plan, counting)
        _add_later_values(self.spots[seat], chances, values, False)
        return values

    def best_reply(self, seat: int, other_chances: Array) -> tuple[float, Array]:
        """What it wins, in chips a hand, and its chances."""
        values = self.payoffs(seat, self.plan(1 - seat, other_chances))
        chances = np.ones_like(values)
        _add_later_values(self.spots[seat], chances, values, True)
        return float(values[0]), chances

    def exploitability(self, chances: list[Array]) -> float:
        return sum(self.best_reply(seat, chances[1 - seat])[0] for seat in range(2)) / 2


class DiscountedCfr(Trainer):
    """Brown and Sandholm's (2019), with their discounts of 1.5, 0 and 2. Its work is in iterations."""

    def __init__(self, game: SmallGame) -> None:
        self._game = game
        self.arrays = {f"chances_{seat}": game.even_chances(seat) for seat in range(2)}
        for name, seat in ((name, seat) for name in ("regrets", "plans") for seat in range(2)):
            self.arrays[f"{name}_{seat}"] = np.zeros_like(self.arrays[f"chances_{seat}"])

    def step(self, number: int, pool: Threads) -> int:
        game, arrays = self._game, self.arrays
        plan = game.plan(1, arrays["chances_1"])
        for iteration in range((number - 1) * _ITERATIONS_A_STEP + 1, number * _ITERATIONS_A_STEP + 1):
            for seat in range(2):
                chances, kept = arrays[f"chances_{seat}"], iteration**1.5 / (iteration**1.5 + 1)
                values = game.values(seat, chances, plan)
                _match_regrets(game.spots[seat], values, kept, arrays[f"regrets_{seat}"], chances)
                plan = game.plan(seat, chances)
                arrays[f"plans_{seat}"] += iteration**2 * plan
        return _ITERATIONS_A_STEP

    def measure(self, steps: int, work: int) -> float:
        return self._game.exploitability(self.averages())

    def averages(self) -> list[Array]:
        """Each seat's average strategy, which is what converges."""
        averages = []
        for seat, spots in enumerate(self._game.spots):
            plans, chances = self.arrays[f"plans_{seat}"], self._game.even_chances(seat)
            totals = np.concatenate([[0], np.repeat(np.add.reduceat(plans, spots["first"]), spots["count"])])
            averages.append(np.divide(plans, totals, out=chances, where=totals > 0))
        return averages


@kernel
def _fill_plan(spots: Array, chances: Array, plan: Array) -> None:
    for spot in spots:
        for sequence in range(spot.first, spot.first + spot.count):
            plan[sequence] = plan[spot.parent] * chances[sequence]


@kernel
def _add_later_values(spots: Array, chances: Array, values: Array, choosing: bool) -> None:
    """When choosing, it first sets each spot's chances to its best action."""
    for index in range(len(spots) - 1, -1, -1):
        spot = spots[index]
        best = spot.first
        for sequence in range(spot.first, spot.first + spot.count):
            best = sequence if values[sequence] > values[best] else best
        for sequence in range(spot.first, spot.first + spot.count):
            if choosing:
                chances[sequence] = sequence == best
            values[spot.parent] += chances[sequence] * values[sequence]


@kernel
def _match_regrets(spots: Array, values: Array, kept: float, regrets: Array, chances: Array) -> None:
    """`kept` is the share of a positive regret that is carried on. Half of a negative one is."""
    for spot in spots:
        value = total = 0.0
        for sequence in range(spot.first, spot.first + spot.count):
            value += chances[sequence] * values[sequence]
        for sequence in range(spot.first, spot.first + spot.count):
            regret = regrets[sequence] + values[sequence] - value
            regrets[sequence] = regret * (kept if regret > 0 else 0.5)
            total += max(regrets[sequence], 0)
        for sequence in range(spot.first, spot.first + spot.count):
            chances[sequence] = max(regrets[sequence], 0) / total if total else 1 / spot.count
