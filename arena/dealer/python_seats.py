"""Hosts plain Python bots, and the Python hooks of compiled ones, for one job."""

import inspect
import traceback
from array import array
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from functools import partial
from time import perf_counter_ns
from typing import Any

from arena.cards.streams import derive
from arena.compiling.kernel import Array, Record
from arena.compiling.stored_code import StoredCode
from arena.dealer.jobs import Job, Setup
from arena.dealer.sharing_bots import SharingBots
from arena.dealer.stuck_bots.endless_loops import looping_line
from arena.games.table import MAX_SEATS
from arena.hosts.call_loop import IN_THE_LOOP
from arena.hosts.compiled.hosts import MixedHost
from arena.hosts.global_generators import globals_seeded
from arena.hosts.python import Host, Serve, Views
from arena.hosts.requests import REQUEST_KIND, REQUEST_SEAT
from arena.hosts.sandbox.stack import Line
from arena.players.bot import Bot
from arena.players.methods import ACT, BEGIN, METHODS
from arena.players.spec import STATE_HEAD, BotSpec

_MAX_TIMINGS = 10_000
called_for: ContextVar[str] = ContextVar("called for", default="")
"""The bot and the hand, within a slow bot's call."""
_SERVING = Host.serve.__code__, Host.call_hook.__code__


def seeded_globals(setup: Setup, job: Job) -> AbstractContextManager[None]:
    return globals_seeded(derive(setup.seed, job.stage, "globals", job.first_sitting))


def present_caller() -> str | None:
    """The bot and the hand that this thread is serving. Reading them from its stack costs play nothing."""
    if caller := called_for.get():
        return caller
    for frame, _ in traceback.walk_stack(inspect.currentframe()):
        if frame.f_code in _SERVING and isinstance(host := frame.f_locals["self"], PythonSeats):
            own = frame.f_locals
            if "method" in own:
                return host.caller(own["method"], own["seat"], own["view"])
            request = host.request_served_by(frame)
            if request and request[0] in IN_THE_LOOP:
                return host.caller(*request)
    return None


class PythonSeats(MixedHost):
    """Seats are numbered across the job's sittings, as in the driver's requests."""

    def __init__(self, setup: Setup, job: Job, states: Array, sharing: SharingBots | None = None) -> None:
        super().__init__(setup.ruleset, [spec.bot for spec in setup.specs if not spec.compiled_methods])
        self._setup, self._job, self._states = setup, job, states
        self.sharing = sharing or SharingBots()
        self.timings: list[tuple[int, int]] = []

    def has_own_copies(self, bot: type[Bot]) -> bool:
        return bot in self.sharing.states and bool(self.sharing.states[bot].copied)

    def own_copies(self, bot: Bot) -> AbstractContextManager[None]:
        """For a call of the bot: the variables that its sittings would share hold its own values."""
        state = self.sharing.states.get(type(bot))
        return state.own_copies(bot) if state else nullcontext()

    def call(self, bot: Bot, method: int, view: bytes) -> object:
        if not self.has_own_copies(type(bot)):
            return super().call(bot, method, view)
        with self.own_copies(bot):
            return super().call(bot, method, view)

    def _method_of(self, seat: int, method: int) -> Callable[[Any], object]:
        function, bot = super()._method_of(seat, method), self.bots[seat]

        def call_apart(view: Any) -> object:
            with self.own_copies(bot):
                return function(view)

        return call_apart if self.has_own_copies(type(bot)) else function

    def serve_timed(self, requests: Array, views: Views, other: Serve) -> "array[int]":
        """The same answers, with each bot's own time noted."""

        def timed(seat: int, act: Any, view: object) -> object:
            loads, started = StoredCode.loads, perf_counter_ns()
            try:
                return act(view)
            finally:
                if StoredCode.loads == loads:  # compiling for a bot isn't its own time
                    self.timings.append((seat, perf_counter_ns() - started))

        if len(self.timings) > _MAX_TIMINGS:
            del self.timings[::2]
        untimed = []
        for seat in set(requests[requests[:, REQUEST_KIND] == ACT, REQUEST_SEAT].tolist()):
            loop = self._ready_loop(seat, ACT)
            act = loop.method(seat, ACT)
            untimed.append((seat, act))
            loop.set_method(seat, ACT, partial(timed, seat, act))
        try:
            return self.serve(requests, views, other)
        finally:
            for seat, act in untimed:
                loop.set_method(seat, ACT, act)

    def looping_line(self, method: int, seat: int, view: bytes, draws_before: int) -> Line | None:
        """Where a compiled call that hasn't returned is stuck."""
        function = getattr(self.spec_at(seat).bot, METHODS[method])
        return looping_line(partial(self.failure, method, seat, view, draws_before), function)

    def caller(self, method: int, seat: int, view: bytes) -> str:
        """The bot and the hand of a call, for a log line."""
        job, (place, _) = self._job, divmod(seat, MAX_SEATS)
        name = job.names[self.player_at(seat)] if job.names else self.spec_at(seat).name
        hand = 0 if method == BEGIN else self._ruleset.view_over(view).hand
        number = job.number_of(place, hand)
        where = (
            f"hand {number}" if number else f"{job.stage}, sitting {job.first_sitting + place}, hand {hand}"
        )
        return f"{name}, {where}"

    def player_at(self, seat: int) -> int:
        return int(self._job.lineups[divmod(seat, MAX_SEATS)])

    def stream_at(self, seat: int) -> int:
        state = self._states[divmod(seat, MAX_SEATS)]
        return int.from_bytes(state[: STATE_HEAD["stream"].itemsize].tobytes(), "little", signed=True)

    def spec_at(self, seat: int) -> BotSpec:
        return self._setup.specs[self._job.players[self.player_at(seat)].spec]

    def _state(self, seat: int) -> Record:
        return self.spec_at(seat).record_in(self._states[divmod(seat, MAX_SEATS)])

    def _new_bot(self, seat: int) -> Bot:
        return self.spec_at(seat).instance(
            self._job.players[self.player_at(seat)].genes, self.stream_at(seat)
        )
