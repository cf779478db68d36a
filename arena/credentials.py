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
    r"(.*[-_. ])?(secrets?|credentials?|creds|passwords?|api[-_ ]?keys?)"
    r"|_?netrc|id_(rsa|dsa|ecdsa|ed25519)|(client[-_]secret|service[-_]account).*"
)
"""The word ends the name, since token_counts.json or secret_sauce.py is a part of the bot."""
_TOKEN_STEM = re.compile(r"(.*[-_. ])?token")
_DOUBTFUL_STEM = re.compile(r"(.*[-_. ])?(key|token)|keys|auth")
"""A poker bot has keys and tokens of its own, as in infoset_key.py."""
_NAMED_SECRET = re.compile(r"""(api[-_]?key|secret|passw)\w*["']?\s*[=:]\s*["'][^"'\s]""", re.IGNORECASE)
_QUOTED_WORD = re.compile(r"""["']([\w+/=.-]{20,})["']""")
_BARE_WORD = re.compile(r"(?:^|[=:])[ \t]*([\w+/=.-]{20,})\s*$", re.MULTILINE)
_NOT_RANDOM = re.compile(r"[2-9TJQKAcdhs]+|.*(2345|abcd|ABCD).*|\D+|[^A-Za-z]+|[a-z]+([_/:.-]([a-z]+|\d+))+")
"""Cards, an alphabet, a number, or words."""
_MOST_KEYS = 20
"""More random words than these are a table, of hashes perhaps."""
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


def is_credentials(file: Path) -> bool:
    """By its name, and where that leaves a doubt, by what it holds."""
    stem, suffix = file.stem.lower(), file.suffix.lower()
    if suffix not in _TEXT_SUFFIXES:
        return suffix in _KEY_SUFFIXES
    if _STEM.fullmatch(stem) or (_TOKEN_STEM.fullmatch(stem) and suffix != ".py"):
        return True
    return bool(_DOUBTFUL_STEM.fullmatch(stem)) and _reads_as_credentials(file)


def _reads_as_credentials(file: Path) -> bool:
    if not file.is_file() or file.stat().st_size > _MOST_BYTES_SEARCHED:
        return False
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    words = _QUOTED_WORD.findall(text)
    if file.suffix.lower() != ".py":
        words += _BARE_WORD.findall(text)
    random_words = [word for word in words if not _NOT_RANDOM.fullmatch(word)]
    return 0 < len(random_words) <= _MOST_KEYS or bool(_NAMED_SECRET.search(text))


def holds_a_key(file: Path) -> bool:
    """One of a well-known form, or a long one from the environment. A large file is taken for data."""
    if file.stat().st_size > _MOST_BYTES_SEARCHED:
        return False
    content = file.read_bytes()
    known = (os.fsencode(value) for value in secrets().values() if len(value) >= _PART)
    return any(key in content for key in known) or bool(_WELL_KNOWN_KEY.search(content))
