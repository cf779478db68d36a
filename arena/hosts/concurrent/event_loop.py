"""The one event loop on which bots' async methods run, in a thread of its own.

A notebook's thread already has a loop, and a bot's client stays tied to the loop that it first used.
"""

import asyncio
import contextvars
import os
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

Answer = TypeVar("Answer")
_PASSED_ON = (Exception, SystemExit)


@cache
def _loop_of(process: int) -> asyncio.AbstractEventLoop:
    """A forked process needs its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=_run, args=[loop], name="arena-bots", daemon=True).start()
    return loop


def _run(loop: asyncio.AbstractEventLoop) -> None:
    while True:
        with suppress(SystemExit, KeyboardInterrupt):  # from a task that a bot made, which keeps the error
            loop.run_forever()


def start(coroutine: Coroutine[Any, Any, Answer]) -> Future[Answer]:
    return asyncio.run_coroutine_threadsafe(coroutine, _loop_of(os.getpid()))


def finish(coroutine: Coroutine[Any, Any, Answer]) -> Answer:
    """Waits for it, for callers that ask one thing at a time."""

    async def catching() -> tuple[Any, BaseException | None]:
        try:
            return await coroutine, None
        except _PASSED_ON as error:  # SystemExit would stop the loop
            return None, error

    return _answer_from(*start(catching()).result())


async def in_a_thread(function: Callable[[], Answer]) -> Answer:
    """Unlike a pool's, this thread doesn't keep Python from exiting if it never returns."""
    future: Future[tuple[Any, BaseException | None]] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result((function(), None))
        except _PASSED_ON as error:
            future.set_result((None, error))

    threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True).start()
    return _answer_from(*await asyncio.wrap_future(future))


def _answer_from(answer: Answer, error: BaseException | None) -> Answer:
    if error:
        raise error
    return answer
