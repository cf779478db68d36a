"""Holds a run to its inputs, so that it never plays on with another config or other code."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arena.config.document import Document, read_document
from arena.errors import ArenaError
from arena.players.left_out import is_private
from arena.runs.storage.database import Database, Row
from arena.runs.storage.differences import unequal_parts
from arena.runs.storage.inputs import CONFIG, inputs_in
from arena.runs.storage.opening import open_database
from arena.runs.storage.states import RunState

_CHANGES_SHOWN = 10
_REMADE_IN = dict.fromkeys(["limit-solved", "no-limit-solved"], (0, 3))
"""A run holds no copy of a built-in strategy, so this has the last version in which each was made again."""


class RunChanged(ArenaError):
    """A run's folder isn't as it was when it was played."""


def stored_config(folder: Path) -> Document:
    with open_database(folder) as database:
        document = read_document(folder / CONFIG, "config").update(RunState(database).config_additions)
        return document.update(_luck_as_played(database, document.data.get("tournament")))


def _luck_as_played(database: Database, rules: Any) -> dict[str, bool]:
    """A sandboxed run that has removed luck by default goes on so, though the default may have changed."""
    if not (isinstance(rules, dict) and rules.get("sandbox") and rules.get("remove_luck") is None):
        return {}
    if not any(database.get_arrays(stage).get("fit_rounds") for stage in RunState(database).stages):
        return {}
    return {"tournament.remove_luck": True, "tournament.aivat": bool(rules.get("aivat"))}


def changed_inputs(folder: Path) -> list[str]:
    """In words."""
    with open_database(folder) as database:
        before, versions = RunState(database).inputs, RunState(database).versions
    now = inputs_in(folder)
    changes = list(_remade_bots(now.config, versions.get("card-arena", "")))
    if before is None:
        return changes
    changes += _changed_files(folder, before.files, now.files)
    for keys, old, new in unequal_parts(before.config, now.config):
        changes.append(
            f"In {CONFIG}, {'.'.join(map(str, keys))} was {_written(old)}, and is {_written(new)}."
        )
    return changes


def require_same_inputs(folder: Path, action: str) -> None:
    if changes := changed_inputs(folder):
        raise run_changed(folder, action, changes)


def run_changed(folder: Path, action: str, changes: list[str]) -> RunChanged:
    """`action` is what can't be done to it, such as "resumed"."""
    lines = [f"{folder} can't be {action}, because it has changed since it was played:"]
    lines += changes[:_CHANGES_SHOWN]
    if len(changes) > _CHANGES_SHOWN:
        lines.append(f"There are {len(changes) - _CHANGES_SHOWN:,} more.")
    return RunChanged("\n  ".join(lines))


def _remade_bots(config: Row, played_by: str) -> Iterator[str]:
    version = tuple(map(int, re.findall(r"\d+", played_by)[:2]))
    pool = config["pool"] if isinstance(config.get("pool"), list) else []
    bots = {str(entry.get("bot") if isinstance(entry, dict) else entry) for entry in pool}
    for name in sorted(bots & _REMADE_IN.keys()):
        if version and version < _REMADE_IN[name]:
            yield f"The built-in {name} has been made again since Arena {played_by}, which played this run."


def _changed_files(folder: Path, before: dict[str, str], now: dict[str, str]) -> Iterator[str]:
    for name, digest in before.items():
        if name not in now:
            yield f"{name} is missing."
        elif now[name] != digest:
            yield f"{name} was edited."
    # A new module may be imported in place of another. Other new files may be a bot's own output,
    # and a module of credentials has to be put back by hand.
    for name in now:
        if name.endswith(".py") and name not in before and not is_private(folder / name):
            yield f"{name} is new."


def _written(value: Any) -> str:
    """Whole, so that it can be put back."""
    return "not set" if value is None else json.dumps(value, ensure_ascii=False)
