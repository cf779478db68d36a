"""Opens a run's database in the newest format, whichever it was stored in."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

from arena.errors import ArenaError
from arena.runs.storage.database import FILE_NAME, FORMAT_VERSION, Database, explaining, require_format
from arena.runs.storage.inputs import CONFIG
from arena.runs.storage.migration import migrate


@contextmanager
def open_database(folder: Path, writing: bool = False) -> Iterator[Database]:
    """One transaction. An older run is migrated on disk only for writing, and otherwise in memory."""
    file = folder / FILE_NAME
    if not file.is_file():
        reason = f"it has no {FILE_NAME}" if folder.is_dir() else "there is no such folder"
        raise ArenaError(f"{folder} isn't a run folder: {reason}.")
    with explaining(file), closing(sqlite3.connect(file, isolation_level=None)) as connection, connection:
        connection.execute(f"PRAGMA query_only = {not writing}")
        connection.execute("BEGIN")
        database = Database(connection)
        require_format(folder, database.format, FORMAT_VERSION)
        if database.format == FORMAT_VERSION:
            yield database
        elif writing:
            migrate(database, folder, for_good=True)
            yield database
        else:
            yield _migrated_copy(file, (_version_of(file), _version_of(folder / CONFIG)))


def _version_of(file: Path) -> tuple[int, ...]:
    if not file.exists():
        return ()
    status = file.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


@lru_cache(maxsize=2)
def _migrated_copy(file: Path, versions: object) -> Database:
    """A report opens a run dozens of times, so the copy is kept until the `versions` of its files change."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    with closing(sqlite3.connect(file)) as original:
        original.backup(copy)
    database = Database(copy)
    migrate(database, file.parent, for_good=False)
    copy.execute("PRAGMA query_only = True")
    return database
