"""Keeps bots quiet while they repeat what they have already played."""

import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from arena.user_files import BOT_PACKAGES


class _Nowhere(io.RawIOBase):
    """A confined process can't open even the null device for writing."""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return len(data)


@contextmanager
def bots_silenced() -> Iterator[None]:
    """Their `print`, their log lines and their `breakpoint()` do nothing."""
    logger = logging.getLogger(BOT_PACKAGES)
    level, hook = logger.level, sys.breakpointhook
    logger.setLevel(logging.CRITICAL + 1)
    sys.breakpointhook = lambda *arguments, **keywords: None
    try:
        with io.TextIOWrapper(io.BufferedWriter(_Nowhere()), "utf-8") as nowhere, redirect_stdout(nowhere):
            yield
    finally:
        logger.setLevel(level)
        sys.breakpointhook = hook
