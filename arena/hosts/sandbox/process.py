"""The dealer's end of one bot's process. Nothing that comes from it is trusted."""

import json
import pickle
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.hosts.python import MAX_FAULT_TEXT, Failure
from arena.hosts.requests import REQUEST_SEAT
from arena.hosts.sandbox.clock import Clock, Overrun
from arena.hosts.sandbox.launching import launch
from arena.hosts.sandbox.messages import HEADER, MAX_REPLY_WORDS, NO_SEAT, Assignment, without_folder
from arena.hosts.sandbox.overruns import stuck, too_slow
from arena.hosts.sandbox.probe import Position, probe
from arena.hosts.sandbox.settings import Sandbox
from arena.hosts.sandbox.stack import Line, innermost_in
from arena.hosts.sandbox.trips import LOOK_SECONDS, Link

KEPT_OUTPUT = 10_000
_UNWATCHED_SECONDS = 0.008
"""How much of a bot's time may pass in quick trips before its limits are looked at again."""
_STUCK_SECONDS = 0.5
"""A bot that has overrun, and stays with one request for this much longer, is stuck and not just slow."""


class Breached(Exception):
    """The process broke a limit or the protocol. The message reads on from the bot's name."""

    def __init__(self, reason: str, seat: int | None = None) -> None:
        super().__init__(reason)
        self.seat = seat
        """The seat whose request was being answered, if that is known."""


class Stuck(Breached):
    """It ran out of time in one call."""

    def __init__(self, overrun: str, seat: int | None, line: Line | None) -> None:
        super().__init__(overrun + (f", stuck at {line}" if line else ""), seat)
        self.line = line


