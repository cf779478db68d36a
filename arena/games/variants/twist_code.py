"""Reads a twist's own code: what its hooks can reach, and what is wrong where one doesn't compile."""

import inspect
import linecache
import re
from typing import Any

import numpy as np

from arena.compiling.complaints import authors_line, reason_in
from arena.errors import ArenaError, suggestion
from arena.games.variants.hand import Hand
from arena.games.variants.hook_calls import HOOKS
from arena.games.variants.twist import Twist, facts_of
from arena.user_files import file_of, files_used_by, module_of

_CONSTANTS = bool, int, float, str, tuple, np.ndarray


def members_of(owner: Any) -> dict[str, Any]:
    """Its methods and properties, and its constants as properties."""
    members = {}
    for name in [name for name in dir(owner) if not name.startswith("__") and name != "choice"]:
        member = inspect.getattr_static(owner, name)
        if isinstance(member, property) or inspect.isfunction(member):
            members[name] = member
        elif isinstance(member, _CONSTANTS):
            members[name] = property(_constant_getter(member))
    return members


def _constant_getter(value: Any) -> Any:
    return lambda self: value


def _spaces_of(twist: type) -> list[dict[str, Any]]:
    """The globals of its file, and of the neighbours that it imports."""
    files = {file for base in twist.__mro__ if file_of(base) for file in files_used_by(base)}
    return [vars(module_of(file)) for file in sorted(files)]


def helpers_of(twist: type) -> list[Any]:
    members = (each for space in _spaces_of(twist) for each in space.values())
    return [each for each in members if inspect.isfunction(each) and file_of(each)]


def constants_of(twist: Twist) -> list[Any]:
    """They are compiled in, and may have been read from a file."""
    spaces = [*_spaces_of(type(twist)), {name: getattr(twist, name) for name in dir(twist)}]
    return [
        (name, each.tobytes() if isinstance(each, np.ndarray) else each)
        for space in spaces
        for name, each in space.items()
        if isinstance(each, _CONSTANTS) and not name.startswith("__")
    ]


def require_methods_used(twist: Twist) -> None:
    """One that is no hook, and that nothing calls, is most likely a hook's name misspelt."""
    methods = {
        name: each for name, each in members_of(twist).items() if inspect.isfunction(each) and file_of(each)
    }
    getters = [each.fget for each in members_of(twist).values() if isinstance(each, property)]
    codes = [each.__code__ for each in (*methods.values(), *getters, *helpers_of(type(twist))) if each]
    for code in codes:
        codes += [each for each in code.co_consts if inspect.iscode(each)]
    for name in methods.keys() - {*HOOKS, *(used for code in codes for used in code.co_names)}:
        raise ArenaError(
            f"`{name}` isn't one of a twist's hooks, and no hook calls it. {suggestion(name, HOOKS)}"
        )


def complaint(twist: Twist, hook: str, view_type: type, text: str) -> str:
    """`text` is numba's."""
    methods = filter(inspect.isfunction, members_of(twist).values())
    functions = [getattr(type(twist), hook), *methods, *helpers_of(type(twist))]
    file, line = authors_line(text, [each.__code__ for each in functions if file_of(each)])
    reason = reason_in(text, ("Hand_", "Twist_"))
    if match := re.search(r"Unknown attribute '(\w+)' of type (\w+)", text):
        reason = _what_is_lacking(twist, view_type, *match.groups())
    elif match := re.search(r"Cannot resolve setattr: .*\.(\w+) =", text):
        reason = f"'{match[1]}' can't be set. A hook stores numbers in facts, as self.name[seat]."
    source = linecache.getline(file, line).strip()
    return f"{file}, line {line}: can't compile `{hook}`: {reason}\n    {source}"


def _what_is_lacking(twist: Twist, view_type: type, name: str, numba_type: str) -> str:
    if name in facts_of(twist) and numba_type.startswith("Twist_"):
        return "facts can be used only in `deal`, `after_choices` and `pay`."
    for prefix, words, members in (
        ("Hand_", "a Hand", dir(Hand)),
        ("Twist_", "the twist", dir(twist)),
        (view_type.__qualname__, "the view", dir(view_type)),
    ):
        if numba_type.startswith(prefix):
            return (
                f"{words} has no '{name}'. {suggestion(name, [each for each in members if each[0] != '_'])}"
            )
    return f"numba doesn't support '{name}' here."
