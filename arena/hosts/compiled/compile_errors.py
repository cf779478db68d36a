"""Says why a bot doesn't compile."""

import inspect
import linecache
import re
from typing import Any

from arena.compiling.complaints import authors_line, known_reason, reason_in, without_colours
from arena.errors import ArenaError, suggestion
from arena.games.game import AnyGame
from arena.hosts.bytecode import uses_in
from arena.players.habits import Habit
from arena.players.spec import BotSpec


class UnlikePython(Exception):
    """Code that numba would compile, but with another meaning. Its arguments are a file, a line and why."""


def explain_compile_error(error: Exception, spec: BotSpec, game: AnyGame, functions: list[Any]) -> ArenaError:
    if isinstance(error, UnlikePython):
        return refusal_at(spec, *error.args)
    text = without_colours(error)
    file, line = authors_line(text, [function.__code__ for function in functions])
    if unknown := re.search(r"NameError: name '(\w+)'", text):  # for which numba gives no place
        file, line = _first_use(unknown[1], functions) or (file, line)
    return refusal_at(spec, file, line, _reason(text, spec, game))


def refusal_at(spec: BotSpec, file: str, line: int, reason: str) -> ArenaError:
    source = linecache.getline(file, line).strip()
    return ArenaError(
        f"{file}, line {line}: can't compile {spec.bot.__name__}: {reason}\n"
        + (f"    {source}\n" if source else "")
        + "Change this line, or remove @compiled to run the bot as plain Python."
    )


def refusal_for_limit(spec: BotSpec, limit: str) -> ArenaError:
    """`limit` is what compiled code said as it stopped, and begins with its line."""
    return ArenaError(
        f"{limit}\nChange this line, or remove @compiled to run {spec.bot.__name__} as plain Python."
    )


def _first_use(name: str, functions: list[Any]) -> tuple[str, int] | None:
    for function in functions:
        for use in uses_in(function.__code__):
            if use.is_global and use.name == name:
                return function.__code__.co_filename, use.line
    return None


def _reason(text: str, spec: BotSpec, game: AnyGame) -> str:
    if match := re.search(r"Unknown attribute '(\w+)' of type (\w+)", text):
        name, owner = match.groups()
        if owner.startswith("Bot_"):
            return (
                f"self.{name} isn't declared as a Gene, a Setting or a Memory. In the class, write "
                f"{name} = Memory(0.0) for a number that is set in play, or {name} = 1.5 for a constant."
            )
        if owner == Habit.__name__:
            return f"a Habit has no '{name}'. {suggestion(name, Habit._fields)}"
        for shown in (game.view_type, game.opening_type, game.result_type):
            if shown.__qualname__ == owner:
                return f"{shown.__name__} has no '{name}'. {suggestion(name, shown._attributes())}"
        return f"numba doesn't support '{name}' here."
    if calls := re.findall(r">>> (\w+)\(", text):
        method = getattr(spec.bot, calls[-1], None)
        if inspect.isfunction(method) and calls[-1] in method.__code__.co_names and not known_reason(text):
            return f"the method {calls[-1]} calls itself. Only a function outside the class may do that."
    return reason_in(text, "Bot_")
