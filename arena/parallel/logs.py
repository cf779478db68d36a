"""Gathers what Arena and its bots log, in every process, into a run's log file."""

import logging
import multiprocessing
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from logging.handlers import QueueHandler, QueueListener
from multiprocessing.context import BaseContext
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from multiprocessing_logging import MultiProcessingHandler

from arena.credentials import secrets, without_secrets
from arena.dealer.python_seats import present_caller
from arena.user_files import BOT_PACKAGES

_FORMAT = "%(asctime)s %(processName)s %(levelname)s %(arena_caller)s%(message)s"
_DRAIN_SECONDS, _CLOSING_SECONDS = 5.0, 0.02
_LOGGERS = ("arena", BOT_PACKAGES)


class _WithoutSecrets(logging.Formatter):
    """A bot may log a server's error."""

    @cached_property
    def _secrets(self) -> dict[str, str]:
        return secrets()

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record), self._secrets)


@contextmanager
def logging_to(file: Path) -> Iterator[None]:
    handler = logging.FileHandler(file, encoding="utf-8", errors="backslashreplace")
    handler.setFormatter(_WithoutSecrets(_FORMAT))
    handler.addFilter(_add_caller)
    root = logging.getLogger()
    # With a handler on the root, Python no longer shows warnings by itself.
    added = [handler] if root.handlers or logging.lastResort is None else [handler, logging.lastResort]
    levels = _log_information()
    for each in added:
        root.addHandler(each)
    try:
        yield
    finally:
        for each in added:
            root.removeHandler(each)
        handler.close()
        for name, level in levels.items():
            logging.getLogger(name).setLevel(level)


def _add_caller(record: logging.LogRecord) -> bool:
    """A worker's record comes with its own."""
    if not hasattr(record, "arena_caller"):
        caller = present_caller()
        record.arena_caller = f"[{caller}] " if caller else ""
    return True


def _log_information() -> dict[str, int]:
    """Lets INFO through from Arena and from bots' files, and returns their levels as they were."""
    levels = {name: logging.getLogger(name).level for name in _LOGGERS}
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level or logging.INFO)
    return levels


class _Relay(logging.Handler):
    """Treats a worker's record as if it had been logged in this process."""

    def emit(self, record: logging.LogRecord) -> None:
        relay(record)


def relay(record: logging.LogRecord) -> None:
    logging.getLogger(record.name).handle(record)


@contextmanager
def keeping_logs() -> Iterator[list[logging.LogRecord]]:
    """What this thread logs in the block, for a cluster's worker to send back. The list fills at the end."""
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    records: list[logging.LogRecord] = []
    handler, thread = QueueHandler(queue), threading.get_ident()
    handler.addFilter(lambda record: record.thread == thread)
    handler.addFilter(_add_caller)
    _log_information()
    logging.getLogger().addHandler(handler)
    try:
        yield records
    finally:
        logging.getLogger().removeHandler(handler)
        records += [_without_extras(queue.get()) for _ in range(queue.qsize())]


def _without_extras(record: logging.LogRecord) -> logging.LogRecord:
    """What a bot gives as `extra` may not pickle."""
    usual = [*vars(logging.makeLogRecord({})), "arena_caller"]
    return logging.makeLogRecord({key: getattr(record, key) for key in usual})


@contextmanager
def gathering_logs(context: BaseContext) -> Iterator[Any]:
    """Yields the queue that workers pass to send_logs_to."""
    # multiprocessing-logging makes its queue under the process's own start method, which a library
    # mustn't set; and it loses records where a queue can't tell its size.
    if (
        sys.platform == "linux"
        and multiprocessing.get_start_method(allow_none=True) == context.get_start_method()
    ):
        handler = MultiProcessingHandler("arena-workers", _Relay())
        # Its thread sees that it is closed only between waits for a record, each a fifth of a second.
        wait_for_record = handler.queue.get
        handler.queue.get = lambda timeout: wait_for_record(timeout=_CLOSING_SECONDS)
        try:
            yield handler.queue
        finally:
            handler.close()
        return
    queue = context.Queue()
    listener = QueueListener(queue, _Relay())
    listener.start()
    try:
        yield queue
    finally:
        # A killed worker may have left half a record, or kept the queue's lock, so the wait has an end.
        queue.cancel_join_thread()
        stopping = threading.Thread(target=listener.stop, daemon=True)
        stopping.start()
        stopping.join(_DRAIN_SECONDS)


def send_logs_to(queue: Any) -> None:
    handler = QueueHandler(queue)
    handler.addFilter(_add_caller)
    logging.getLogger().handlers[:] = [handler]
    _log_information()
