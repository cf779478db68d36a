"""Holds plain Python bots, one a seat, and answers the dealer's requests for them."""

import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple

from arena.games.actions import FAILED, NOT_AN_ACTION, Action
from arena.games.game import AnyGame
from arena.players.bot import Bot
from arena.players.methods import ACT, BEGIN, METHODS
from arena.tracebacks import own_traceback

BOT_ERRORS = (Exception, SystemExit)
MAX_FAULT_TEXT = 4000

Serve = Callable[[int, int, bytes], int]
"""Takes a request's kind, its seat and its view, and gives the answer."""


class Failure(NamedTuple):
    """What went wrong, already in words."""

    problem: str
    traceback: str = ""


def describe_failure(answer: int, failure: object) -> Failure:
    """`failure` is the exception, or the answer that was no action."""
    if isinstance(failure, Failure):
        return failure
    if answer == FAILED and isinstance(failure, BaseException):
        traceback = own_traceback(failure)[-MAX_FAULT_TEXT:]
        return Failure(f"raised {traceback.splitlines()[-1][:200]}", traceback)
    if answer == FAILED:
        return Failure("raised an exception in compiled code; remove @compiled to see where")
    if answer == NOT_AN_ACTION:
        return Failure(f"returned {reprlib.repr(failure)}, which is not an action")
    return Failure(f"returned {Action(answer)}, which isn't allowed here")


class Host:
    def __init__(self, game: AnyGame, new_bot: Callable[[int], Bot]) -> None:
        self._shown = game.view_type, game.opening_type, game.result_type
        self.bots = _OnDemand(new_bot)
        self._acts = _OnDemand(lambda seat: self.bots[seat].act)
        self.failures: dict[int, object] = {}
        """Each seat's latest exception, or answer that was no action."""

    def serve(self, requests: list[list[int]], views: bytes, other: Serve) -> list[int]:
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
            if type(answer) is Action and type(code := answer[0]) is int and 0 < code < 2**62:
                answers.append(code)
            else:
                self.failures[seat] = answer
                answers.append(NOT_AN_ACTION)
        return answers

    def call_hook(self, method: int, seat: int, view: bytes) -> int:
        try:
            self.call(self.bots[seat], method, view)
        except BOT_ERRORS as error:
            return self._failed(seat, error)
        return 0

    def call(self, bot: Bot, method: int, view: bytes) -> object:
        if method == BEGIN and type(bot).__init__ is not Bot.__init__:
            type(bot).__init__(bot)
        function = getattr(bot, METHODS[method], None)
        return function(self._shown[method]._over(view)) if function else None

    def dismiss(self) -> None:
        for bot in self.bots.values():
            bot._leave()

    def _failed(self, seat: int, error: BaseException) -> int:
        self.failures[seat] = error
        return FAILED


class _OnDemand(dict[int, Any]):
    def __init__(self, make: Callable[[int], Any]) -> None:
        self._make = make

    def __missing__(self, key: int) -> Any:
        return self.setdefault(key, self._make(key))
