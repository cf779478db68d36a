"""Creates a run's folder, and writes into it."""

import itertools
import platform
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from arena.config.yaml_text import dump_yaml
from arena.errors import ArenaError
from arena.hosts.concurrent.answers import FILE_NAME as ANSWERS
from arena.hosts.sandbox.admission import require_apart
from arena.players.declarations import Setting
from arena.runs.plan import Plan
from arena.runs.storage.bot_copies import Copier
from arena.runs.storage.database import Database, Row, create_database, open_database
from arena.runs.storage.files import as_csv, write_whole
from arena.runs.storage.run_inputs import CONFIG as CONFIG

LOG, LEADERBOARD, CHAMPION = "run.log", "leaderboard.csv", "champion.yaml"
NEXT_HAND = "next_hand"
"""The key of the number that follows the evenings' hands. A run without it numbers only recorded hands."""
_LIBRARIES = ("card-arena", "numpy", "numba", "deap", "scipy")
_SAVE_SECONDS = 2.0
_LOCK = ".lock"
_LOCK_SECONDS = 2.0  # the workers of a killed run hold it for a moment longer


class RunFolder:
    """The folder of a run that is being played: its lock, its database and when to save."""

    def __init__(self, path: Path, original_facts: dict[str, Any] | None = None) -> None:
        self.path, self.original_facts = path, original_facts or {}
        """From the run that this one repeats, if any: a time limit has to end both at the same place."""
        self._save_due = time.monotonic() + _SAVE_SECONDS

    def database(self) -> AbstractContextManager[Database]:
        return open_database(self.path)

    @contextmanager
    def locked(self) -> Iterator[None]:
        lock = FileLock(self.path / _LOCK)
        try:
            lock.acquire(timeout=_LOCK_SECONDS)
        except Timeout:
            raise ArenaError(f"{self.path} is still being played by another process.") from None
        try:
            yield
        finally:
            lock.release()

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


class Repeat(NamedTuple):
    """A new run that is to play as an earlier one did."""

    original_facts: dict[str, Any]
    out: str | Path | None
    original: Path | None = None
    """Its folder, whose stored answers the new run takes over."""


Out = str | Path | RunFolder | Repeat | None
"""Where a run is played: a folder to make, one to go on in, or by default a new one under runs/."""


@contextmanager
def scratch_folder(**original_facts: Any) -> Iterator[RunFolder]:
    """For a run that is part of a larger one, and isn't kept."""
    with tempfile.TemporaryDirectory(prefix="arena-") as path:
        create_database(Path(path))
        yield RunFolder(Path(path), original_facts)


def create_run_folder(plan: Plan[Any], kind: str, destination: str | Path | Repeat | None) -> RunFolder:
    original, out, source = destination if isinstance(destination, Repeat) else ({}, destination, None)
    label = plan.document.file.stem if plan.document.file else f"{plan.game.name}-{kind}"
    require_apart(plan.setup.sandbox, plan.found, [Path(out or "runs").expanduser()])
    folder = RunFolder(claim_folder(out, f"rerun-{kind}" if original else label).resolve(), original)
    if source and (source / ANSWERS).exists():
        shutil.copyfile(source / ANSWERS, folder.path / ANSWERS)
    copier = Copier(folder.path)
    references = [copier.bot(found) for found in plan.found]
    config = _with_code_named({**filled_config(plan, references), **plan.as_written}, copier)
    folder.write_yaml(CONFIG, config | {"game": copier.game(plan.setup.game)})
    facts: Row = {"kind": kind, "game": plan.game.name, "unit": plan.unit.name, "seed": plan.setup.seed}
    # The folder's config has its genomes written out, so a repeat can't tell what they were bred for.
    facts |= {"played": str(plan.conditions), "mismatches": original.get("mismatches") or plan.mismatches}
    facts[NEXT_HAND] = 1
    facts["rules"] = plan.conditions.as_config()
    facts["added"] = original.get("added")  # the evenings by which the original was extended
    create_database(folder.path, **facts, finished=False, bots=references, versions=_versions())
    return folder


def claim_folder(out: str | Path | None, label: str) -> Path:
    """An empty or new folder, by default under runs/."""
    try:
        return _claim_new(label) if out is None else _claim(Path(out).expanduser())
    except OSError as error:
        raise ArenaError(f"Can't make the folder {error.filename}: {error.strerror}.") from None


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
        with suppress(FileExistsError):
            path.mkdir()
            break
    return path


def _with_code_named(value: Any, copier: Copier) -> Any:
    """A user's function in a config is copied, and stands there by name."""
    if isinstance(value, dict):
        return {key: _with_code_named(item, copier) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_code_named(item, copier) for item in value]
    return copier.code(value) if callable(value) else value


def filled_config(plan: Plan[Any], references: Sequence[Any]) -> dict[str, Any]:
    config = plan.config.model_dump(exclude={"pool"})
    pool = [
        entry.model_dump(exclude={"bot"}, exclude_none=True)
        | {"name": entry.name or found.name, "genes": found.genes, "settings": found.all_of(Setting)}
        for entry, found in zip(plan.entries, plan.found, strict=True)
    ]
    sections = {name: config.pop(name) for name in plan.game.settings_type.model_fields}
    head = {name: config.pop(name) for name in ("game", "seed")}
    entries = [{"bot": reference, **entry} for reference, entry in zip(references, pool, strict=True)]
    return {**head, **sections, "tables": config.pop("tables"), "pool": entries or None, **config}


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for library in _LIBRARIES:
        try:
            versions[library] = metadata.version(library)
        except metadata.PackageNotFoundError:  # Arena itself, run from a bare checkout
            versions[library] = "not installed"
    return versions
