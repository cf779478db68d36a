"""Starts and ends bots' processes. None descends from the dealer's memory, where the seed is."""

import atexit
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path
from typing import IO, Any

from arena.errors import ArenaError
from arena.hosts.sandbox.confinement import memory_mapped, readable_by_all, require_confinement
from arena.hosts.sandbox.messages import HEADER, receive_exactly
from arena.hosts.sandbox.settings import CONFINED
from arena.locations import PACKAGE, cache_folder
from arena.user_files import local_path

START, END = range(2)
_START_SECONDS = 600  # a first start may have to compile
_KEPT_VARIABLES = ("LD_LIBRARY_PATH", "SYSTEMROOT", "NUMBA_BOUNDSCHECK")


class Child(ABC):
    """A process that is ready to be given a bot."""

    pid: int
    channel: socket.socket
    output: IO[bytes]
    _memory_at_start = 0
    _ending: str | None = None

    def end(self) -> str:
        """Kills it if it lives, and says how it ended."""
        if self._ending is None:
            status = self._kill()
            self._ending = (
                f"exited with status {status}"
                if status >= 0
                else f"died of signal {-status} ({signal.strsignal(-status)})"
            )
        return self._ending

    @abstractmethod
    def _kill(self) -> int: ...

    def cpu_seconds(self) -> float:
        """0 where the system doesn't tell, which leaves the wall clock to do the job."""
        try:
            return (
                time.clock_gettime(~self.pid << 3 | 2) if sys.platform == "linux" else 0
            )  # clock_getcpuclockid
        except OSError:
            return 0

    def queued_seconds(self) -> float:
        try:
            return int(Path(f"/proc/{self.pid}/schedstat").read_text().split()[1]) / 1e9
        except OSError:
            return 0

    def output_size(self) -> int:
        return os.fstat(self.output.fileno()).st_size

    def memory_taken(self) -> int:
        try:
            return max(memory_mapped(self.pid, "VmPeak") - self._memory_at_start, 0)
        except OSError:
            return 0


def launch(game: str, isolation: str, rules: str) -> Child:
    game = str(local_path(Path(game))) if game.endswith(".py") else game
    return _Forked(_template(game, os.getpid()), rules) if isolation == CONFINED else _Spawned(game)


def _python(*arguments: object, **options: Any) -> "subprocess.Popen[bytes]":
    environment = {
        **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "PYTHONUTF8"], "1"),
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(map(str, [PACKAGE.parent, *filter(_is_a_users_library, sys.path)])),
        "ARENA_CACHE": str(cache_folder()),
    }
    command = [sys.executable, "-B", "-P", "-u", "-m", "arena.sandbox_template", *map(str, arguments)]
    return subprocess.Popen(command, env=environment, cwd=PACKAGE.anchor, start_new_session=True, **options)


def _is_a_users_library(path: str) -> bool:
    """With no HOME in its environment, Python might not find these by itself."""
    return Path(path).name == "site-packages" and Path(path).resolve() in readable_by_all()


class _Template:
    """A fresh Python that has loaded the game, and forks a bot's process in a few milliseconds."""

    def __init__(self, game: str) -> None:
        require_confinement()
        self._control, theirs = socket.socketpair()
        self._lock = threading.Lock()
        with theirs:
            self.process = _python("fork", game, *readable_by_all(), stdin=theirs, stdout=subprocess.DEVNULL)
        atexit.register(self._close, os.getpid())

    def ask(self, command: int, number: int, *descriptors: int, body: bytes = b"") -> tuple[int, int]:
        with self._lock:
            try:
                socket.send_fds(self._control, [HEADER.pack(command, number)], descriptors)
                self._control.sendall(body)
                return HEADER.unpack(receive_exactly(self._control, HEADER.size))
            except BaseException as error:
                self._close(os.getpid())  # its answer would be taken for the next question's
                _template.cache_clear()
                if isinstance(error, EOFError | OSError):
                    raise OSError("The process that starts sandboxed bots has died.") from error
                raise

    def _close(self, owner: int) -> None:
        if os.getpid() == owner:
            self.process.kill()
            self.process.wait()
            self._control.close()


@cache
def _template(game: str, owner: int) -> _Template:
    """One for each process of ours: a forked worker mustn't talk over its parent's line."""
    return _Template(game)


class _Forked(Child):
    """Forked by the template, and about to confine itself."""

    def __init__(self, template: _Template, rules: str) -> None:
        self._template = template
        self.channel, theirs = socket.socketpair()
        self.channel.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 20)
        self.output = tempfile.TemporaryFile("a+b")  # noqa: SIM115  (it lives as long as the process)
        with theirs:
            body, descriptors = rules.encode(), (theirs.fileno(), self.output.fileno())
            self.pid, self._memory_at_start = template.ask(START, len(body), *descriptors, body=body)

    def _kill(self) -> int:
        gone = self._template.process.returncode is not None  # and its children with it
        return -signal.SIGKILL if gone else self._template.ask(END, self.pid)[0]


class _Spawned(Child):
    """Plain process isolation, by means that every system has: it calls back on loopback, with a password."""

    def __init__(self, game: str) -> None:
        password = secrets.token_hex(16).encode()
        self.output = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        with socket.create_server(("127.0.0.1", 0)) as server:
            port = server.getsockname()[1]
            self._process = _python(
                "call", game, port, stdin=subprocess.PIPE, stdout=self.output, stderr=self.output, bufsize=0
            )
            assert self._process.stdin is not None
            self._process.stdin.write(password + b"\n")
            self.pid, self.channel = self._process.pid, self._accept(server, password)
        self.channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _accept(self, server: socket.socket, password: bytes) -> socket.socket:
        server.settimeout(0.1)
        deadline = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                caller = server.accept()[0]
                caller.settimeout(5)
                if secrets.compare_digest(receive_exactly(caller, len(password)), password):
                    return caller
            except (OSError, EOFError):
                continue
        self.output.seek(0)
        raise ArenaError(
            f"A bot's process {self.end()} as it started:\n{self.output.read(4000).decode(errors='replace')}"
        )

    def _kill(self) -> int:
        with self._process:
            time.sleep(0.01 * (self._process.poll() is None))  # lets one that is dying give its own status
            self._process.kill()
        return self._process.returncode
