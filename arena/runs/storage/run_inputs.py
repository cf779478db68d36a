"""Keeps track of a run's config and its copies of users' code, so that it never plays on with others."""

import hashlib
import json
import logging
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arena.config.document import Document, read_document
from arena.errors import ArenaError
from arena.players.left_out import is_private
from arena.runs.storage.database import open_database
from arena.runs.storage.differences import unequal_parts

CONFIG = "config.yaml"
_CHANGES_SHOWN = 10
_FREE_KEYS = ("on_fault",)
"""These decide no result."""
_COMMANDS = {"evolution": "evolve", "solution": "solve"}

log = logging.getLogger(__name__)


def record_inputs(folder: Path) -> None:
    """Only the first time. A run that is part of a larger one has none."""
    with open_database(folder) as database:
        if database.get("inputs") is None and (folder / CONFIG).exists():
            digests = {name: _digest(folder / name) for name in _copied_files(folder)}
            database.put(inputs={"config": _config(folder), "files": digests})


def stored_config(folder: Path) -> Document:
    """With the keys that an older run lacks, each set to how that run was played."""
    document = read_document(folder / CONFIG, "config")
    if isinstance(rules := document.data.get("tournament"), dict):
        rules.setdefault("aivat", False)
        if isinstance(limits := rules.get("sandbox"), dict):
            limits.setdefault("compile_seconds", 0)
    if isinstance(evolution := document.data.get("evolution"), dict):
        evolution.setdefault("evolve_all", True)
        evolution.setdefault("records_last", "evenings")
    return document


def changed_inputs(folder: Path) -> list[str]:
    """In words. Of a run that has no record of them, only the seed is known."""
    with open_database(folder) as database:
        inputs, seed = database.get("inputs"), database.get("seed")
    config = _config(folder)
    if inputs is None:
        log.warning("%s has no record of its bots and its config, so only its seed is checked.", folder)
        return list(_changed_keys(seed, config.get("seed"), "seed"))
    return [*_changed_files(folder, inputs["files"]), *_changed_keys(inputs["config"], config)]


def require_same_inputs(folder: Path, kind: str) -> None:
    if changes := changed_inputs(folder):
        more = [f"There are {len(changes) - _CHANGES_SHOWN:,} more."] * (len(changes) > _CHANGES_SHOWN)
        raise cannot_resume(folder, [*changes[:_CHANGES_SHOWN], *more], kind)


def cannot_resume(folder: Path, changes: list[str], kind: str) -> ArenaError:
    words = "exploit BOT --rules" if kind == "exploit" else _COMMANDS.get(kind, kind)
    command = f"arena {words} {shlex.quote(str(folder / CONFIG))}"
    return ArenaError(
        "\n  ".join([f"{folder} can't be resumed, because it has changed since it was played:", *changes])
        + f"\nIts results are untouched. Put back what changed, or start a new run with: {command}"
    )


def _config(folder: Path) -> dict[str, Any]:
    """As it comes back from the database, where every key is text."""
    data = read_document(folder / CONFIG, "config").data
    return json.loads(json.dumps({key: data[key] for key in data if key not in _FREE_KEYS}, default=str))


def _copied_files(folder: Path) -> list[str]:
    files = (file.relative_to(folder) for file in (folder / "bots").rglob("*") if file.is_file())
    return sorted(file.as_posix() for file in files if "__pycache__" not in file.parts)


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _changed_files(folder: Path, digests: dict[str, str]) -> Iterator[str]:
    for name, digest in digests.items():
        if not (folder / name).is_file():
            yield f"{name} is missing."
        elif _digest(folder / name) != digest:
            yield f"{name} was edited."
    # A new module may be imported in place of another. Other new files may be a bot's own output,
    # and a module of credentials has to be put back by hand.
    for name in _copied_files(folder):
        if name.endswith(".py") and name not in digests and not is_private(folder / name):
            yield f"{name} is new."


def _changed_keys(before: Any, after: Any, *start: str) -> Iterator[str]:
    for keys, was, now in unequal_parts(before, after, *start):
        yield f"In {CONFIG}, {'.'.join(map(str, keys))} was {_written(was)}, and is {_written(now)}."


def _written(value: Any) -> str:
    """Whole, so that it can be put back."""
    return "not set" if value is None else json.dumps(value, ensure_ascii=False)
