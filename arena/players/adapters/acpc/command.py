"""The command that starts an ACPC program."""

import re
import shlex
import sys
from pathlib import PureWindowsPath

from arena.errors import ArenaError

_INTERPRETER = re.compile(
    r"(py|pythonw?|pypy|java|node|ruby|perl|php|lua|luajit|th|julia|rscript|dotnet|mono|sh|bash|env|uv)[\d.]*",
    re.IGNORECASE,
)
_SCRIPT = re.compile(r".+\.(py|pyz|jar|m?js|rb|pl|php|lua|jl|r|dll|exe|sh)", re.IGNORECASE)


def words_of(command: str) -> list[str]:
    """Split as the system's shell would. On Windows a backslash parts folders, and only " quotes."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape, words.quotes = "", '"'
    try:
        return list(words)
    except ValueError as error:
        raise ArenaError(f"Can't read the command {command!r}: {str(error).lower()}.") from None


def program_name(command: str) -> str:
    """The name of the program, or of the script where that is an interpreter."""
    program, *arguments = [PureWindowsPath(word) for word in words_of(command) or ["acpc"]]  # takes / and \
    if _INTERPRETER.fullmatch(program.stem):
        scripts = [word for word in arguments if _SCRIPT.fullmatch(word.name)]
        others = [word for word in arguments if not str(word).startswith("-")]
        program = next(iter(scripts + others[-1:]), program)
    return program.stem or "acpc"
