"""Lines of betting between two seats, found by playing the rules. They are the same whatever the cards."""

from functools import cache, cached_property
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.games.betting.actions import CALL, FOLD, RAISE, raise_to
from arena.games.ruleset import Ruleset
from arena.games.state import State
from arena.games.stepping import after_answer
from arena.solving.betting_tree import deals_by_outcome

_BETS_IN_POTS = (0, 0.25, 0.4, 0.7, 1, 1.4, 2.2, 3.5, 7, 1e6)
"""From the least to all in. Most lie between the usual sizes."""
_RAISES_IN_POTS = (0, 0.7, 1.4, 1e6)
_MOST_RAISES = 6
"""On one street, after which a reply only calls or folds."""


def raises_to_try(view: Any, sizes: tuple[float, ...] = _BETS_IN_POTS) -> list[Any]:
    called, pot = view.bet + view.to_call, view.pot + view.to_call
    totals = {min(max(called + int(pots * pot), view.min_raise_to), view.max_raise_to) for pots in sizes}
    return [raise_to(total) for total in sorted(totals)] if view.can_raise else []


class Line:
    """The betting so far, in three deals: where seat 0 has the worse hand, an equal one and the better."""

    def __init__(self, states: list[State], action: Any = None) -> None:
        self._states, self.state, self.over = states, states[0], states[0].over
        self.view: Any = self.state.result(0) if self.over else self.state.view()
        self.action = action
        """The one that led here, as the rules fitted it."""
        self._by_answer: dict[int, Line] = {}
        self._by_action: dict[Any, Line] = {}

    @classmethod
    def start(cls, ruleset: Ruleset, button: int) -> "Line":
        return cls(_deals(ruleset, button))

    def after(self, answer: int) -> "Line":
        """Answers that come to the same under the rules, as two oversized raises do, give the same line."""
        if answer not in self._by_answer:
            line = Line([after_answer(state, answer) for state in self._states])
            line.action = action_of(line.view.actions[-1])
            self._by_answer[answer] = self._by_action.setdefault(line.action, line)
        return self._by_answer[answer]

    @cached_property
    def plain_options(self) -> list["Line"]:
        """A call first, and then a fold and the least raise, where those make sense."""
        view = self.view
        actions = [
            CALL,
            *[FOLD] * bool(view.to_call),
            *[RAISE] * (view.can_raise and self._raises < _MOST_RAISES),
        ]
        return [self.after(action.code) for action in actions]

    @cached_property
    def options(self) -> list["Line"]:
        """All that a reply tries."""
        sizes = _RAISES_IN_POTS if self._raises else _BETS_IN_POTS
        raises = raises_to_try(self.view, sizes) if self._raises < _MOST_RAISES else []
        return list(dict.fromkeys([*self.plain_options, *(self.after(action.code) for action in raises)]))

    def payoffs(self, seat: int) -> Array:
        """At the end: where that seat's hand is worse, equal and better."""
        won = np.array([state.winnings[seat] for state in self._states], float)
        return won[::-1] if seat else won

    @cached_property
    def _raises(self) -> int:
        return sum(move.action == RAISE and move.street == self.view.street for move in self.view.actions)


def action_of(move: Any) -> Any:
    return raise_to(move.total) if move.action == RAISE else move.action


_deals = cache(deals_by_outcome)
