"""Turns numba's pages of complaint into a few lines about the author's own code."""

import inspect
import linecache
import re
from pathlib import Path
from typing import Any

from arena.compiling.kernel import REFUSED
from arena.errors import ArenaError, suggestion
from arena.games.game import AnyGame
from arena.hosts.bytecode import uses_in
from arena.locations import PACKAGE
from arena.players.habits import Habit
from arena.players.spec import BotSpec

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_PLACES = re.compile(r'File "(.+?)", line (\d+)| (?:at|from) (\S.*?) \((\d+)\)')
_FRAMING = (
    *("Failed in ", "During: ", "File ", "Pass ", "No implementation of function Function(<function"),
    *("- Resolution failure", ">>>", "There are ", "- Of which", "Overload ", "With argument", "Rejected as"),
)
_REASONS = (
    (r"name 'super'|LOAD_SUPER_ATTR", "it can't use super(). Name the class, as in Base.policy(self, view)"),
    (rf"(?s){REFUSED}(.*?)\.\n\s*raised from", "{0}"),
    (r"format spec in f-strings", "it can't format a number. Give self.explain the values separately"),
    (r"Untyped global name '(\w+)'", "it can't use '{0}'"),
    (r"NameError: name '(\w+)' is not defined", "the name '{0}' is not defined"),
    (r"Cannot resolve setattr: \(.*?\)\.(\w+) =", "'{0}' must be declared in the class as a Memory"),
    (r"('\w+' is (?:read-only|an array).*)", "{0}"),
    (r"setitem\(readonly|Cannot modify readonly", "it changes a sequence that is read-only"),
    (r"Can't unify return type", "it must return the same kind of value on every path"),
    (r"Cannot unify .* for '([^'.]+)", "'{0}' is given values of different types"),
    (r"Use of unsupported opcode|UnsupportedBytecodeError", "numba doesn't support this statement"),
)


class UnlikePython(Exception):
    """Code that numba would compile, but with another meaning. Its arguments are a file, a line and why."""


def explain_compile_error(error: Exception, spec: BotSpec, game: AnyGame, functions: list[Any]) -> ArenaError:
    if isinstance(error, UnlikePython):
        return refusal_at(spec, *error.args)
    text = _COLOURS.sub("", str(error))
    file, line = _authors_line(text, [function.__code__ for function in functions])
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


def _authors_line(text: str, codes: list[Any]) -> tuple[str, int]:
    """The innermost place comes first in numba's message, which may shorten the file's path."""
    own = [code for code in codes if not Path(code.co_filename).is_relative_to(PACKAGE / "players")]
    places = [(match[1] or match[3], int(match[2] or match[4])) for match in _PLACES.finditer(text)]
    places += [(own[0].co_filename, int(line)) for line in re.findall(r"\(line (\d+)\)", text)]
    for file, line in places:
        for code in own:
            if Path(file).name == Path(code.co_filename).name and line >= code.co_firstlineno:
                return code.co_filename, line
    return own[0].co_filename, own[0].co_firstlineno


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
            if shown.__name__ == owner:
                return f"{owner} has no '{name}'. {suggestion(name, shown._attributes())}"
        return f"numba doesn't support '{name}' here."
    for pattern, reason in _REASONS:
        if match := re.search(pattern, text):
            return " ".join(reason.format(*match.groups()).split()) + "."
    if calls := re.findall(r">>> (\w+)\((.*)\)", text):
        name, arguments = calls[-1]
        method = getattr(spec.bot, name, None)
        if inspect.isfunction(method) and name in method.__code__.co_names:
            return f"the method {name} calls itself. Only a function outside the class may do that."
        if not arguments.startswith("Bot_"):  # or else the cause lies within that method
            return f"numba has no {name}({arguments[:80]})."
    lines = (line.strip().removeprefix("TypingError: ") for line in text.splitlines())
    return next(
        (line[:160] for line in lines if line and not line.startswith(_FRAMING)), "numba gave no reason."
    )
