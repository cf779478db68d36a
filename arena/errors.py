"""The error for a user's mistake, and help in wording it."""

from collections.abc import Iterable
from difflib import get_close_matches


class ArenaError(Exception):
    """A mistake in what the user gave. Its message names the cause, so it needs no traceback."""


class StoppedAtFault(ArenaError):
    """Under `on_fault: stop`."""


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    choices = sorted(known)
    if nearest := get_close_matches(str(word).lower(), choices, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(choices)}." if choices else "There are none."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('ch') else 's'}"
