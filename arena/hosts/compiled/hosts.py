"""Hosts for compiled bots: the Python beside their machine code, and batches answered in machine code."""

import ctypes
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

import numba
import numpy as np

from arena.compiling.cache import compile_lock
from arena.compiling.kernel import Array, Record, c_function, kernel, layout
from arena.compiling.pointers import address_of, call_address, record_caster
from arena.errors import ArenaError
from arena.games.actions import FAILED, Action
from arena.games.ruleset import Ruleset
from arena.games.table import MAX_SEATS
from arena.hosts.compiled.arithmetic import take_limit_met
from arena.hosts.compiled.compile_errors import refusal_for_limit
from arena.hosts.python import BOT_ERRORS, Failure, Host, Serve, Views
from arena.hosts.requests import MAX_SITTINGS, REQUEST
from arena.players.bot import Bot
from arena.players.methods import ACT, METHODS
from arena.players.spec import STATE_HEAD, BotSpec, Genes

_BATCH = layout(
    ("buffer", "i8"),  # the address of the requests, and after them the views
    ("methods", "i8", len(METHODS)),  # 0 for one that is Python
    ("check_signals", "i8"),
    ("seat", "i8"),  # the one being served
    ("states", "i8", MAX_SITTINGS * MAX_SEATS),  # each seat's address
    ("draws_before", "i8", MAX_SITTINGS),
    ("answers", "i8", MAX_SITTINGS),
)
_REQUEST_SIZE = REQUEST.itemsize
_request_at, _state_at = record_caster(REQUEST), record_caster(STATE_HEAD)


class MixedHost(Host):
    """Also holds the Python twins of compiled bots, for their plain hooks and to explain their faults."""

    def __init__(self, ruleset: Ruleset, bots: Iterable[type[Bot]]) -> None:
        super().__init__(ruleset, self._new_bot, bots)

    def spec_at(self, seat: int) -> BotSpec:
        raise NotImplementedError

    def _state(self, seat: int) -> Record:
        raise NotImplementedError

    def _new_bot(self, seat: int) -> Bot:
        raise NotImplementedError

    def call_hook(self, method: int, seat: int, view: bytes) -> int:
        spec = self.spec_at(seat)
        if not spec.compiled_methods:
            return super().call_hook(method, seat, view)
        spec.recall(self.bots[seat], self._state(seat))
        answer = super().call_hook(method, seat, view)
        spec.remember(self.bots[seat], self._state(seat))
        return answer

    def failure(self, method: int, seat: int, view: bytes, draws_before: int) -> object:
        """What went wrong at a seat. Compiled code leaves no traceback, so it is run again as Python.

        A bot that has stopped where its Python would go on is refused.
        """
        spec = self.spec_at(seat)
        if METHODS[method] not in spec.compiled_methods:
            return self.failures.pop(seat, None)
        if limit := take_limit_met():
            raise refusal_for_limit(spec, limit)
        failure = self._call_again(method, seat, view, draws_before)
        if type(failure) is Action or (failure is None and method != ACT):
            with np.errstate(divide="raise", invalid="raise"):  # NumPy's numbers only warn of these
                failure = self._call_again(method, seat, view, draws_before)
        return failure

    def _call_again(self, method: int, seat: int, view: bytes, draws_before: int) -> object:
        spec, twin = self.spec_at(seat), self._new_bot(seat)
        spec.recall(twin, self._state(seat))
        twin._draws = draws_before
        try:
            return self.call(twin, method, view)
        except BOT_ERRORS as error:
            return error


class CompiledHost(MixedHost):
    """One compiled player, in a process that has no driver. `streams` are those of its seats."""

    def __init__(
        self,
        ruleset: Ruleset,
        spec: BotSpec,
        genes: Genes,
        streams: Mapping[int, int],
        addresses: Mapping[str, int],
        buffer: Any,
    ) -> None:
        super().__init__(ruleset, ())
        self._spec, self._genes, self._streams = spec, genes, streams
        first = np.zeros(spec.state_layout.itemsize, np.uint8)
        self._gene_arrays = spec.write_state(first, genes)
        self._states = np.tile(first, (len(streams), 1))
        self._states.view(spec.state_layout)["_stream"][:, 0] = list(streams.values())
        self._rows = {seat: row for row, seat in enumerate(streams)}
        self._batches = np.zeros(1, _BATCH)
        self._batch = batch = self._batches[0]
        batch["buffer"] = address_of(np.frombuffer(buffer, np.uint8))
        batch["methods"] = [addresses.get(name, 0) for name in METHODS]
        batch["check_signals"] = ctypes.cast(ctypes.pythonapi.PyErr_CheckSignals, ctypes.c_void_p).value
        batch["states"][list(streams)] = address_of(self._states) + np.arange(len(streams)) * len(first)
        self._answers, self._address = batch["answers"].data, address_of(self._batches)
        self._answer_batch = batch_answerer()

    @property
    def seat_being_served(self) -> int:
        return int(self._batch["seat"])

    def serve(self, requests: Array, views: Views, other: Serve) -> Any:
        count = len(requests)
        if self._answer_batch(self._address, count):
            for row in np.flatnonzero(self._batch["answers"][:count] < 0).tolist():
                kind, seat, start, end = requests[row].tolist()
                self._batch["seat"] = seat
                if self._batch["methods"][kind]:
                    draws_before = int(self._batch["draws_before"][row])
                    try:
                        self.failures[seat] = self.failure(kind, seat, views[start:end], draws_before)
                    except ArenaError as refusal:  # a sandboxed bot can't end the run
                        self.failures[seat] = Failure(f"stopped at {' '.join(str(refusal).split())}")
                else:
                    self._answers[row] = other(kind, seat, views[start:end])
        return self._answers[:count]

    def spec_at(self, seat: int) -> BotSpec:
        return self._spec

    def _state(self, seat: int) -> Record:
        return self._spec.record_in(self._states[self._rows[seat]])

    def _new_bot(self, seat: int) -> Bot:
        return self._spec.instance(self._genes, self._streams[seat])


@cache
def batch_answerer() -> Callable[[int, int], int]:
    with compile_lock():
        function = c_function(_answer_batch, numba.int64(numba.from_dtype(_BATCH), numba.int64))
    call: Any = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)(function.address)
    call.kept_alive = function
    return call


@kernel
def _answer_batch(batch: Record, count: int) -> int:
    """Returns how many requests are left for Python: the plain hooks, and the faults."""
    left = 0
    for row in range(count):
        request = _request_at(batch.buffer + row * _REQUEST_SIZE)
        method, state = batch.methods[request.kind], batch.states[request.seat]
        batch.seat, batch.draws_before[row] = request.seat, _state_at(state).draws
        answer = call_address(method, state, batch.buffer + request.view_start) if method else FAILED
        call_address(batch.check_signals, 0, 0)  # so that it can say how far it has come
        batch.answers[row] = answer
        left += answer < 0
    return left
