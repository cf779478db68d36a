"""Holds plain Python bots, one a seat, and answers the dealer's requests for them."""

import inspect
from array import array
from collections.abc import Callable, Iterable
from mmap import mmap
from types import CoroutineType, FrameType
from typing import Any, NamedTuple

from arena.compiling.kernel import Array
from arena.games.actions import FAILED, NOT_AN_ACTION, Action
from arena.games.ruleset import Ruleset
from arena.hosts.call_loop import IN_THE_LOOP, CallLoop
from arena.hosts.concurrent.event_loop import finish
from arena.hosts.requests import REQUEST_SEAT
from arena.on_demand import OnDemand
from arena.players.bot import Bot
from arena.players.methods import ACT, BEGIN, METHODS
from arena.tracebacks import error_line, own_traceback, short_repr

BOT_ERRORS = (Exception, SystemExit)
MAX_FAULT_TEXT = 4000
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

    ends_a_batch: tuple[type[BaseException], ...] = ()
    """Errors after which no further request should be served."""

    def __init__(
        self, ruleset: Ruleset, new_bot: Callable[[int], Bot], kinds: Iterable[type[Bot]] = ()
    ) -> None:
        """`kinds` are the classes that `serve` will call, since what they read is remembered."""
        self._ruleset, game = ruleset, ruleset.game
        self._kinds = frozenset(kinds)
        self._views = ruleset.view_over, game.opening_type._over, game.result_type._over
        self.bots = OnDemand(new_bot)
        self._loop: CallLoop | None = None
        """It is made when a plain bot is first asked, since it has to be compiled."""
        self._answers = array("q")
        self.failures: dict[int, object] = {}
        """Each seat's latest exception, or answer that was no action."""

    def serve(self, requests: Array, views: Views, other: Serve) -> "array[int]":
        """Answers a batch. Decisions and results go through the compiled loop, and the rest to `other`."""
        row, count = 0, len(requests)
        if count > len(self._answers):
            self._answers = array("q", bytes(8 * count))
        loop, answers = self._loop, self._answers
        while row < count:
            if loop:
                loop.learn()
                try:
                    row = loop.run(views, answers, row, count)
                except self.ends_a_batch:
                    raise
                except BOT_ERRORS as error:
                    row = max(row, loop.take_failed_row())
                    answers[row] = self._failed(int(requests[row, REQUEST_SEAT]), error)
                    row += 1
                    continue
                if loop.strays:
                    self.failures[int(requests[row - 1, REQUEST_SEAT])] = loop.strays.pop()
                if row == count:
                    break
            kind, seat, start, end = requests[row].tolist()
            if kind in IN_THE_LOOP:
                loop = self._ready_loop(seat, kind)
            else:
                answers[row] = other(kind, seat, views[start:end])
                row += 1
        return answers[:count]

    def request_served_by(self, frame: FrameType) -> tuple[int, int, bytes] | None:
        """Its kind, its seat and its view, from a frame of `serve`. So saying it costs play nothing."""
        own = frame.f_locals
        if "row" not in own:
            return None
        row = max(self._loop.row, own["row"]) if self._loop else own["row"]
        if row >= len(own["requests"]):
            return None
        kind, seat, start, end = own["requests"][row].tolist()
        return kind, seat, own["views"][start:end]

    def _ready_loop(self, seat: int, method: int) -> CallLoop:
        """The loop, which now knows what to call for this."""
        self._loop = loop = self._loop or CallLoop(self._ruleset, self._kinds)
        if not loop.method(seat, method):
            try:
                loop.set_method(seat, method, self._method_of(seat, method))
            except BOT_ERRORS:
                # It is tried again at each call, where the failure is a fault.
                loop.set_method(seat, method, lambda view: self._method_of(seat, method)(view))
        return loop

    def ask(self, seat: int, view: bytes) -> int:
        """One decision, outside any batch."""
        try:
            return self.checked(seat, self.call(self.bots[seat], ACT, view))
        except BOT_ERRORS as error:
            return self._failed(seat, error)

    def replace_bot(self, seat: int) -> None:
        """For a seat's next sitting."""
        if self._loop:
            for method in IN_THE_LOOP:
                self._loop.set_method(seat, method, None)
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

    def _method_of(self, seat: int, method: int) -> Callable[[Any], object]:
        """What `serve` calls with each view, for as long as this bot has the seat."""
        bot = self.bots[seat]
        if method == ACT:
            act = bot.act
            if not callable(act):  # to the loop, None would mean that it has yet to be looked up
                return lambda view: act(view)
            return (lambda view: finish(act(view))) if inspect.iscoroutinefunction(act) else act

        def call_hook(view: Any) -> object:
            hook = getattr(bot, METHODS[method], None)
            answer = hook(view) if hook else None
            return finish(answer) if type(answer) is CoroutineType else answer

        return call_hook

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
