"""Follows a bot's Python line by line, to say where it has come and to end a call that goes on too long."""

import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from arena.hosts.sandbox.stack import Line

_LIBRARIES = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]


class OutOfLines(BaseException):
    """Not an Exception, so that the bot doesn't catch it. Its argument is the Line that was reached."""


def _runs_a_bots_code(frame: FrameType) -> bool:
    return _is_a_bots(frame.f_code.co_filename)


class LineCounter:
    """Counts the lines of the calls that it `follows`: by default, those outside Arena and the libraries."""

    def __init__(self, most: int, follows: Callable[[FrameType], bool] = _runs_a_bots_code) -> None:
        self.left, self._follows = most, follows
        self._latest: tuple[str, int, str] | None = None

    @property
    def latest(self) -> Line | None:
        """The last line that ran in the latest block."""
        return self._latest and Line(Path(self._latest[0]), *self._latest[1:])

    @contextmanager
    def counting(self) -> Iterator[None]:
        before, self._latest = sys.gettrace(), None
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self._on_line if self._follows(frame) else None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self._latest = frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name
            self.left -= 1
            if self.left < 0:
                raise OutOfLines(self.latest)
        return self._on_line


@cache
def _is_a_bots(file: str) -> bool:
    is_generated = file.startswith(("<frozen", "<string>"))
    return not (is_generated or file.startswith(tuple(_LIBRARIES)) or Line(Path(file), 0, "").is_arenas)
