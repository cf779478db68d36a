"""What runs in a bot's process: it is confined, loads the bot, and answers until the dealer goes."""

import base64
import inspect
import json
import logging
import os
import pickle
import socket
import sys
import zlib
from array import array
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from arena.compiling.kernel import stop_caching
from arena.errors import ArenaError
from arena.games.game import AnyGame
from arena.games.ruleset import Ruleset, find_ruleset
from arena.hosts.compiled.compiler import compile_bot
from arena.hosts.compiled.constants import refuse_changing_constants
from arena.hosts.compiled.hosts import CompiledHost
from arena.hosts.compiled.portable import PortableCode
from arena.hosts.global_generators import seed_globals
from arena.hosts.python import BOT_ERRORS, Failure, Host, Views, describe_failure
from arena.hosts.requests import REQUEST_WORDS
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
from arena.hosts.sandbox.probe import answer_probes
from arena.hosts.sandbox.request_buffer import open_buffer
from arena.hosts.sandbox.settings import CONFINED, Sandbox
from arena.players.declarations import Gene, Setting
from arena.players.finding import ResolvedBot
from arena.players.loading import Source, load_class
from arena.players.spec import BotSpec, Genes
from arena.user_files import LONE_FILE_ADVICE

_DESCRIBED_FAILURES = 200
_CAUSES_FOLLOWED = 5
_ROOM_FOR_KEYS = 100

log = logging.getLogger(__name__)


def host_a_bot(channel: socket.socket, game: AnyGame, readable: list[Path]) -> NoReturn:
    try:
        _, size = HEADER.unpack(receive_exactly(channel, HEADER.size))
        assignment, limits, rules = pickle.loads(receive_exactly(channel, size))
        buffer = open_buffer(assignment.buffer) if assignment.buffer else b""
        ruleset = find_ruleset(game, None, json.loads(rules))
        _prepare(assignment, limits, readable)
        _BotServer(channel, ruleset, assignment.source).serve(assignment, buffer)
    except (EOFError, ConnectionError):
        pass
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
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


class _BotServer:
    """Loads the bot, describes it, and answers each batch."""

    def __init__(self, channel: socket.socket, ruleset: Ruleset, source: Source) -> None:
        self._channel, self._ruleset, self._source = channel, ruleset, source
        self._replies = self._failures = 0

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
        host = self._host_for(spec, genes, assignment, buffer)
        is_stale = bool(assignment.machine_code.code) and not isinstance(host, CompiledHost)
        self._reply(array("q"), {"description": description, "stale": is_stale})
        if assignment.compiles:
            receive_exactly(self._channel, HEADER.size)
            self._reply(array("q"), self._compile(spec)._asdict())
        rows = np.ndarray((len(assignment.streams), REQUEST_WORDS), np.int64, buffer)
        while True:
            count, _ = HEADER.unpack(receive_exactly(self._channel, HEADER.size))
            answers = host.serve(requests := rows[:count], buffer, host.call_hook)
            self._reply(answers, self._words_on(host, requests.tolist(), answers) if host.failures else None)

    def _compile(self, spec: BotSpec) -> MachineCode:
        try:
            compile_bot(spec, self._ruleset.game, portable := PortableCode())
            refuse_changing_constants(spec)
        except ArenaError as error:
            return MachineCode(problem=without_folder(str(error), self._source))
        code = base64.b64encode(zlib.compress(bytes(portable))).decode()
        if len(code) > MAX_REPLY_WORDS - _ROOM_FOR_KEYS:
            return MachineCode(problem=f"Its machine code takes over {MAX_REPLY_WORDS // 10**6} MB.")
        return MachineCode(code)

    def _host_for(self, spec: BotSpec, genes: Genes, assignment: Assignment, buffer: Views) -> Host:
        if code := assignment.machine_code.code:
            try:
                portable = PortableCode(zlib.decompress(base64.b64decode(code)))
                addresses = compile_bot(spec, self._ruleset.game, portable)
                return CompiledHost(self._ruleset, spec, genes, assignment.streams, addresses, buffer)
            except BOT_ERRORS as error:
                log.warning(
                    "This process couldn't load the bot's machine code, and plays as Python. %s", error
                )
        return Host(self._ruleset, lambda seat: spec.instance(genes, assignment.streams[seat]), [spec.bot])

    def _words_on(self, host: Host, requests: Any, answers: "array[int]") -> dict[str, Any]:
        failures, host.failures = host.failures, {}
        for failure in failures.values():
            if isinstance(failure, MemoryError):
                return {"memory": str(failure)[:200]}
        failed = [
            (seat, answer)
            for (_, seat, *_), answer in zip(requests, answers, strict=True)
            if seat in failures
        ]
        described = failed[: max(_DESCRIBED_FAILURES - self._failures, 0)]
        self._failures += len(described)
        return {"failures": {seat: self._describe(answer, failures[seat]) for seat, answer in described}}

    def _describe(self, answer: int, failure: object) -> Failure:
        problem, traceback = describe_failure(answer, failure)
        return Failure(problem + self._advice_on(failure), traceback)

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
        self._channel.sendall(HEADER.pack(self._replies, len(body)) + body)
        self._replies += 1
