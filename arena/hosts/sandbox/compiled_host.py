"""A compiled bot in its own process, which answers batch after batch without leaving machine code."""

import ctypes
import socket
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numba
import numpy as np

from arena.compiling.kernel import Array, Record, c_function, inlined, kernel, layout
from arena.compiling.pointers import address_of, call_address, record_caster
from arena.errors import ArenaError
from arena.games.actions import FAILED
from arena.games.ruleset import Ruleset
from arena.games.table import MAX_SEATS
from arena.hosts.compiled.hosts import MixedHost
from arena.hosts.python import Failure, Serve, Views
from arena.hosts.requests import MAX_BATCH, REQUEST
from arena.hosts.sandbox.messages import HEADER, NO_SEAT, receive_exactly
from arena.hosts.sandbox.socket_calls import POLL_ENTRY_SIZE, poll, poll_entry, recv, send
from arena.players.bot import Bot
from arena.players.methods import ACT, METHODS
from arena.players.spec import STATE_HEAD, BotSpec, Genes

_BATCH = layout(
    ("buffer", "i8"),  # the address of the requests, and after them the views
    ("methods", "i8", len(METHODS)),  # 0 for one that is Python
    ("prefetch", "i8"),  # the game's, or 0
    ("check_signals", "i8"),
    ("poll_entry", "u1", POLL_ENTRY_SIZE),
    ("seat", "i8"),  # the one being served
    ("states", "i8", MAX_BATCH * MAX_SEATS),  # each seat's address
    ("draws_before", "i8", MAX_BATCH),
    ("header", "i8", 2),  # of the dealer's message, and then of the reply, which the answers complete
    ("answers", "i8", MAX_BATCH),
)
_REQUEST_SIZE, _HEADER_SIZE = REQUEST.itemsize, HEADER.size
_NEEDS_PYTHON, _DEALER_HAS_GONE = -1, -2
_PREFETCHED_TOGETHER = 32
_NO_TIMEOUT = -1
_request_at, _state_at = record_caster(REQUEST), record_caster(STATE_HEAD)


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
        if prefetch := ruleset.game.compiled_prefetch:
            batch["prefetch"] = prefetch.address
        batch["check_signals"] = ctypes.cast(ctypes.pythonapi.PyErr_CheckSignals, ctypes.c_void_p).value
        batch["states"][list(streams)] = address_of(self._states) + np.arange(len(streams)) * len(first)
        self._answers, self._address = batch["answers"].data, address_of(self._batches)
        self._answer_batches = batch_answerer()

    @property
    def seat_being_served(self) -> int:
        return int(self._batch["seat"])

    def answer_batches(self, channel: socket.socket) -> tuple[int, int]:
        """Until one has a fault or a plain hook. Returns its header, and `serve` must then finish it."""
        header, received = self._batch["header"].data.cast("B"), 0
        self._batch["poll_entry"] = list(poll_entry(channel.fileno()))
        while received != _NEEDS_PYTHON:
            self._batch["seat"] = NO_SEAT
            header[received:] = receive_exactly(channel, HEADER.size - received)
            received = self._answer_batches(self._address, channel.fileno())
            if received == _DEALER_HAS_GONE:
                raise ConnectionError
        return HEADER.unpack(header)

    def serve(self, requests: Array, views: Views, other: Serve) -> Any:
        count = len(requests)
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
    function = c_function(_answer_batches, numba.int64(numba.from_dtype(_BATCH), numba.int64))
    call: Any = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)(function.address)
    call.kept_alive = function
    return call


@kernel
def _answer_batches(batch: Record, channel: int) -> int:
    """If a signal cuts short the wait for the next header, it returns how many of its bytes have come."""
    header, received = batch.header.ctypes.data, _HEADER_SIZE
    while received == _HEADER_SIZE:
        count = batch.header[1]
        if _answer_batch(batch, count):
            return _NEEDS_PYTHON
        batch.seat, batch.header[1] = NO_SEAT, 8 * count
        size = _HEADER_SIZE + 8 * count
        if send(channel, header, size, 0) != size:
            return _DEALER_HAS_GONE
        # Asleep in `recv`, it would also be woken for nothing when the dealer reads the reply.
        if poll(batch.poll_entry.ctypes.data, 1, _NO_TIMEOUT) <= 0:
            return 0
        received = recv(channel, header, _HEADER_SIZE, 0)
    return max(received, 0)


@inlined
def _answer_batch(batch: Record, count: int) -> int:
    """Returns how many requests are left for Python: the plain hooks, and the faults."""
    left = 0
    for row in range(count):
        if batch.prefetch and row % _PREFETCHED_TOGETHER == 0:
            _prefetch(batch, row, min(row + _PREFETCHED_TOGETHER, count))
        request = _request_at(batch.buffer + row * _REQUEST_SIZE)
        method, state = batch.methods[request.kind], batch.states[request.seat]
        batch.seat, batch.draws_before[row] = request.seat, _state_at(state).draws
        answer = call_address(method, state, batch.buffer + request.view_start) if method else FAILED
        call_address(batch.check_signals, 0, 0)  # so that it can say how far it has come
        batch.answers[row] = answer
        left += answer < 0
    return left


@inlined
def _prefetch(batch: Record, start: int, end: int) -> None:
    """So that the waits for memory overlap."""
    for row in range(start, end):
        request = _request_at(batch.buffer + row * _REQUEST_SIZE)
        if request.kind == ACT:
            call_address(batch.prefetch, batch.buffer + request.view_start, 0)
