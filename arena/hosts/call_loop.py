"""The compiled loop that makes each request's view, calls a plain bot with it, and checks the answer.

Batches can be small, and a simple bot takes less time than Python would to go round a loop for it.
"""

from array import array
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from arena.compiling import python_api as api
from arena.compiling.kernel import Record, inlined, kernel, layout
from arena.compiling.pointers import address_of, call_address, record_caster
from arena.games.actions import NOT_AN_ACTION, Action
from arena.games.ruleset import Ruleset
from arena.hosts.ready_views.lending import LOAN, compiled_copier, end_loan, lend, open_loan, own_bytes
from arena.hosts.ready_views.making import compiled_maker, maker_at
from arena.hosts.ready_views.view_maker import Lessons, ViewMaker, load_properties
from arena.hosts.requests import REQUEST
from arena.players.methods import ACT, HAND_OVER, METHODS

IN_THE_LOOP = ACT, HAND_OVER
_METHOD_COUNT, _REQUEST_SIZE = len(METHODS), REQUEST.itemsize
_LOOP = layout(
    ("buffer", "i8"),  # the address of the requests, and after them the views
    ("answers", "i8"),
    ("row", "i8"),  # the one being served
    ("loan", LOAN),
    ("makers", "i8", _METHOD_COUNT),
    # The rest are Python's objects.
    ("plain_views", "i8", _METHOD_COUNT),
    ("methods", "i8"),
    ("strays", "i8"),
    ("action_class", "i8"),
    ("none", "i8"),
)
_request_at, _answer_at = record_caster(REQUEST), record_caster(layout(("code", "i8")))

Method = Callable[[Any], object]


class CallLoop:
    """For one host. `kinds` are the classes of its bots, whose makers go on learning from job to job."""

    def __init__(self, ruleset: Ruleset, kinds: frozenset[type]) -> None:
        self._makers, self._lessons = _makers_for(ruleset, kinds)
        self._methods: list[Method | None] = []
        self.strays: list[object] = []
        """The loop stops after an answer that is no action, and puts it here."""
        self._buffer: object = None
        self._answers: object = None
        self._loops = np.zeros(1, _LOOP)
        self._loop = loop = self._loops[0]
        for kind, maker in self._makers.items():
            loop["makers"][kind], loop["plain_views"][kind] = maker.address, id(maker.plain_view)
        loop["methods"], loop["strays"] = id(self._methods), id(self.strays)
        loop["action_class"], loop["none"] = id(Action), id(None)
        self._copier = open_loan(self._loops["loan"])
        self._address, self._serve_rows = address_of(self._loops), _compiled_loop()

    @property
    def row(self) -> int:
        """The one being served, or that raised an exception. Otherwise it is 0."""
        return int(self._loop["row"])

    def take_failed_row(self) -> int:
        row, self._loop["row"] = self.row, 0
        return row

    def method(self, seat: int, kind: int) -> Method | None:
        place = seat * _METHOD_COUNT + kind
        return self._methods[place] if place < len(self._methods) else None

    def set_method(self, seat: int, kind: int, method: Method | None) -> None:
        place = seat * _METHOD_COUNT + kind
        self._methods += [None] * (place + 1 - len(self._methods))
        self._methods[place] = method

    def learn(self) -> None:
        while self._lessons:
            self._lessons.pop()()

    def run(self, buffer: Any, answers: "array[int]", row: int, count: int) -> int:
        """Serves the rows from this one, and returns the first for which it has no method.

        A bot's exception passes through it.
        """
        if buffer is not self._buffer or answers is not self._answers:
            self._buffer, self._answers = buffer, answers
            self._loop["buffer"] = address_of(np.frombuffer(buffer, np.uint8))
            self._loop["answers"] = answers.buffer_info()[0]
        return self._serve_rows(self._address, row, count)


@lru_cache(16)
def _makers_for(ruleset: Ruleset, kinds: frozenset[type]) -> tuple[dict[int, ViewMaker], Lessons]:
    game, lessons = ruleset.game, Lessons()
    decisions = ViewMaker(game.view_type, ruleset.view_over, lessons, _data=own_bytes, _ruleset=ruleset)
    results = ViewMaker(game.result_type, game.result_type._over, lessons, _data=own_bytes)
    return {ACT: decisions, HAND_OVER: results}, lessons


def load_call_loop(game: Any) -> None:
    """With all that it may come to need, for a process that will be unable to read the cache."""
    _compiled_loop()
    compiled_maker()
    compiled_copier()
    load_properties(game.view_type)
    load_properties(game.result_type)


@cache
def _compiled_loop() -> Callable[[int, int, int], int]:
    return api.for_python(_serve_rows, _LOOP, 2)


@kernel
def _serve_rows(loop: Record, first: int, count: int) -> int:
    for row in range(first, count):
        request = _request_at(loop.buffer + row * _REQUEST_SIZE)
        place = request.seat * _METHOD_COUNT + request.kind
        if request.kind >= _METHOD_COUNT or place >= api.PyList_Size(loop.methods):
            return row
        method = api.PyList_GetItem(loop.methods, place)
        if method == loop.none:
            return row
        loop.row = row
        answer = _ask(loop, method, request)
        if not answer:
            return row
        loop.row = 0
        code = _code_of(loop, answer) if request.kind == ACT else 0
        _answer_at(loop.answers + 8 * row).code = code
        if code == NOT_AN_ACTION:
            api.PyList_Append(loop.strays, answer)
        api.Py_DecRef(answer)
        if code == NOT_AN_ACTION:
            return row + 1
    return count


@inlined
def _ask(loop: Record, method: int, request: Record) -> int:
    """The bot's answer, or 0 if it raised an exception."""
    maker = maker_at(loop.makers[request.kind])
    address, size = loop.buffer + request.view_start, request.view_end - request.view_start
    view = call_address(maker.make, maker, address)
    if view:
        lend(loop.loan, view, address, size)
    elif not api.PyErr_Occurred():  # a property has failed, which matters only to a bot that reads it
        view = _plain_view(loop.plain_views[request.kind], address, size)
    if not view:
        return 0
    api.Py_IncRef(method)
    answer = api.PyObject_CallOneArg(method, view)
    api.Py_DecRef(method)
    if not end_loan(loop.loan):
        api.Py_DecRef(answer)
        answer = 0
    api.Py_DecRef(view)
    return answer


@inlined
def _plain_view(make: int, address: int, size: int) -> int:
    data = api.PyBytes_FromStringAndSize(address, size)
    view = api.PyObject_CallOneArg(make, data) if data else 0
    api.Py_DecRef(data)
    return view


@inlined
def _code_of(loop: Record, answer: int) -> int:
    kind = api.PyObject_Type(answer)
    api.Py_DecRef(kind)
    if kind != loop.action_class:
        return NOT_AN_ACTION
    number = api.PyTuple_GetItem(answer, 0)
    code = api.PyLong_AsLongLong(number) if number else -1
    if code == -1 and api.PyErr_Occurred():
        api.PyErr_Clear()
        return NOT_AN_ACTION
    return code
