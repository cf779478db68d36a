"""What runs in a bot's process: it is confined, loads the bot, and answers until the dealer goes."""

import array
import json
import logging
import os
import pickle
import random
import socket
import sys
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from arena.compiling.kernel import stop_caching
from arena.errors import ArenaError
from arena.games.game import AnyGame
from arena.players.declarations import Gene, Setting
from arena.players.finding import Found
from arena.players.host import Host, describe_failure
from arena.players.kit import Kit
from arena.players.loading import load_class
from arena.sandbox.confinement import confine
from arena.sandbox.description import describe
from arena.sandbox.messages import BATCH_HEADER, REPLY_HEADER, REQUEST_WORDS, Assignment, receive_exactly
from arena.sandbox.settings import CONFINED, Sandbox

_DESCRIBED_FAILURES = 200


def host_a_bot(channel: socket.socket, game: AnyGame, readable: list[Path]) -> NoReturn:
    try:
        _, size = BATCH_HEADER.unpack(receive_exactly(channel, BATCH_HEADER.size))
        assignment, limits = pickle.loads(receive_exactly(channel, size))
        _settle_in(assignment, limits, readable)
        _Guest(channel, game).serve(assignment)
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
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s", force=True)
    random.seed(assignment.globals_seed)
    np.random.seed(assignment.globals_seed % 2**32)
    if limits.isolation == CONFINED:
        own = source.folder or source.file
        confine([own] if own else [], readable, limits)


class _Guest:
    def __init__(self, channel: socket.socket, game: AnyGame) -> None:
        self._channel, self._game = channel, game
        self._replies = self._failures = 0

    def serve(self, assignment: Assignment) -> None:
        try:
            found = Found(load_class(assignment.source), assignment.name).given(
                assignment.genes, assignment.settings
            )
            self._reply([], {"description": describe(found.bot)})
        except (ArenaError, ValueError) as error:
            self._reply([], {"memory" if isinstance(error.__cause__, MemoryError) else "error": str(error)})
            return
        kit, genes = Kit(found.bot, found.all_of(Setting), found.name), found.all_of(Gene)
        host = Host(self._game, lambda seat: kit.instance(genes, assignment.streams[seat]))
        while True:
            count, size = BATCH_HEADER.unpack(receive_exactly(self._channel, BATCH_HEADER.size))
            body = receive_exactly(self._channel, size)
            requests = (
                memoryview(body)[: 8 * REQUEST_WORDS * count].cast("q", (count, REQUEST_WORDS)).tolist()
            )
            answers = host.serve(requests, body, host.call_hook)  # type: ignore[arg-type]
            self._reply(answers, self._words_on(host, requests, answers) if host.failures else None)

    def _words_on(self, host: Host, requests: Any, answers: list[int]) -> dict[str, Any]:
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

    def _reply(self, answers: list[int], words: dict[str, Any] | None) -> None:
        body = array.array("q", answers).tobytes() + (json.dumps(words).encode() if words else b"")
        self._channel.sendall(REPLY_HEADER.pack(self._replies, len(body)) + body)
        self._replies += 1