class BotProcess:
    def __init__(self, game: str, limits: Sandbox, rules: str = "{}") -> None:
        """`rules` are the table's settings, as JSON."""
        self._limits, self._rules = limits, rules
        self._child = launch(game, limits.isolation, rules)
        self.pid, self._channel = self._child.pid, self._child.channel
        self._channel.settimeout(LOOK_SECONDS)
        self._clock = Clock(self._child, limits.load_seconds, limits.load_seconds, 0)
        self.link = Link(self._channel.fileno())
        self.requests = 0
        self.has_stale_code = False
        self._batch: Array | None = None
        """The latest requests. There are none while it loads."""
        self._place: Path | None = None
        self._printed: bytes | None = None
        """What it had printed before it was probed."""
        self._time_key: str | None = "load_seconds"
        """The key of the limit that its clock runs by, or None in play."""

    def load(self, assignment: Assignment) -> Any:
        """Returns the bot's description of itself."""
        limits, body = self._limits, pickle.dumps((assignment, self._limits, self._rules))
        self._place = assignment.source.folder or assignment.source.file
        try:
            _, words = self._exchange(body=body)
        except Breached as breach:
            raise Breached(f"{breach}, while loading") from None
        if "error" in words:
            error = without_folder(str(words["error"]), assignment.source)[-MAX_FAULT_TEXT:]
            raise Breached(f"can't be loaded: {error.removesuffix('.')}")
        self._clock = Clock(self._child, limits.cpu_seconds, limits.wall_seconds, limits.decision_ms / 1000)
        self._time_key, self.has_stale_code = None, bool(words.get("stale"))
        return words.get("description")

    def compile(self) -> dict[str, Any]:
        """For a process that was assigned that. Its words are the fields of a MachineCode."""
        self._clock = Clock(self._child, self._limits.compile_seconds, self._limits.compile_seconds, 0)
        self._time_key = "compile_seconds"
        return self._exchange()[1]

    def ask(self, requests: Array) -> tuple[Array, dict[str, Any]]:
        """Has it answer these, which are in its buffer. Its words are for read_failures.

        Compiled code may have begun the trip.
        """
        self._batch, count = requests, len(requests)
        reply = self._exchange(count)
        self.requests += count
        return reply

    @property
    def busy_seconds(self) -> float:
        return self._clock.waited_in_all

    def end(self) -> str:
        """Returns the start of what it printed."""
        self._charge_quick_trips()
        self._child.end()
        printed = self._own_output().decode(errors="replace")
        self._child.output.close()
        self._channel.close()
        return printed

    def _exchange(self, count: int = 0, body: bytes = b"") -> tuple[Array, dict[str, Any]]:
        """The message is a batch of so many requests, or else has a body."""
        self._charge_quick_trips()
        message = HEADER.pack(self.link.replies, count or len(body)) + body
        begun = self.link.take_unfinished()
        self._clock.start(count, begun.seconds)
        try:
            self._send(memoryview(message)[begun.bytes_sent :])
            reply = self._receive(count, begun.reply)
        except ConnectionError:
            self._check_limits()
            raise Breached(f"crashed: its process {self._child.end()}") from None
        self._check_limits()
        self._clock.stop()
        # The looks begin close together, so that a short job has some too.
        self.link.hand_back(min(self.busy_seconds, _UNWATCHED_SECONDS) if count else 0)
        answers, words = read_reply(reply, count)
        if "memory" in words:
            raise Breached(self._out_of_memory(str(words["memory"]), str(words.get("line", ""))))
        return answers, words

    def _charge_quick_trips(self) -> None:
        """Apart from the batch that follows them, which mustn't be given more time than can be saved up."""
        requests, seconds = self.link.take_finished()
        if requests:
            self._clock.start(requests, seconds)
            self._clock.stop()
            self.requests += requests

    def _send(self, message: memoryview) -> None:
        while message:
            try:
                message = message[self._channel.send(message) :]
            except TimeoutError:
                self._check_limits()

    def _receive(self, count: int, reply: bytes) -> bytes:
        """`reply` is as much as has come already."""
        number = self.link.replies
        while len(reply) < reply_size(reply, number, count):
            self._check_limits()
            with suppress(TimeoutError):
                if not (more := self._channel.recv(1 << 16)):
                    raise ConnectionError
                reply += more
        return reply

    def _check_limits(self) -> None:
        if overrun := self._clock.overrun():
            raise self._out_of_time(overrun)
        printed = self._child.output_size()
        if printed > 1000 * self._limits.output_kb:
            raise self._out_of_output(printed)

    def _own_output(self) -> bytes:
        if self._printed is None:
            self._child.output.seek(0)
            self._printed = self._child.output.read(KEPT_OUTPUT)
        return self._printed

    def _probe(self) -> Position:
        """The answer comes in its output, which may have no room left."""
        self._own_output()
        self._child.output.truncate(0)
        return probe(self._child)

    def _out_of_output(self, printed: int) -> Breached:
        reason = (
            f"printed {-(-printed // 1000):,} kB, and the limit is {self._limits.output_kb:,} kB "
            "(sandbox.output_kb)"
        )
        stack, seat = self._probe()
        if line := innermost_in(self._place, stack):
            return Breached(f"{reason}, at {line}", seat)
        return Breached(reason) if seat == NO_SEAT else Stuck(reason, seat, None)

    def _out_of_time(self, overrun: Overrun) -> Breached:
        stack, seat = self._probe()
        seats = [] if self._batch is None else self._batch[:, REQUEST_SEAT].tolist()
        begun = seats.index(seat) + 1 if seat in seats else len(seats) if seat == NO_SEAT else 1
        requests = overrun.earlier_requests + begun
        if seats and requests > 1 and (overrun.is_gradual or self._moves_on_from(seat)):
            return Breached(too_slow(overrun, requests, self._limits), seat)
        line = innermost_in(self._place, stack)
        return Stuck(stuck(overrun, self._time_key), seat, line)

    def _moves_on_from(self, seat: int | None) -> bool:
        if seat in (None, NO_SEAT):
            return seat == NO_SEAT
        time.sleep(_STUCK_SECONDS)
        return self._probe().seat != seat

    def _out_of_memory(self, request: str, line: str) -> str:
        held = self._child.memory_taken() / 2**20
        refused = " ".join(request.split())[-200:]
        place = "".join(filter(str.isprintable, line[:200]))
        return (
            f"ran out of memory: it had taken {held:,.0f} MB and asked for more, and the limit is "
            f"{self._limits.memory_mb:,} MB (sandbox.memory_mb)"
            + (f", at {place}" if place else "")
            + (f": {refused}" if refused else "")
        )


def reply_size(start: bytes, number: int, count: int) -> int:
    """The size of the reply that begins so, as far as can be told yet."""
    if len(start) < HEADER.size:
        return HEADER.size
    given_number, size = HEADER.unpack_from(start)
    if (
        given_number != number
        or not 0 <= size - 8 * count <= MAX_REPLY_WORDS
        or len(start) > HEADER.size + size
    ):
        raise Breached(f"sent a garbled reply, beginning {start[:24]!r}")
    return int(HEADER.size + size)


def read_reply(reply: bytes, count: int) -> tuple[Array, dict[str, Any]]:
    text = reply[HEADER.size + 8 * count :]
    try:
        words = json.loads(text) if text else {}
    except (ValueError, RecursionError):
        words = None
    if not isinstance(words, dict):
        raise Breached(f"sent a garbled reply, ending {text[-24:]!r}")
    return np.frombuffer(reply, np.int64, count, HEADER.size), words


def read_failures(words: dict[str, Any], seats: list[int]) -> dict[int, Failure]:
    """Only for its own seats, so that it can put no words in another bot's mouth."""
    given = words.get("failures")
    told = {seat: given.get(str(seat)) for seat in seats} if isinstance(given, dict) else {}
    return {
        seat: Failure(*(text[:MAX_FAULT_TEXT] for text in texts))
        for seat, texts in told.items()
        if isinstance(texts, list) and len(texts) == 2 and all(isinstance(text, str) for text in texts)
    }
