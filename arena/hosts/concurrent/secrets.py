"""Keeps the environment's keys out of what is stored, though a server may quote one in an error."""

import os
import re

_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST = 8


def secrets() -> dict[str, str]:
    return {
        name: value for name, value in os.environ.items() if len(value) >= _SHORTEST and _NAME.search(name)
    }


def without_secrets(text: str, known: dict[str, str]) -> str:
    for name, value in known.items():
        text = text.replace(value, f"${name}")
    return text.encode(errors="backslashreplace").decode()
