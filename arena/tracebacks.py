"""Tracebacks that show a bot's own code, and none of the dealer's, nor any key from the environment."""

import reprlib
import traceback

from arena.credentials import secrets, without_secrets
from arena.locations import BUILT_IN_BOTS, PACKAGE

_MAX_PART, _MAX_LINE = 2000, 200
_LONGEST_KEY = 10_000


def own_traceback(error: BaseException) -> str:
    """Never fails, and cuts a long message, whatever the exception holds."""
    report = _report(error)
    report.stack[:] = [frame for frame in report.stack if not _is_machinery(frame.filename)]
    return "".join(_cut(part, _MAX_PART) for part in report.format(chain=False)).rstrip()


def error_line(error: BaseException) -> str:
    """Its type, and the first line of its message."""
    parts = _report(error).format_exception_only()
    line = next((part for part in parts if not part.startswith(" ")), "")  # after a SyntaxError's place
    return _cut(line.partition("\n")[0], _MAX_LINE)


def short_repr(value: object) -> str:
    """Never fails, whatever the value's own __repr__ does."""
    try:
        return _cut(_ShortRepr().repr(value), _MAX_LINE)
    except (Exception, SystemExit):
        return f"a value of type {_cut(type(value).__name__, _MAX_LINE)} that can't be shown"


class _ShortRepr(reprlib.Repr):
    def repr_str(self, x: str, level: int) -> str:
        """It keeps both ends of a long text, each too short to be known for a part of a key."""
        return super().repr_str(without_secrets(x, secrets()), level)


def _report(error: BaseException) -> traceback.TracebackException:
    """Python's own can fail: from 3.15 it lists folders for a missing module, which the sandbox forbids."""
    try:
        report = traceback.TracebackException.from_exception(error)
        list(report.format(chain=False))
    except (Exception, SystemExit):
        plain = type(type(error).__name__, (Exception,), {"__module__": "builtins"})
        return traceback.TracebackException(plain, plain(error), error.__traceback__)
    return report


def _cut(text: str, size: int) -> str:
    """Keys go first, so that none is cut in two. That also escapes half of a surrogate pair."""
    text = without_secrets(text[: size + _LONGEST_KEY], secrets())
    return text if len(text) <= size else f"{text[: size - 3]}..."


def _is_machinery(file: str) -> bool:
    return file.startswith(("<frozen importlib", str(PACKAGE / "_")[:-1])) and not file.startswith(
        str(BUILT_IN_BOTS)
    )
