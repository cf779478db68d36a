"""Creates a run's folder, and writes into it."""

import itertools
import platform
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock, Timeout

from arena.compiling.kernel import Array
from arena.config.yaml_text import dump_yaml
from arena.errors import ArenaError
from arena.hosts.concurrent.answers import FILE_NAME as ANSWERS
from arena.hosts.sandbox.admission import require_apart
from arena.players.declarations import Setting
from arena.runs.plan import Plan
from arena.runs.storage.bot_copies import Copier
from arena.runs.storage.database import Database, Row, creating_database
from arena.runs.storage.files import as_csv, write_whole
from arena.runs.storage.inputs import CONFIG, inputs_in
from arena.runs.storage.opening import open_database
from arena.runs.storage.states import RunState
from arena.whole_files import replacing

LOG, LEADERBOARD, CHAMPION = "run.log", "leaderboard.csv", "champion.yaml"
CHECKPOINTS = "checkpoints"
"""The folder for arrays that are too large for the database. It goes when the run ends."""
STOPS, TO_REPEAT = "stops", "to_repeat"
"""The tables of `runs/clock.py`."""
_LIBRARIES = ("card-arena", "numpy", "numba", "deap", "scipy")
_SAVE_SECONDS = 2.0
_WORK_A_SAVE = 40
"""A checkpoint may be hundreds of megabytes, so this many times as long is spent before the next."""
_LOCK = ".lock"
_LOCK_SECONDS = 2.0  # the workers of a killed run hold it for a moment longer


class RunFolder:
    """The folder of a run that is being played: its lock, its database and when to save."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._save_due = time.monotonic() + _SAVE_SECONDS

    def database(self) -> AbstractContextManager[Database]:
        return open_database(self.path, writing=True)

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

    def save_arrays(self, name: str, arrays: Mapping[str, Any]) -> None:
        """A checkpoint of large arrays. A slow one puts off the next."""
        started, file = time.monotonic(), self.path / CHECKPOINTS / f"{name}.npz"
        file.parent.mkdir(exist_ok=True)
        with replacing(file) as partial, partial.open("wb") as stream:
            np.savez(stream, **arrays)
        self._save_due = max(self._save_due, started + _WORK_A_SAVE * (time.monotonic() - started))

    def saved_arrays(self, name: str) -> Iterator[tuple[str, Array]]:
        """One at a time, to spare memory. There are none if nothing was saved under this name."""
        file = self.path / CHECKPOINTS / f"{name}.npz"
        if file.exists():
            with np.load(file) as saved:
                yield from saved.items()

    def drop_checkpoints(self) -> None:
        shutil.rmtree(self.path / CHECKPOINTS, ignore_errors=True)

    def write_leaderboard(self, rows: Sequence[Row]) -> None:
        write_whole(self.path / LEADERBOARD, as_csv(rows))

    def write_yaml(self, name: str, data: Any) -> None:
        write_whole(self.path / name, dump_yaml(data))


class Repeat(NamedTuple):
    """A new run that is to play as an earlier one did."""

    out: str | Path | None
    stops: Sequence[Row]
    """Where the original's loops ended."""
    original: Path | None = None
    """Its folder, whose extensions and stored answers the new run takes over."""


def repeat_of(original: Path, out: str | Path | None) -> Repeat:
    with open_database(original) as database:
        return Repeat(out, database.rows(STOPS), original)


Out = str | Path | RunFolder | Repeat | None
"""Where a run is played: a folder to make, one to go on in, or by default a new one under runs/."""


@contextmanager
def scratch_folder(to_repeat: Sequence[Row] = ()) -> Iterator[RunFolder]:
    """For a run that is part of a larger one, and isn't kept."""
    with tempfile.TemporaryDirectory(prefix="arena-") as path:
        with creating_database(Path(path)) as database:
            database.append(TO_REPEAT, to_repeat)
        yield RunFolder(Path(path))


def as_repeat(out: str | Path | Repeat | None) -> Repeat:
    return out if isinstance(out, Repeat) else Repeat(out, [])


def create_run_folder(plan: Plan[Any], kind: str, destination: str | Path | Repeat | None) -> RunFolder:
    repeat = as_repeat(destination)
    label = plan.document.file.stem if plan.document.file else f"{plan.game.name}-{kind}"
    require_apart(plan.setup.sandbox, plan.found, [Path(repeat.out or "runs").expanduser()])
    folder = RunFolder(claim_folder(repeat.out, f"rerun-{kind}" if repeat.original else label).resolve())
    copier = Copier(folder.path)
    references = [copier.bot(found) for found in plan.found]
    config = _with_code_named({**filled_config(plan, references), **plan.as_written}, copier)
    folder.write_yaml(CONFIG, config | {"game": copier.game(plan.setup.game)})
    with starting_run(folder, kind, plan.game.name, plan.setup.seed, repeat) as state:
        state.unit = plan.unit.name
        state.played, state.rules = str(plan.conditions), plan.conditions.as_config()
        state.bots, state.mismatches, state.next_hand = references, plan.mismatches, 1
    return folder


@contextmanager
def starting_run(
    folder: RunFolder, kind: str, game: str, seed: int | str, repeat: Repeat
) -> Iterator[RunState]:
    """Creates the database of a folder that has its config. The block adds to what every run stores."""
    with creating_database(folder.path) as database:
        state = RunState(database)
        state.kind, state.game, state.seed = kind, game, seed
        state.versions, state.inputs = _versions(), inputs_in(folder.path)
        database.append(TO_REPEAT, repeat.stops)
        yield state
        if repeat.original:
            _take_over(repeat.original, folder.path, state)


def _take_over(original: Path, folder: Path, state: RunState) -> None:
    if (original / ANSWERS).exists():
        shutil.copyfile(original / ANSWERS, folder / ANSWERS)
    with open_database(original) as database:
        before = RunState(database)
        state.added = before.added
        # The folder's config has its genomes written out, so a repeat can't tell what they were bred for.
        state.mismatches = before.mismatches or state.mismatches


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
