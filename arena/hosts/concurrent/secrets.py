"""Keeps the environment's keys out of what is stored, though a server may quote one in an error."""

import os
import re
from functools import lru_cache

_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST, _PART = 8, 16


def secrets() -> dict[str, str]:
    """A path to a key is no secret, and would match parts of every traceback."""
    return {
        name: value
        for name, value in os.environ.items()
        if len(value) >= _SHORTEST and _NAME.search(name) and not os.path.exists(value)  # noqa: PTH110
    }


def without_secrets(text: str, known: dict[str, str]) -> str:
    for name, value in known.items():
        text = _any_part_of(value).sub(f"${name}", text.replace(value, f"${name}")) if text else text
    return text.encode(errors="backslashreplace").decode()


@lru_cache
def _any_part_of(value: str) -> re.Pattern[str]:
    """A long error is cut before it comes here, perhaps in the middle of a key."""
    starts = range(max(len(value) - _PART, 0) + 1)
    parts = "|".join(re.escape(value[start : start + _PART]) for start in starts)
    return re.compile(f"(?:{parts})[{re.escape(''.join(set(value)))}]*")
