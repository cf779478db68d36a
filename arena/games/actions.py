"""What a bot answers, and what the rules say to it."""

import re
from typing import NamedTuple

from numba import typeof

from arena.compiling.kernel import dual
from arena.compiling.record_view_types import ITEM_TYPES
from arena.errors import ArenaError

KIND_BITS = 8
KIND_MASK = (1 << KIND_BITS) - 1
MAX_AMOUNT = 10**15

# Codes that no bot's action has.
SAFE = 0
"""Asks the rules for the game's safe action, after a fault."""
FAILED = -1
NOT_AN_ACTION = -2

# What a game's `act` returns. A positive verdict names the rule by which the action was adjusted.
ACCEPTED = 0
"""What `act` returns for an action that was played as it was given."""
ILLEGAL = -1
"""What `act` returns for an action that isn't allowed."""

_NAMES: dict[int, str] = {}
_TAKE_AMOUNTS: set[int] = set()


class Action(NamedTuple):
    """A bot's answer: a constant such as CALL, or the result of a function such as raise_to."""

    code: int
    """The kind of action in the low byte, and any amount above it."""

    def __repr__(self) -> str:
        kind = self.code & KIND_MASK
        return f"{_name_of(kind)}({self.code >> KIND_BITS})" if kind in _TAKE_AMOUNTS else _name_of(kind)


CLOSED = Action(SAFE)
"""What a view's menu has for a choice that isn't open."""


def action_kind(name: str, kind: int, *, takes_amount: bool = False) -> int:
    """Names a kind of action. Its number, from 1 to 255, must be free in every game."""
    if _NAMES.setdefault(kind, name) != name:
        raise ValueError(f"action kind {kind} is already {_NAMES[kind]}")
    if takes_amount:
        _TAKE_AMOUNTS.add(kind)
    return kind


def _name_of(kind: int) -> str:
    return _NAMES.get(kind, f"Action{kind}")


def kind_in_words(code: int) -> str:
    """An action without its amount, such as "raise to"."""
    return _name_of(code & KIND_MASK).lower().replace("_", " ")


@dual
def action_with_amount(kind: int, amount: float) -> Action:
    if amount != amount:
        raise ValueError("the amount is not a number (nan)")
    chips = 0 if amount < 0 else MAX_AMOUNT if amount > MAX_AMOUNT else int(amount)  # min and max are slower
    return Action(kind | chips << KIND_BITS)


def known_kinds() -> list[tuple[int, bool]]:
    """Each kind of action of the games loaded so far, and whether it takes an amount."""
    return [(kind, kind in _TAKE_AMOUNTS) for kind in sorted(_NAMES)]


def action_named(text: str) -> Action:
    """Reads back what repr() wrote."""
    match = re.fullmatch(r"(\w+)(?:\((\d{1,15})\))?", text)
    for kind, takes_amount in known_kinds():
        if match and match[1] == _NAMES[kind] and (match[2] is not None) == takes_amount:
            return Action(kind | int(match[2] or 0) << KIND_BITS)
    raise ArenaError(f"{text[:40]!r} is not an action.")


ITEM_TYPES[Action] = typeof(Action(0))
