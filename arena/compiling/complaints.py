"""Turns numba's pages of complaint into a few lines about the author's own code."""

import re
from pathlib import Path
from typing import Any

from arena.compiling.kernel import REFUSED
from arena.locations import PACKAGE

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


def without_colours(error: Exception) -> str:
    return _COLOURS.sub("", str(error))


def authors_line(text: str, codes: list[Any]) -> tuple[str, int]:
    """The innermost place comes first in numba's message, which may shorten the file's path."""
    own = [code for code in codes if not Path(code.co_filename).is_relative_to(PACKAGE / "players")]
    places = [(match[1] or match[3], int(match[2] or match[4])) for match in _PLACES.finditer(text)]
    places += [(own[0].co_filename, int(line)) for line in re.findall(r"\(line (\d+)\)", text)]
    for file, line in places:
        for code in own:
            if Path(file).name == Path(code.co_filename).name and line >= code.co_firstlineno:
                return code.co_filename, line
    return own[0].co_filename, own[0].co_firstlineno


def known_reason(text: str) -> str | None:
    for pattern, reason in _REASONS:
        if match := re.search(pattern, text):
            return " ".join(reason.format(*match.groups()).split()) + "."
    return None


def reason_in(text: str, own_types: str | tuple[str, ...]) -> str:
    """`own_types` begin the names of the types whose methods the author wrote, or was given."""
    if reason := known_reason(text):
        return reason
    if calls := re.findall(r">>> (\w+)\((.*)\)", text):
        name, arguments = calls[-1]
        if not arguments.startswith(own_types):  # or else the cause lies within that method
            return f"numba has no {name}({arguments[:80]})."
    lines = (line.strip().removeprefix("TypingError: ") for line in text.splitlines())
    return next(
        (line[:160] for line in lines if line and not line.startswith(_FRAMING)), "numba gave no reason."
    )
