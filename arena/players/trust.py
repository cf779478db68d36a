"""Decides whether the code that a genome carries may run outside the sandbox.

Code that wasn't bred here is unpacked under a folder named UNTRUSTED, and every copy of it keeps that name in
its path. So a run that holds it, and a champion that is bred from it, are known for what they are.
"""

import hashlib
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from platformdirs import user_data_path

from arena.errors import ArenaError

UNTRUSTED = "untrusted-code"
ADVICE = "If you trust its author, give --trust, or trust=True in Python."

_is_trusting = False
"""For the whole process, since a bot's threads may load another bot."""

log = logging.getLogger(__name__)


class Untrusted(ArenaError):
    """The bot could play in the sandbox, or with --trust."""


@contextmanager
def trusting(trust: bool) -> Iterator[None]:
    """Within a block that trusts, so does every other."""
    before = _is_trusting
    set_trusting(before or trust)
    try:
        yield
    finally:
        set_trusting(before)


def set_trusting(trust: bool) -> None:
    global _is_trusting
    _is_trusting = trust


def is_trusting() -> bool:
    return _is_trusting


def is_untrusted(path: Path) -> bool:
    return UNTRUSTED in (part.casefold() for part in path.parts)


def require_trust(file: Path | None) -> None:
    """Before a bot's file is imported anywhere but in confinement."""
    if file is None or _is_trusting:
        return
    has_untrusted_target = (file.parent / "bots" / UNTRUSTED).is_dir() and file.name == "bot.py"  # a reply
    if is_untrusted(file) or has_untrusted_target:
        raise Untrusted(
            f"{file.name} is code that a champion file carried, and it isn't known to have been bred on this "
            f"machine. Outside the sandbox it could do anything that you can. {ADVICE} "
            "A new tournament or comparison plays it in the sandbox."
        )


def record_as_bred(place: str, contents: Mapping[str, bytes]) -> None:
    """`place` is the bot's file or folder among the files."""
    if any(is_untrusted(Path(name)) for name in contents):
        return
    record = _record_of(place, contents)
    try:
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()
    except OSError as error:
        log.warning(
            "Can't write to %s (%s), so this run's champion will need the sandbox or --trust.",
            record.parent,
            error.strerror,
        )


def was_bred_here(place: str, contents: Mapping[str, bytes]) -> bool:
    return _record_of(place, contents).exists()


def _record_of(place: str, contents: Mapping[str, bytes]) -> Path:
    """It is outside the cache, which may be deleted or shared."""
    hashes = sorted((name, hashlib.sha256(content).hexdigest()) for name, content in contents.items())
    name = hashlib.sha256(repr((str(PurePosixPath(place)), hashes)).encode()).hexdigest()
    return user_data_path("card-arena", appauthor=False) / "bred" / name
