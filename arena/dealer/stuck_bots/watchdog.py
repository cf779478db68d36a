"""Watches the bots that run in this process, where no limit applies.

A thread looks at the stack now and then, so play pays nothing. It names a bot that stays in one call, and
ends the process if that call keeps Ctrl-C from working. It can't run while native code holds Python's lock.
"""

import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import _exit
from typing import NoReturn

from arena.dealer.stuck_bots.bot_calls import Call, call_in, is_in_users_file
from arena.dealer.stuck_bots.stop_advice import advice_for

THREAD_NAME = "arena-watchdog"
PLAY_SECONDS, LOAD_SECONDS = 5.0, 20.0
"""How long a call may last before there is a warning."""
_LOOK_SECONDS = 0.25
_SUSPECT_SECONDS = 1.0
"""A call that has lasted this long is named at Ctrl-C, and has twice this long to give way."""

_watched: set[tuple[int, int]] = set()
"""Each is a process and a thread."""

log = logging.getLogger(__name__)


@contextmanager
def watching_bots() -> Iterator[None]:
    """For the calling thread. It may be nested."""
    thread = os.getpid(), threading.get_ident()
    with ExitStack() as stack:
        if thread not in _watched:
            _watched.add(thread)
            stack.callback(_watched.remove, thread)
            ours, theirs = map(stack.enter_context, socket.socketpair())
            if threading.current_thread() is threading.main_thread():
                stack.callback(setattr, os, "_exit", os._exit)
                os._exit = _exit_as_a_fault
                ours.setblocking(False)
                stack.enter_context(_signals_reported_to(ours))
            watcher = threading.Thread(None, _Watchdog(theirs).run, THREAD_NAME, daemon=True)
            watcher.start()
            stack.callback(watcher.join)
            stack.callback(ours.shutdown, socket.SHUT_WR)
        yield


@contextmanager
def _signals_reported_to(channel: socket.socket) -> Iterator[None]:
    before = signal.set_wakeup_fd(channel.fileno(), warn_on_full_buffer=False)
    if before != -1:  # an event loop needs them
        signal.set_wakeup_fd(before)
    try:
        yield
    finally:
        signal.set_wakeup_fd(before)


def _exit_as_a_fault(status: int) -> NoReturn:
    """A bot's os._exit is treated as its sys.exit is, unless it ends a process that the bot has forked."""
    caller = sys._getframe(1)
    if os.getpid() in dict(tuple(_watched)) and (call_in(caller) or is_in_users_file(caller)):
        raise SystemExit(f"os._exit({status}) would have ended the run")
    _exit(status)


class _Watchdog:
    """Made in the thread that it is to watch. It runs until the channel of signals is shut."""

    def __init__(self, signals: socket.socket) -> None:
        self._signals, self._thread = signals, threading.get_ident()
        self._call: Call | None = None
        self._since = 0.0
        self._warned_of: set[str] = set()

    def run(self) -> None:
        self._signals.settimeout(_LOOK_SECONDS)
        while True:
            try:
                if not (numbers := self._signals.recv(64)):
                    return
            except TimeoutError:
                numbers = b""
            if signal.SIGINT in numbers and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                self._on_interrupt()
            self._look()
            call = self._call
            if call and self._seconds() > (LOAD_SECONDS if call.is_loading else PLAY_SECONDS):
                self._warn(call)

    def _look(self) -> None:
        call = call_in(sys._current_frames().get(self._thread))
        if not (call and call.is_same_as(self._call)):
            self._since = time.monotonic()
        self._call = call

    def _seconds(self) -> float:
        return time.monotonic() - self._since

    def _warn(self, call: Call) -> None:
        if call.bot not in self._warned_of:
            self._warned_of.add(call.bot)
            key = "load_seconds" if call.is_loading else "cpu_seconds"
            log.warning(
                "%s Ctrl-C stops the run. Only the sandbox has a time limit (sandbox.%s).",
                call.describe(self._seconds()),
                key,
            )

    def _on_interrupt(self) -> None:
        """Python takes the interrupt in the usual way, unless the bot catches it or is compiled."""
        named, deadline = self._name_suspect(), time.monotonic() + 2 * _SUSPECT_SECONDS
        self._look()
        first = self._call
        while first and self._call and self._call.frame is first.frame:
            if time.monotonic() > deadline:
                if not named:
                    self._name_suspect()
                _stop_process(advice_for(self._thread))
                return
            time.sleep(_LOOK_SECONDS / 5)
            self._look()

    def _name_suspect(self) -> bool:
        if not (self._call and self._seconds() > _SUSPECT_SECONDS):
            return False
        print(f"\n{self._call.describe(self._seconds())}", file=sys.stderr, flush=True)
        return True


def _stop_process(advice: tuple[str, ...]) -> None:
    if hasattr(sys, "ps1"):  # a notebook or a prompt, whose work would be lost
        print("It can't be interrupted. Restart Python to stop it.", file=sys.stderr, flush=True)
        return
    from rich.console import Console

    try:
        Console(stderr=True).show_cursor()  # which a progress bar hides
        print("Stopped.", *advice, file=sys.stderr, flush=True)
    finally:
        _exit(1)
