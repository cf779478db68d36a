"""Hosts plain Python bots, and the Python hooks of compiled ones, for one job."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter_ns
from typing import Any

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array, Record
from arena.dealer.jobs import Job, Setup
from arena.dealer.layout import ACT, BEGIN, METHODS, STATE_HEAD
from arena.games.actions import FAILED, NOT_AN_ACTION, Action
from arena.games.game import AnyGame
from arena.games.table import MAX_SEATS
from arena.players.bot import Bot
from arena.players.kit import Kit

BOT_ERRORS = (Exception, SystemExit)


@contextmanager
def seeded_globals(setup: Setup, job: Job) -> Iterator[None]:
    """Seeds `random` and `numpy.random` for bots that use them, and leaves the caller's as they were."""
    before = random.getstate(), np.random.get_state()
    seed = derive(setup.seed, job.stage, "globals", job.first_sitting)
    random.seed(seed)
    np.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])


class PythonSeats:
    """Seats are numbered across the job's sittings, as in the driver's requests."""

    def __init__(self, setup: Setup, game: AnyGame, job: Job, states: Array) -> None:
        self._setup, self._job, self._states = setup, job, states
        self._shown = game.view_type, game.opening_type, game.result_type
        self._bots: dict[int, Bot] = {}
        self._acts = _OnDemand(lambda seat: self._bot(seat).act)
        self.failures: dict[int, object] = {}
        """Each seat's latest exception, or answer that was no action."""
        self.timings: list[tuple[int, int]] = []

    def serve(
        self, requests: list[list[int]], views: bytes, other: Callable[[int, int, bytes], int]
    ) -> list[int]:
        """Answers a batch. This loop is most of the cost of a Python bot, so it calls nothing it needn't."""
        acts, view_type, new = self._acts, self._shown[ACT], object.__new__
        answers = []
        for kind, seat, start, end in requests:
            if kind:
                answers.append(other(kind, seat, views[start:end]))
                continue
            view = new(view_type)
            view._data = views[start:end]
            try:
                answer = acts[seat](view)
            except BOT_ERRORS as error:
                answers.append(self._failed(seat, error))
                continue
            if type(answer) is Action and type(code := answer[0]) is int:
                answers.append(code)
            else:
                self.failures[seat] = answer
                answers.append(NOT_AN_ACTION)
        return answers

    def serve_timed(
        self, requests: list[list[int]], views: bytes, other: Callable[[int, int, bytes], int]
    ) -> list[int]:
        answers = []
        for request in requests:
            started = perf_counter_ns()
            answers += self.serve([request], views, other)
            if request[0] == ACT:
                self.timings.append((request[1], perf_counter_ns() - started))
        return answers

    def call_hook(self, method: int, seat: int, view: bytes) -> int:
        kit, bot = self._kit(seat), self._bot(seat)
        if kit.compiled_methods:
            kit.recall(bot, self._state(seat))
        try:
            self._call(kit, bot, method, view)
        except BOT_ERRORS as error:
            return self._failed(seat, error)
        finally:
            if kit.compiled_methods:
                kit.remember(bot, self._state(seat))
        return 0

    def failure(self, method: int, seat: int, view: bytes, draws_before: int) -> object:
        """What went wrong at a seat. Compiled code leaves no traceback, so it is run again as Python."""
        kit = self._kit(seat)
        if METHODS[method] not in kit.compiled_methods:
            return self.failures.pop(seat, None)
        twin = self._new_bot(seat)
        kit.recall(twin, self._state(seat))
        twin._draws = draws_before
        try:
            return self._call(kit, twin, method, view)
        except BOT_ERRORS as error:
            return error

    def _call(self, kit: Kit, bot: Bot, method: int, view: bytes) -> object:
        if method == BEGIN and kit.has_init:
            kit.bot.__init__(bot)
        function = getattr(bot, METHODS[method], None)
        return function(self._shown[method]._over(view)) if function else None

    def _failed(self, seat: int, error: BaseException) -> int:
        self.failures[seat] = error
        return FAILED

    def player_at(self, seat: int) -> int:
        return int(self._job.lineups[divmod(seat, MAX_SEATS)])

    def _kit(self, seat: int) -> Kit:
        return self._setup.kits[self._job.players[self.player_at(seat)].kit]

    def _state(self, seat: int) -> Record:
        return self._kit(seat).record_in(self._states[divmod(seat, MAX_SEATS)])

    def _bot(self, seat: int) -> Bot:
        if seat not in self._bots:
            self._bots[seat] = self._new_bot(seat)
        return self._bots[seat]

    def _new_bot(self, seat: int) -> Bot:
        state = self._states[divmod(seat, MAX_SEATS)]
        stream = int.from_bytes(state[: STATE_HEAD["stream"].itemsize].tobytes(), "little", signed=True)
        return self._kit(seat).instance(self._job.players[self.player_at(seat)].genes, stream)


class _OnDemand(dict[int, Any]):
    def __init__(self, make: Callable[[int], Any]) -> None:
        self._make = make

    def __missing__(self, key: int) -> Any:
        return self.setdefault(key, self._make(key))
