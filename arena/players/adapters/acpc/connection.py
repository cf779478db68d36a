"""The connection to an ACPC program, with a clock on every read and write."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from typing import NoReturn

from arena.errors import ArenaError
from arena.players.adapters.acpc.command import words_of

LOOPBACK = "127.0.0.1"
MAX_LINE = 100_000

log = logging.getLogger(__name__)

_connected: dict[int, "Connection | str"] = {}
"""By port: the connection that lasts the whole run, or why there is none."""
_warned: set[object] = set()


class Connection:
    """A socket to one program. After any failure it is closed, and stays `broken`."""

    def __init__(
        self, channel: socket.socket, seconds: float, program: "subprocess.Popen[bytes] | None"
    ) -> None:
        self._channel, self._seconds, self._program = channel, seconds, program
        self._unread = b""
        self._hands = 0
        self.broken = ""
        """Why it can't be used, once that is so."""
        self.last_sent = ""
        self.in_use = True
        channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        greeting = self._read(time.monotonic() + seconds)
        if not greeting.startswith("VERSION:2."):
            self._fail(f"the program opened with {greeting[:40]!r}, not VERSION:2.0.0")

    def next_hand(self) -> int:
        self._hands += 1
        return self._hands - 1

    def send(self, state: str) -> None:
        self.last_sent = state
        try:
            self._channel.settimeout(self._seconds)
            self._channel.sendall(f"{state}\r\n".encode())
        except OSError as error:
            self._fail(f"the program stopped listening ({error})")

    def answer_to(self, state: str) -> str:
        """Answers to other states are passed over, as the protocol's own dealer does."""
        deadline = time.monotonic() + self._seconds
        while not (line := self._read(deadline)).startswith(f"{state}:"):
            if not line.startswith("MATCHSTATE:"):
                self._fail(f"the program sent {line[:40]!r}, which is no answer")
        return line.removeprefix(f"{state}:")

    def release(self) -> None:
        """At the end of a sitting. A program that connected to us stays for the next."""
        self.in_use = False
        if self._program:
            self.close()

    def close(self) -> None:
        self._channel.close()
        if self._program:
            _end(self._program)
            self._program = None

    def _read(self, deadline: float) -> str:
        """The next line that is neither empty nor a comment."""
        while True:
            line, ended, rest = self._unread.partition(b"\n")
            if ended:
                self._unread = rest
                if (text := line.decode(errors="replace").strip()) and text[0] not in "#;":
                    return text
            elif len(line) > MAX_LINE:
                self._fail(f"the program sent a line of over {MAX_LINE:,} bytes")
            else:
                self._unread += self._receive(deadline)

    def _receive(self, deadline: float) -> bytes:
        try:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            self._channel.settimeout(left)
            return self._channel.recv(1 << 16) or self._fail("the program closed its connection")
        except TimeoutError:
            self._fail(f"the program gave no answer within its clock of {self._seconds:g} s (clock_seconds)")
        except OSError:
            self._fail("the program closed its connection")

    def _fail(self, reason: str) -> NoReturn:
        self.broken = reason
        self.close()
        raise ArenaError(reason)


def start_program(command: str, directory: str, wait: float, seconds: float) -> Connection:
    """`wait` is the time that it has to connect, and `seconds` its clock from then on."""
    with socket.create_server((LOOPBACK, 0)) as server:
        address = [LOOPBACK, str(server.getsockname()[1])]
        words = words_of(command)
        try:
            program = subprocess.Popen(
                [*words, *address], cwd=directory or None, stdin=subprocess.DEVNULL, start_new_session=True
            )
        except OSError as error:
            raise ArenaError(f"can't start {words[0]}: {error.strerror}") from None
        server.settimeout(0.05)
        deadline = time.monotonic() + wait
        while program.poll() is None and time.monotonic() < deadline:
            with suppress(TimeoutError):
                return Connection(server.accept()[0], seconds, program)
    if program.returncode is not None:
        raise ArenaError(f"the program ended, with exit status {program.returncode}, before it connected")
    _end(program)
    raise ArenaError(f"the program didn't connect within {wait:g} s (connect_seconds)")


def await_program(port: int, wait: float, seconds: float) -> Connection:
    if port not in _connected:
        try:
            with socket.create_server((LOOPBACK, port)) as server:
                log.warning("Waiting for an ACPC program to connect to %s port %d.", LOOPBACK, port)
                server.settimeout(wait)
                _connected[port] = first = Connection(server.accept()[0], seconds, None)
                return first
        except (OSError, ArenaError) as error:
            _connected[port] = f"no program could be reached on port {port}: {error}"
    connection = _connected[port]
    if isinstance(connection, str) or connection.in_use:
        raise ArenaError(
            connection if isinstance(connection, str) else "one connection can't hold two seats at a table"
        )
    connection.in_use = True
    return connection


def warn_once(subject: object, message: str) -> None:
    """Once a match, in each process."""
    if subject not in _warned:
        _warned.add(subject)
        log.warning("%s", message)


def close_connections() -> None:
    """Tells the programs that connected to us that the match is over."""
    _warned.clear()
    for connection in _connected.values():
        if isinstance(connection, Connection):
            connection.close()
    _connected.clear()


def _end(program: "subprocess.Popen[bytes]") -> None:
    """A client ends by itself when its connection does; one that doesn't is killed, with its children."""
    try:
        program.wait(1)
    except subprocess.TimeoutExpired:
        if sys.platform != "win32":
            os.killpg(program.pid, signal.SIGKILL)
        program.kill()
        program.wait()
