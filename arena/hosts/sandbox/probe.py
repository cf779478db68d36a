"""Asks a bot's process where it is. At one signal it prints its stack, and at another the seat it serves.

faulthandler prints the stack even from native code. The seat needs Python to be running.
"""

import faulthandler
import os
import re
import signal
import sys
import time
import traceback
from contextlib import suppress
from types import FrameType
from typing import NamedTuple

from arena.hosts.python import Host
from arena.hosts.sandbox.compiled_host import CompiledHost
from arena.hosts.sandbox.launching import Child
from arena.hosts.sandbox.messages import NO_SEAT
from arena.hosts.sandbox.stack import Line, read_dump

_STACK = re.compile(rb"Stack \(most recent call first\)")
_SEAT = re.compile(rb"^Serving seat (-?\d{1,9})\n", re.MULTILINE)
_ANSWER_SECONDS, _LOOK_SECONDS = 2.0, 0.01
_MAX_ANSWER = 200_000


class Position(NamedTuple):
    """What a process says that it is doing."""

    stack: list[Line]
    seat: int | None
    """None if it didn't say. Outside a batch it is NO_SEAT."""


def answer_probes() -> None:
    """In the bot's process."""
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, 2, all_threads=False)
        signal.signal(signal.SIGUSR2, _print_seat)


def _print_seat(number: int, frame: FrameType | None) -> None:
    os.write(2, b"Serving seat %d\n" % _seat_served_in(frame))


def _seat_served_in(innermost: FrameType | None) -> int:
    """Read from the loop's own variable, so that serving a request costs nothing more."""
    for frame, _ in traceback.walk_stack(innermost):
        if frame.f_code is Host.serve.__code__:
            request = frame.f_locals["self"].request_served_by(frame)
            return request[1] if request else NO_SEAT
        if frame.f_code in (CompiledHost.answer_batches.__code__, CompiledHost.serve.__code__):
            return frame.f_locals["self"].seat_being_served
    return NO_SEAT


def probe(child: Child) -> Position:
    if sys.platform == "win32":
        return Position([], None)
    start = child.output_size()
    # One signal at a time: with both pending, another thread may take the first and print its own stack.
    _ask(child, signal.SIGUSR1, _STACK, start)
    answer = _ask(child, signal.SIGUSR2, _SEAT, start)
    seat = _SEAT.search(answer)
    return Position(read_dump(answer), int(seat[1]) if seat else None)


def _ask(child: Child, number: int, awaited: re.Pattern[bytes], start: int) -> bytes:
    """Sends a signal, and returns the output from `start` once it holds the answer or time is up."""
    answer, deadline = b"", time.monotonic() + _ANSWER_SECONDS
    with suppress(ProcessLookupError):
        os.kill(child.pid, number)
    while not awaited.search(answer) and time.monotonic() < deadline:
        time.sleep(_LOOK_SECONDS)
        answer = os.pread(child.output.fileno(), _MAX_ANSWER, start)
    return answer
