"""What runs in a bot's process: it is confined, loads the bot, and answers until the dealer goes."""

import base64
import inspect
import json
import logging
import os
import pickle
import socket
import sys
import traceback
import zlib
from array import array
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from arena.compiling.stored_code import stop_caching
from arena.errors import ArenaError
from arena.games.actions import FAILED
from arena.games.game import AnyGame
from arena.games.ruleset import Ruleset, find_ruleset
from arena.hosts.compiled.admission import require_plain_play
from arena.hosts.compiled.compiler import compile_methods
from arena.hosts.compiled.portable import PortableCode
from arena.hosts.global_generators import seed_globals
from arena.hosts.python import BOT_ERRORS, Failure, Host, Views, describe_failure
from arena.hosts.repeated_failures import RepeatedFailures
from arena.hosts.requests import REQUEST_WORDS
from arena.hosts.sandbox.compiled_host import CompiledHost
from arena.hosts.sandbox.confinement import confine
from arena.hosts.sandbox.description import describe
from arena.hosts.sandbox.messages import (
    HEADER,
    MAX_REPLY_WORDS,
    Assignment,
    MachineCode,
    receive_exactly,
    without_folder,
)
from arena.hosts.sandbox.output import stop_at_output_limit
from arena.hosts.sandbox.probe import answer_probes
from arena.hosts.sandbox.request_buffer import open_buffer
from arena.hosts.sandbox.settings import CONFINED, Sandbox
from arena.hosts.sandbox.spare_memory import set_memory_aside
from arena.hosts.sandbox.stack import Line, innermost_in
from arena.players.declarations import Gene, Setting
from arena.players.finding import ResolvedBot
from arena.players.loading import Source, load_class
from arena.players.spec import BotSpec, Genes
from arena.tracebacks import own_traceback
from arena.user_files import LONE_FILE_ADVICE

_CAUSES_FOLLOWED = 5
_ROOM_FOR_KEYS = 100

log = logging.getLogger(__name__)


def host_a_bot(channel: socket.socket, game: AnyGame, readable: list[Path]) -> NoReturn:
    try:
        _, size = HEADER.unpack(receive_exactly(channel, HEADER.size))
        assignment, limits, rules = pickle.loads(receive_exactly(channel, size))
        buffer = open_buffer(assignment.buffer) if assignment.buffer else b""
        ruleset = find_ruleset(game, None, json.loads(rules))
        server = _BotServer(channel, ruleset, assignment.source)
        set_memory_aside()
        _prepare(assignment, limits, readable)
        server.serve(assignment, buffer)
    except (EOFError, ConnectionError):
        pass
    except BaseException as error:
        print(own_traceback(error), file=sys.stderr)
        os._exit(1)
    os._exit(0)


def _prepare(assignment: Assignment, limits: Sandbox, readable: list[Path]) -> None:
    source = assignment.source
    if source.folder:
        os.chdir(source.folder)
    for name in ("ARENA_CACHE", "PYTHONPATH"):
        os.environ.pop(name, None)
    stop_caching()
    answer_probes()
    stop_at_output_limit(1000 * limits.output_kb)
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s", force=True)
    seed_globals(assignment.globals_seed)
    if limits.isolation == CONFINED:
        own = source.folder or source.file
        confine([own] if own else [], readable, limits)


def _failed_to_open_a_neighbour(file: Path, error: BaseException) -> bool:
    """A relative name isn't found, since only a bot that is a folder runs in its own."""
    name = error.filename if isinstance(error, PermissionError | FileNotFoundError) else None
    if not isinstance(name, str | Path):
        return False
    wanted = Path(os.path.normpath(file.parent / name))
    # Unlike Path's, this test never raises.
    return wanted != file and wanted.is_relative_to(file.parent) and os.path.exists(wanted)  # noqa: PTH110


def _unpacked(code: str) -> PortableCode:
    return PortableCode(zlib.decompress(base64.b64decode(code)))


