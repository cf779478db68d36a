"""The C functions through which the dealer calls a compiled bot.

Each bot gets its own copy of them, in which the three names below are filled in.
"""

from typing import Any

from numba import types
from numba.extending import overload

from arena.games.actions import FAILED, NOT_AN_ACTION, Action

method: Any = None
as_bot: Any = None
as_view: Any = None


def call_act(state: int, view: int) -> int:
    try:
        return action_code(method(as_bot(state), as_view(view)))
    except Exception:
        return FAILED


def call_hook(state: int, view: int) -> int:
    try:
        method(as_bot(state), as_view(view))
    except Exception:
        return FAILED
    return 0


def action_code(answer: Any) -> int:
    return answer.code if type(answer) is Action else NOT_AN_ACTION


@overload(action_code, strict=False)
def _compiled_action_code(answer: Any) -> Any:
    if getattr(answer, "instance_class", None) is Action:
        return lambda answer: answer.code
    if isinstance(answer, types.Optional) and getattr(answer.type, "instance_class", None) is Action:
        return lambda answer: NOT_AN_ACTION if answer is None else answer.code
    return lambda answer: NOT_AN_ACTION
