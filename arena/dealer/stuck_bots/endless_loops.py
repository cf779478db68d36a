"""Finds the line of an endless loop in a compiled bot, which has no stack, by running the bot as Python."""

import inspect
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from numba.extending import is_jitted

from arena.hosts.sandbox.stack import Line

_MAX_STEPS = 20_000


class _Reached(BaseException):
    """Not an Exception, so that the bot doesn't catch it."""


def looping_line(call: Callable[[], object], method: Callable[..., object]) -> Line | None:
    """The line, in its method's folder, that the call reaches after many steps. None if it returns first."""
    folder, steps = Path(inspect.getfile(method)).parent, count()

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        if event == "call":
            line = Line.of(frame)
            if line.is_arenas or not line.file.is_relative_to(folder):
                return None
            # A loop in a function that the author gave to numba could never be left.
            if _mentions_jitted(frame):
                raise _Reached(line)
        elif event == "line" and next(steps) > _MAX_STEPS:
            raise _Reached(Line.of(frame))
        return trace

    sys.settrace(trace)
    try:
        call()
    except _Reached as reached:
        return reached.args[0]
    finally:
        sys.settrace(None)
    return None


def _mentions_jitted(frame: FrameType) -> bool:
    names = frame.f_code.co_names
    values = [frame.f_globals.get(name) for name in names]
    values += [vars(each).get(name) for each in values if isinstance(each, ModuleType) for name in names]
    return any(map(is_jitted, values))
