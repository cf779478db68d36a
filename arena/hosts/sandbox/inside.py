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
from arena.hosts.global_generators import seed_globals
from arena.hosts.python import Host, Views, describe_failure
from arena.hosts.sandbox.confinement import confine
from arena.hosts.sandbox.description import describe
from arena.hosts.sandbox.messages import HEADER, REQUEST_WORDS, Assignment, receive_exactly
from arena.hosts.sandbox.probe import answer_probes
from arena.hosts.sandbox.settings import CONFINED, Sandbox
from arena.hosts.sandbox.tray import open_tray
from arena.players.declarations import Gene, Setting
from arena.players.finding import Found
from arena.players.kit import Kit
from arena.players.loading import load_class

_DESCRIBED_FAILURES = 200


def host_a_bot(channel: socket.socket, game: AnyGame, readable: list[Path]) -> NoReturn:
    try:
        _, size = HEADER.unpack(receive_exactly(channel, HEADER.size))
        assignment, limits = pickle.loads(receive_exactly(channel, size))
        tray = open_tray(assignment.tray) if assignment.tray else b""
        _settle_in(assignment, limits, readable)
        _Guest(channel, game).serve(assignment, tray)
    except (EOFError, ConnectionError):
        pass
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        os._exit(1)
    os._exit(0)


def _settle_in(assignment: Assignment, limits: Sandbox, readable: list[Path]) -> None:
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


class _Guest:
    def __init__(self, channel: socket.socket, game: AnyGame) -> None:
        self._channel, self._game = channel, game
        self._replies = self._failures = 0

    def serve(self, assignment: Assignment, tray: Views) -> None:
        try:
            found = Found(load_class(assignment.source), assignment.name).given(
                assignment.genes, assignment.settings
            )
            self._reply(array("q"), {"description": describe(found.bot)})
        except (ArenaError, ValueError) as error:
            self._reply(
                array("q"), {"memory" if isinstance(error.__cause__, MemoryError) else "error": str(error)}
            )
            return
        kit, genes = Kit(found.bot, found.all_of(Setting), found.name), found.all_of(Gene)
        host = Host(self._game, lambda seat: kit.instance(genes, assignment.streams[seat]))
        rows = np.ndarray((len(assignment.streams), REQUEST_WORDS), np.int64, tray)
        while True:
            count, _ = HEADER.unpack(receive_exactly(self._channel, HEADER.size))
            answers = host.serve(requests := rows[:count], tray, host.call_hook)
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
