"""The Python beside compiled bots' machine code."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from arena.compiling.kernel import Record
from arena.games.actions import Action
from arena.games.ruleset import Ruleset
from arena.hosts.compiled.arithmetic import take_limit_met
from arena.hosts.compiled.compile_errors import refusal_for_limit
from arena.hosts.python import BOT_ERRORS, Host
from arena.players.bot import Bot
from arena.players.methods import ACT, METHODS
from arena.players.spec import BotSpec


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

    def _method_of(self, seat: int, method: int) -> Callable[[Any], object]:
        function, spec = super()._method_of(seat, method), self.spec_at(seat)
        if not spec.compiled_methods:
            return function
        bot, state = self.bots[seat], self._state(seat)

        def with_memory(view: Any) -> object:
            spec.recall(bot, state)
            try:
                return function(view)
            finally:
                spec.remember(bot, state)

        return with_memory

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
