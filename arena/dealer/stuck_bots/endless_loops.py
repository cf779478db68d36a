"""Finds the line of an endless loop in a compiled bot, which has no stack, by running the bot as Python."""

import inspect
from collections.abc import Callable
from pathlib import Path
from types import FrameType, ModuleType

from numba.extending import is_jitted

from arena.hosts.sandbox.stack import Line
from arena.hosts.tracing import LineCounter, OutOfLines

_MAX_STEPS = 20_000


def looping_line(call: Callable[[], object], method: Callable[..., object]) -> Line | None:
    """The line, in its method's folder, that the call reaches after many steps. None if it returns first."""
    folder = Path(inspect.getfile(method)).parent

    def follows(frame: FrameType) -> bool:
        line = Line.of(frame)
        is_its_own = line.file.is_relative_to(folder) and not line.is_arenas
        # A loop in a function that the author gave to numba could never be left.
        if is_its_own and _mentions_jitted(frame):
            raise OutOfLines(line)
        return is_its_own

    try:
        with LineCounter(_MAX_STEPS, follows).counting():
            call()
    except OutOfLines as reached:
        return reached.args[0]
    return None


def _mentions_jitted(frame: FrameType) -> bool:
    names = frame.f_code.co_names
    values = [frame.f_globals.get(name) for name in names]
    values += [vars(each).get(name) for each in values if isinstance(each, ModuleType) for name in names]
    return any(map(is_jitted, values))
