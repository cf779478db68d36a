"""Holds plain Python bots, one a seat, and answers the dealer's requests for them."""

import inspect
from array import array
from collections.abc import Callable, Iterable
from mmap import mmap
from operator import itemgetter
from types import CoroutineType
from typing import Any, NamedTuple

from arena.compiling.kernel import Array
from arena.games.actions import FAILED, NOT_AN_ACTION, Action
from arena.games.ruleset import Ruleset
from arena.hosts.concurrent.event_loop import finish
from arena.hosts.read_ahead import ReadAhead
from arena.hosts.requests import VIEW_START
from arena.players.bot import Bot
from arena.players.methods import ACT, BEGIN, METHODS
from arena.tracebacks import error_line, own_traceback, short_repr

BOT_ERRORS = (Exception, SystemExit)
MAX_FAULT_TEXT = 4000
_ONLY_ACTIONS, _CODE = {Action}, itemgetter(0)
_HINTS: dict[type, str] = {
    str: "; view.action_from(text) reads one",
    CoroutineType: "; is an `await` missing?",
}

Views = bytes | mmap
"""A batch's views end to end. A slice of either is bytes."""
Serve = Callable[[int, int, bytes], int]
"""Takes a request's kind, its seat and its view, and gives the answer."""


class Failure(NamedTuple):
    """What went wrong, already in words."""

    problem: str
    traceback: str = ""


def describe_failure(answer: int, failure: object) -> Failure:
    """`failure` is the exception, or the answer that was no action."""
    if type(failure) is Failure:
        return failure
    if answer == FAILED and isinstance(failure, BaseException):
        return Failure(f"raised {error_line(failure)}", own_traceback(failure)[-MAX_FAULT_TEXT:])
    if answer == FAILED:
        return Failure("raised an exception in compiled code; remove @compiled to see where")
    if answer == NOT_AN_ACTION:
        hint = _HINTS.get(type(failure), "")
        return Failure(f"returned {short_repr(failure)}, which is not an action{hint}")
    return Failure(f"returned {Action(answer)}, which isn't allowed here")


class Host:
    """Calls plain bots in play, wherever they run: in the dealer, in a sandbox or at a live table."""

    def __init__(
        self, ruleset: Ruleset, new_bot: Callable[[int], Bot], kinds: Iterable[type[Bot]] = ()
    ) -> None:
        """`kinds` are the classes that `serve` will call, so that it can have their fields ready."""
        self._read_ahead = ReadAhead(ruleset, kinds)
        self._ruleset, game = ruleset, ruleset.game
        self._views = ruleset.view_over, game.opening_type._over, game.result_type._over
        self.bots = _OnDemand(new_bot)
        self._acts: dict[int, Callable[[Any], object]] = {}
        self.failures: dict[int, object] = {}
        """Each seat's latest exception, or answer that was no action."""

    def serve(self, requests: Array, views: Views, other: Serve) -> "array[int]":
        """Answers a batch. This loop is most of the cost of a Python bot, so answers are checked together."""
        kinds, seats, starts, ends = requests.T.tolist()
        view_type, columns = self._read_ahead.read(views, requests[:, VIEW_START])
        acts, ruleset = self._acts, self._ruleset
        answers: list[Any] = []
        for kind, seat, start, end, first, second, third, fourth in zip(
            kinds, seats, starts, ends, *columns, strict=False
        ):
            if kind:
                answers.append(Action(other(kind, seat, views[start:end])))
                continue
            view = view_type()
            view._data = views[start:end]
            view._ruleset = ruleset
            view._first, view._second, view._third = first, second, third
            view._fourth = fourth
            try:
                if seat not in acts:
                    acts[seat] = self._act_of(seat)
                answers.append(acts[seat](view))
            except BOT_ERRORS as error:
                answers.append(Action(self._failed(seat, error)))
        if set(map(type, answers)) == _ONLY_ACTIONS:
            try:
                return array("q", list(map(_CODE, answers)))
            except (TypeError, OverflowError):
                pass
        return array("q", map(self.checked, seats, answers))

    def ask(self, seat: int, view: bytes) -> int:
        """One decision, outside any batch."""
        try:
            return self.checked(seat, self.call(self.bots[seat], ACT, view))
        except BOT_ERRORS as error:
            return self._failed(seat, error)

    def replace_bot(self, seat: int) -> None:
        """For a seat's next sitting."""
        self._acts.pop(seat, None)
        if seat in self.bots:
            self.bots.pop(seat)._leave()

    def checked(self, seat: int, answer: Any) -> int:
        if type(answer) is Action and type(answer.code) is int and abs(answer.code) < 2**63:
            return answer.code
        self.failures[seat] = answer
        return NOT_AN_ACTION

    def call_hook(self, method: int, seat: int, view: bytes) -> int:
        try:
            self.call(self.bots[seat], method, view)
        except BOT_ERRORS as error:
            return self._failed(seat, error)
        return 0

    def _act_of(self, seat: int) -> Callable[[Any], object]:
        act = self.bots[seat].act
        return (lambda view: finish(act(view))) if inspect.iscoroutinefunction(act) else act

    def call(self, bot: Bot, method: int, view: bytes) -> object:
        answer = self.start_call(bot, method, view)
        return finish(answer) if type(answer) is CoroutineType else answer

    def start_call(self, bot: Bot, method: int, view: bytes) -> object:
        """An async method gives a coroutine."""
        if method == BEGIN and type(bot).__init__ is not Bot.__init__:
            type(bot).__init__(bot)
        function = getattr(bot, METHODS[method], None)
        return function(self._views[method](view)) if function else None

    def dismiss(self) -> None:
        for bot in self.bots.values():
            bot._leave()

    def _failed(self, seat: int, error: BaseException) -> int:
        self.failures[seat] = error
        return FAILED


class _OnDemand(dict[int, Any]):
    """Makes each seat's bot when it is first needed."""

    def __init__(self, make: Callable[[int], Any]) -> None:
        self._make = make

    def __missing__(self, key: int) -> Any:
        return self.setdefault(key, self._make(key))
