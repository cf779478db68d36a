"""What a run was played from: its config, and its copies of users' code."""

import hashlib
import json
from pathlib import Path

from arena.config.document import read_document
from arena.runs.storage.database import Row
from arena.runs.storage.states import Inputs

CONFIG = "config.yaml"
_FREE_KEYS = ("on_fault",)
"""These decide no result."""


def inputs_in(folder: Path) -> Inputs:
    """As they are now."""
    files = (file.relative_to(folder) for file in (folder / "bots").rglob("*") if file.is_file())
    names = sorted(file.as_posix() for file in files if "__pycache__" not in file.parts)
    return Inputs(_config(folder), {name: _digest(folder / name) for name in names})


def _config(folder: Path) -> Row:
    """As it comes back from the database, where every key is text."""
    data = read_document(folder / CONFIG, "config").data
    return json.loads(json.dumps({key: data[key] for key in data if key not in _FREE_KEYS}, default=str))


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
