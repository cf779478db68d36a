"""Tells from a thread's stack whether a bot's code is running in it, and where."""

import traceback
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from types import FrameType
from typing import NamedTuple

from arena.hosts.sandbox.stack import Line, innermost_in
from arena.players.methods import METHODS

_HOST, _DRIVERS_CALLER = "arena.hosts.python", "arena.dealer.dealer"
_BOT_LOADER, _FILE_LOADER = "arena.players.loading", "arena.user_files"
_EXCUSES = {"bdb", "numba.core.compiler_lock", "arena.cards.table_store"}
"""With one of these modules on the stack, the wait is for a debugger, or for work that is done only once."""


class Call(NamedTuple):
    """One call of a bot's method, or the import of its file."""

    frame: FrameType
    """The bot's outermost frame. For compiled code, it is the frame that called the driver."""
    bot: str
    find_line: Callable[[], Line | None]
    is_loading: bool = False
    turn: tuple[int, ...] = ()
    """Tells apart compiled calls, which share a frame."""

    def is_same_as(self, other: "Call | None") -> bool:
        return other is not None and self.frame is other.frame and self.turn == other.turn

    def describe(self, seconds: float) -> str:
        line = self.find_line()
        doing = "loading" if self.is_loading else "in one call"
        return f"{self.bot} has been {doing} for {seconds:.0f} s" + (f", at {line}." if line else ".")


def is_in_users_file(frame: FrameType) -> bool:
    # Not by the constant in user_files, since importing that would load numba for every command.
    return str(frame.f_globals.get("__name__")).startswith("arena_bots.")


def call_in(innermost: FrameType | None) -> Call | None:
    frames = [frame for frame, _ in traceback.walk_stack(innermost)] if innermost else []
    modules = [str(frame.f_globals.get("__name__")) for frame in frames]
    if not frames or _EXCUSES.intersection(modules) or _waits_for_arenas_lock(modules):
        return None
    if modules[0] == _DRIVERS_CALLER and frames[0].f_code.co_name == "_run":
        return frames[0].f_locals["self"].compiled_call(frames[0])
    entries = (at for at, module in enumerate(modules) if module in (_BOT_LOADER, _FILE_LOADER, _HOST))
    entry = max(entries, default=0)
    stack, is_loading = list(map(Line.of, frames[:entry])), modules[entry] != _HOST
    what = "The file" if modules[entry] == _FILE_LOADER else "The bot in"
    for at, line in reversed(list(enumerate(stack))):
        is_a_bots = line.function in (*METHODS, "<module>") or is_in_users_file(frames[at])
        if is_a_bots and not line.is_arenas:
            find_line = partial(innermost_in, line.file.parent, stack)
            return Call(frames[at], f"{what} {line.file}", find_line, is_loading)
    return None


def _waits_for_arenas_lock(modules: list[str]) -> bool:
    """By package, since filelock's modules are private, and move. A wait for a bot's own lock is its own."""
    return ("filelock", "arena") in pairwise(module.partition(".")[0] for module in modules)
