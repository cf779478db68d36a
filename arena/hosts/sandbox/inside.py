"""What runs in a bot's process: it is confined, loads the bot, and answers until the dealer goes."""

import json
import logging
import os
import pickle
import socket
import sys
from array import array
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from arena.compiling.kernel import stop_caching
from arena.errors import ArenaError
from arena.games.game import AnyGame
from arena.games.ruleset import Ruleset, find_ruleset
from arena.hosts.global_generators import seed_globals
from arena.hosts.python import Host, Views, describe_failure
from arena.hosts.sandbox.confinement import confine
from arena.hosts.sandbox.description import describe
from arena.hosts.sandbox.messages import HEADER, REQUEST_WORDS, Assignment, receive_exactly
from arena.hosts.sandbox.probe import answer_probes
from arena.hosts.sandbox.request_buffer import open_buffer
from arena.hosts.sandbox.settings import CONFINED, Sandbox
from arena.players.declarations import Gene, Setting
from arena.players.finding import ResolvedBot
from arena.players.loading import load_class
from arena.players.spec import BotSpec

_DESCRIBED_FAILURES = 200


def host_a_bot(channel: socket.socket, game: AnyGame, readable: list[Path]) -> NoReturn:
    try:
        _, size = HEADER.unpack(receive_exactly(channel, HEADER.size))
        assignment, limits, rules = pickle.loads(receive_exactly(channel, size))
        buffer = open_buffer(assignment.buffer) if assignment.buffer else b""
        ruleset = find_ruleset(game, None, json.loads(rules))
        _prepare(assignment, limits, readable)
        _BotServer(channel, ruleset).serve(assignment, buffer)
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


class _BotServer:
    """Loads the bot, describes it, and answers each batch."""

    def __init__(self, channel: socket.socket, ruleset: Ruleset) -> None:
        self._channel, self._ruleset = channel, ruleset
        self._replies = self._failures = 0

    def serve(self, assignment: Assignment, buffer: Views) -> None:
        try:
            found = ResolvedBot(load_class(assignment.source), assignment.name).given(
                assignment.genes, assignment.settings
            )
            self._reply(array("q"), {"description": describe(found.bot)})
        except (ArenaError, ValueError) as error:
            self._reply(
                array("q"), {"memory" if isinstance(error.__cause__, MemoryError) else "error": str(error)}
            )
            return
        spec, genes = BotSpec(found.bot, found.all_of(Setting), found.name), found.all_of(Gene)
        host = Host(self._ruleset, lambda seat: spec.instance(genes, assignment.streams[seat]))
        rows = np.ndarray((len(assignment.streams), REQUEST_WORDS), np.int64, buffer)
        while True:
            count, _ = HEADER.unpack(receive_exactly(self._channel, HEADER.size))
            answers = host.serve(requests := rows[:count], buffer, host.call_hook)
            self._reply(answers, self._words_on(host, requests.tolist(), answers) if host.failures else None)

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
        return {"failures": {seat: describe_failure(answer, failures[seat]) for seat, answer in described}}

    def _reply(self, answers: "array[int]", words: dict[str, Any] | None) -> None:
        body = answers.tobytes() + (json.dumps(words).encode() if words else b"")
        self._channel.sendall(HEADER.pack(self._replies, len(body)) + body)
        self._replies += 1
