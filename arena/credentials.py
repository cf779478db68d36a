"""Keeps keys out of what is stored: those that an error quotes, and the files that hold them."""

import os
import re
from functools import lru_cache
from pathlib import Path

_NAME = re.compile("KEY|TOKEN|SECRET|PASSW|CREDENTIAL", re.IGNORECASE)
_SHORTEST, _PART = 8, 16
_KEY_SUFFIXES = (".env", ".pem", ".key", ".p12", ".pfx", ".ppk")
_TEXT_SUFFIXES = ("", ".txt", ".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".pickle", ".py")
_STEM = re.compile(
    r"(.*[-_. ])?(token|secrets?|credentials?|creds|passwords?|api[-_ ]?keys?|key)"
    r"|keys|auth|_?netrc|id_(rsa|dsa|ecdsa|ed25519)|(client[-_]secret|service[-_]account).*"
)
"""The word ends the name, since token_counts.json or secret_sauce.py is a part of the bot."""
_WELL_KNOWN_KEY = re.compile(
    rb"-----BEGIN [A-Z ]*PRIVATE KEY-----|\b(sk-(?=[\w-]{0,60}\d)[\w-]{20,}"
    rb"|(hf|gh[pousr]|gsk)_[A-Za-z0-9]{30,}|AKIA[A-Z0-9]{16}\b|AIza[\w-]{35}|arena_[0-9a-f]{32}\b)"
)
_MOST_BYTES_SEARCHED = 1_000_000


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


def is_named_as_credentials(file: Path) -> bool:
    suffix = file.suffix.lower()
    return suffix in _KEY_SUFFIXES or (suffix in _TEXT_SUFFIXES and bool(_STEM.fullmatch(file.stem.lower())))


def holds_a_key(file: Path) -> bool:
    """One of a well-known form, or a long one from the environment. A large file is taken for data."""
    if file.stat().st_size > _MOST_BYTES_SEARCHED:
        return False
    content = file.read_bytes()
    known = (os.fsencode(value) for value in secrets().values() if len(value) >= _PART)
    return any(key in content for key in known) or bool(_WELL_KNOWN_KEY.search(content))