class _BotServer:
    """Loads the bot, describes it, and answers each batch."""

    def __init__(self, channel: socket.socket, ruleset: Ruleset, source: Source) -> None:
        self._channel, self._ruleset, self._source = channel, ruleset, source
        self._failures = RepeatedFailures(self._describe)
        self._number = 0
        """Of the message that is being answered."""

    def serve(self, assignment: Assignment, buffer: Views) -> None:
        try:
            found = ResolvedBot(load_class(self._source), assignment.name).given(
                assignment.genes, assignment.settings
            )
            if inspect.iscoroutinefunction(found.bot.act):
                raise ArenaError("Its act() is async, and the sandbox has no event loop, threads or network.")
            description = describe(found.bot)
        except (ArenaError, ValueError) as error:
            kind = "memory" if isinstance(error.__cause__, MemoryError) else "error"
            self._reply(array("q"), {kind: f"{error}{self._advice_on(error)}"})
            return
        spec, genes = BotSpec(found.bot, found.all_of(Setting), found.name), found.all_of(Gene)
        if assignment.compiles:
            self._reply(array("q"), {"description": description})
            self._number, _ = self._next_header()
            self._reply(array("q"), self._compile(spec, assignment.machine_code.code)._asdict())
            return
        host = self._host_for(spec, genes, assignment, buffer)
        is_stale = bool(assignment.machine_code.code) and not isinstance(host, CompiledHost)
        self._reply(array("q"), {"description": description, "stale": is_stale})
        host.ends_a_batch = (MemoryError,)  # the next request would take the spare memory too
        rows = np.ndarray((len(assignment.streams), REQUEST_WORDS), np.int64, buffer)
        while True:
            if isinstance(host, CompiledHost):
                self._number, count = host.answer_batches(self._channel)
            else:
                self._number, count = self._next_header()
            requests = rows[:count]
            try:
                answers = host.serve(requests, buffer, host.call_hook)
                words = self._words_on(host, requests, answers) if host.failures else None
            except MemoryError as error:
                answers, words = array("q", [FAILED] * count), self._words_on_memory(host, error)
            self._reply(answers, words)

    def _next_header(self) -> tuple[int, int]:
        return HEADER.unpack(receive_exactly(self._channel, HEADER.size))

    def _compile(self, spec: BotSpec, earlier_code: str) -> MachineCode:
        """Code that passed under other rules needs only to be tried under these."""
        game = self._ruleset.game
        portable = PortableCode()
        if earlier_code:
            with suppress(*BOT_ERRORS):  # it is then compiled afresh
                earlier = _unpacked(earlier_code)
                compile_methods(spec, game, earlier)
                portable = earlier
        try:
            require_plain_play(spec, self._ruleset, compile_methods(spec, game, portable))
        except ArenaError as error:
            return MachineCode(problem=without_folder(str(error), self._source))
        code = base64.b64encode(zlib.compress(bytes(portable))).decode()
        if len(code) > MAX_REPLY_WORDS - _ROOM_FOR_KEYS:
            return MachineCode(problem=f"Its machine code takes over {MAX_REPLY_WORDS // 10**6} MB.")
        return MachineCode(code)

    def _host_for(self, spec: BotSpec, genes: Genes, assignment: Assignment, buffer: Views) -> Host:
        if code := assignment.machine_code.code:
            try:
                addresses = compile_methods(spec, self._ruleset.game, _unpacked(code)).addresses
                return CompiledHost(self._ruleset, spec, genes, assignment.streams, addresses, buffer)
            except BOT_ERRORS as error:
                log.warning(
                    "This process couldn't load the bot's machine code, and plays as Python. %s", error
                )
        return Host(self._ruleset, lambda seat: spec.instance(genes, assignment.streams[seat]), [spec.bot])

    def _words_on(self, host: Host, requests: Any, answers: "array[int]") -> dict[str, Any]:
        for failure in host.failures.values():
            if isinstance(failure, MemoryError):
                raise failure
        failures, host.failures = host.failures, {}
        failed = [
            (seat, answer)
            for (_, seat, *_), answer in zip(requests.tolist(), answers, strict=True)
            if seat in failures
        ]
        return {
            "failures": {seat: self._failures.describe(answer, failures[seat]) for seat, answer in failed}
        }

    def _words_on_memory(self, host: Host, last: MemoryError) -> dict[str, Any]:
        """Once memory is full, one error follows another, and the first is the bot's own."""
        errors: list[BaseException] = [
            each for each in host.failures.values() if isinstance(each, MemoryError)
        ]
        errors.append(last)
        for error in errors:
            if error.__context__ and error.__context__ not in errors:
                errors.append(error.__context__)
        stack = [
            Line(Path(frame.f_code.co_filename), number or 0, frame.f_code.co_name)
            for error in errors
            for frame, number in reversed(list(traceback.walk_tb(error.__traceback__)))
        ]
        line = innermost_in(self._source.folder or self._source.file, stack)
        return {"memory": str(errors[0])[:200], "line": str(line or "")}

    def _describe(self, answer: int, failure: object) -> Failure:
        described = describe_failure(answer, failure)
        return described._replace(problem=described.problem + self._advice_on(failure))

    def _advice_on(self, failure: object) -> str:
        """For a lone file that failed to open a file beside it, even if it then raised another error."""
        file = None if self._source.folder else self._source.file
        for _ in range(_CAUSES_FOLLOWED):
            if not (file and isinstance(failure, BaseException)):
                break
            if _failed_to_open_a_neighbour(file, failure):
                return f". {LONE_FILE_ADVICE}"
            failure = failure.__cause__ or failure.__context__
        return ""

    def _reply(self, answers: "array[int]", words: dict[str, Any] | None) -> None:
        body = answers.tobytes() + (json.dumps(words).encode() if words else b"")
        self._channel.sendall(HEADER.pack(self._number, len(body)) + body)
