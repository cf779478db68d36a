"""Draws an action from the chances that a bot's `policy` gives."""

from collections.abc import Sequence
from typing import Any

from arena.compiling.kernel import dual
from arena.games.actions import CLOSED, Action
from arena.games.views import Decision

_ROUNDING = 1e-3
_CLOSED_ACTION = "policy() gave a chance to an action that isn't open. See the observation's action_mask"


@dual
def total_chance(chances: Sequence[float]) -> float:
    total = 0.0
    for chance in chances:
        if chance < 0:
            raise ValueError("policy() gave a negative chance")
        total += float(chance)
    if not abs(total - 1) <= _ROUNDING:
        raise ValueError("the chances that policy() gave don't add up to 1")
    return total


@dual
def drawn_index(chances: Sequence[float], draw: float) -> int:
    """`draw` is from 0 up to 1."""
    left, last = draw * total_chance(chances), 0
    for index in range(len(chances)):
        if chances[index] > 0:
            left, last = left - float(chances[index]), index
            if left < 0:
                break
    return last


@dual
def open_action(view: Any, index: int) -> Action:
    action = view._stated_action(index) if index < view._menu_size else CLOSED
    if action == CLOSED:
        raise ValueError(_CLOSED_ACTION)
    return action


def policy_action(view: Any, index: int) -> Action:
    """As `open_action`, for plain bots, whose game may list its choices in Python."""
    if type(view)._choices is Decision._choices:
        return open_action(view, index)
    action = view._choice(view._MENU[index]) if index < len(view._MENU) else None
    if action is None:
        raise ValueError(_CLOSED_ACTION)
    return action
