"""A run's SQLite file: named values, arrays, and tables of rows."""

import io
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.errors import ArenaError
from arena.whole_files import replacing

FORMAT_VERSION = 3
FILE_NAME = "run.sqlite"
Row = dict[str, Any]


class Database:
    """A transaction on a run's file. Its named values are reached through the records in `states.py`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @property
    def format(self) -> int:
        return self._connection.execute("PRAGMA user_version").fetchone()[0]

    @format.setter
    def format(self, version: int) -> None:
        self._connection.execute(f"PRAGMA user_version = {version}")

    def put(self, key: str, value: Any) -> None:
        self._connection.execute("REPLACE INTO facts VALUES (?, ?)", (key, json.dumps(value, default=asdict)))

    def get(self, key: str) -> Any:
        row = self._connection.execute("SELECT value FROM facts WHERE key = ?", (key,)).fetchone()
        return None if row is None else json.loads(row[0])

    def put_arrays(self, key: str, arrays: Mapping[str, Any], compressed: bool = False) -> None:
        self._connection.execute("REPLACE INTO arrays VALUES (?, ?)", (key, pack_arrays(arrays, compressed)))

    def forget_arrays(self, prefixes: tuple[str, ...]) -> None:
        """Those whose keys begin so."""
        self._connection.executemany("DELETE FROM arrays WHERE instr(key, ?) = 1", zip(prefixes))

    def get_arrays(self, key: str) -> dict[str, Array]:
        row = self._connection.execute("SELECT content FROM arrays WHERE key = ?", (key,)).fetchone()
        return {} if row is None else unpack_arrays(row[0])

    def append(self, table: str, rows: Sequence[Row]) -> None:
        """The first row's keys name the columns."""
        if rows:
            columns = list(rows[0])
            self._connection.execute(f"CREATE TABLE IF NOT EXISTS {_quoted(table)} ({_listed(columns)})")
            self._connection.executemany(
                f"INSERT INTO {_quoted(table)} ({_listed(columns)}) VALUES ({', '.join('?' * len(columns))})",
                ([storable(row[column]) for column in columns] for row in rows),
            )

    def replace(self, table: str, rows: Sequence[Row]) -> None:
        self._connection.execute(f"DROP TABLE IF EXISTS {_quoted(table)}")
        self.append(table, rows)

    def delete(self, table: str, column: str, values: Iterable[Any]) -> None:
        """The rows that have one of these values."""
        for value in values:
            self._connection.execute(f"DELETE FROM {_quoted(table)} WHERE {_quoted(column)} = ?", (value,))

    def rows(self, table: str) -> list[Row]:
        return list(self._read(table, "ASC"))

    def newest_first(self, table: str) -> Iterator[Row]:
        """Read as they are asked for, within the transaction."""
        return self._read(table, "DESC")

    def _read(self, table: str, order: str) -> Iterator[Row]:
        if self._connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone():
            cursor = self._connection.execute(f"SELECT * FROM {_quoted(table)} ORDER BY rowid {order}")
            columns = [column[0] for column in cursor.description]
            yield from (dict(zip(columns, values, strict=True)) for values in cursor)


def pack_arrays(arrays: Mapping[str, Any], compressed: bool = False) -> bytes:
    content = io.BytesIO()
    save = np.savez_compressed if compressed else np.savez
    save(content, **arrays)
    return content.getvalue()


def unpack_arrays(content: bytes) -> dict[str, Array]:
    return dict(np.load(io.BytesIO(content), allow_pickle=False))


@contextmanager
def creating_database(folder: Path) -> Iterator[Database]:
    """It appears when the block ends, whole or not at all."""
    file = folder / FILE_NAME
    with (
        explaining(file),
        replacing(file) as partial,
        closing(sqlite3.connect(partial, isolation_level=None)) as connection,
        connection,
    ):
        connection.execute("BEGIN")
        connection.execute("CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT)")
        connection.execute("CREATE TABLE arrays (key TEXT PRIMARY KEY, content BLOB)")
        database = Database(connection)
        database.format = FORMAT_VERSION
        yield database


def require_format(folder: Path, version: int, newest: int) -> None:
    if version > newest:
        raise ArenaError(
            f"{folder} was written by a newer Arena, in format {version}. "
            f"This one reads up to format {newest}: upgrade to open it."
        )
    if version < 1:
        raise sqlite3.DatabaseError("it has no format version")


@contextmanager
def explaining(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise OSError(f"Can't use {file}: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise ArenaError(f"{file} is damaged: {error}.") from error


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(_quoted, names))


def storable(value: Any) -> Any:
    """SQLite would keep a NumPy number as a blob, and refuses text that isn't whole Unicode."""
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    return value.item() if isinstance(value, np.generic) else value
