"""Creates a run's folder, and writes into it."""

import dataclasses
import itertools
import platform
import re
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from importlib import metadata
from pathlib import Path
from typing import Any

from arena.config.yaml_text import dump_yaml
from arena.dealer.jobs import Fault
from arena.dealer.plan import Plan
from arena.errors import ArenaError
from arena.players.declarations import Setting
from arena.storage.bot_copies import copy_bots
from arena.storage.database import Database, Row, create_database, open_database
from arena.storage.files import as_csv, write_whole

CONFIG, LOG, LEADERBOARD, CHAMPION = "config.yaml", "run.log", "leaderboard.csv", "champion.yaml"
_LIBRARIES = ("card-arena", "numpy", "numba", "deap", "scipy")
_SAVE_SECONDS = 2.0


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._save_due = time.monotonic() + _SAVE_SECONDS

    def database(self) -> AbstractContextManager[Database]:
        return open_database(self.path)

    def save_is_due(self) -> bool:
        """A commit takes as long as a compiled evening, so progress is saved on a timer."""
        now = time.monotonic()
        due = now >= self._save_due
        if due:
            self._save_due = now + _SAVE_SECONDS
        return due

    def write_leaderboard(self, rows: Sequence[Row]) -> None:
        write_whole(self.path / LEADERBOARD, as_csv(rows))

    def write_yaml(self, name: str, data: Any) -> None:
        write_whole(self.path / name, dump_yaml(data))


def fault_rows(faults: Sequence[tuple[str, Fault]]) -> list[Row]:
    return [{"name": name, **dataclasses.asdict(fault)} for name, fault in faults]


def faults_from(rows: Sequence[Row]) -> list[tuple[str, Fault]]:
    return [(row.pop("name"), Fault(**row)) for row in rows]


def create_run_folder(plan: Plan[Any], kind: str, out: str | Path | None) -> RunFolder:
    label = plan.document.file.stem if plan.document.file else f"{plan.game.name}-{kind}"
    try:
        path = _claim(Path(out).expanduser()) if out is not None else _claim_new(label)
    except OSError as error:
        raise ArenaError(f"Can't make the run folder {error.filename}: {error.strerror}.") from None
    folder = RunFolder(path.resolve())
    references = copy_bots(plan.found, folder.path)
    folder.write_yaml(CONFIG, _filled_config(plan, references))
    create_database(folder.path)
    with folder.database() as database:
        database.put(kind=kind, finished=False, game=plan.game.name, unit=plan.unit.name, bots=references)
        database.put(seed=plan.setup.seed, versions=_versions())
    return folder


def _claim(path: Path) -> Path:
    """Creating the log is the claim, so that two runs can't both take one empty folder."""
    path.mkdir(parents=True, exist_ok=True)
    try:
        if any(path.iterdir()):
            raise FileExistsError
        (path / LOG).touch(exist_ok=False)
    except FileExistsError:
        raise ArenaError(
            f"{path} isn't empty, and a run never overwrites anything. Choose another folder."
        ) from None
    return path


def _claim_new(label: str) -> Path:
    name = re.sub(r"[^\w.-]+", "-", label) + time.strftime("-%Y%m%d-%H%M%S")
    Path("runs").mkdir(exist_ok=True)
    for attempt in itertools.count(1):
        path = Path("runs", name if attempt == 1 else f"{name}-{attempt}")
        try:
            path.mkdir()
        except FileExistsError:
            continue
        break
    return path


def _filled_config(plan: Plan[Any], references: list[str]) -> dict[str, Any]:
    config = plan.config.model_dump(exclude={"pool"})
    pool = [
        entry.model_dump(exclude={"bot"}, exclude_none=True)
        | {"name": entry.name or found.name, "genes": found.genes, "settings": found.all_of(Setting)}
        for entry, found in zip(plan.entries, plan.found, strict=True)
    ]
    sections = {name: config.pop(name) for name in plan.game.settings_type.model_fields}
    head = {name: config.pop(name) for name in ("game", "seed")}
    entries = [{"bot": reference, **entry} for reference, entry in zip(references, pool, strict=True)]
    return {**head, **sections, "tables": config.pop("tables"), "pool": entries, **config}


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for library in _LIBRARIES:
        try:
            versions[library] = metadata.version(library)
        except metadata.PackageNotFoundError:  # Arena itself, run from a bare checkout
            versions[library] = "not installed"
    return versions
