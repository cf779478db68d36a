"""Keeps bots quiet while they repeat what they have already played."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from arena.user_files import BOT_PACKAGES


@contextmanager
def bots_silenced() -> Iterator[None]:
    """Their `print`, their log lines and their `breakpoint()` do nothing."""
    logger = logging.getLogger(BOT_PACKAGES)
    level, hook = logger.level, sys.breakpointhook
    logger.setLevel(logging.CRITICAL + 1)
    sys.breakpointhook = lambda *arguments, **keywords: None
    try:
        with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            yield
    finally:
        logger.setLevel(level)
        sys.breakpointhook = hook
