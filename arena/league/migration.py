"""Brings a league of format 1 to the newest format. No other code knows what that was."""

import sqlite3

FORMAT_VERSION = 2
_LATER_TABLES = {
    "match_hands": "match INTEGER PRIMARY KEY, content BLOB NOT NULL",
    "match_sums": "match INTEGER NOT NULL, version INTEGER NOT NULL, content BLOB NOT NULL, "
    "UNIQUE (match, version)",
}
"""Format 1 may lack these."""
_AS_PYTHON = "instr(verdict, 'It plays as plain Python.') > 0"


def migrate(connection: sqlite3.Connection) -> None:
    """On disk, and whole or not at all. It is called between transactions."""
    # With a write-ahead log and two writers, SQLite before 3.51.3 can lose a committed write.
    connection.execute("PRAGMA journal_mode = DELETE")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if connection.execute("PRAGMA user_version").fetchone()[0] == FORMAT_VERSION:
            return  # another process was first
        _add_tables(connection, "TABLE")
        connection.execute("ALTER TABLE versions ADD as_python INTEGER NOT NULL DEFAULT 0")
        connection.execute(f"UPDATE versions SET as_python = {_AS_PYTHON}")
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def read_as_newest(connection: sqlite3.Connection) -> None:
    """Only this connection sees the change."""
    _add_tables(connection, "TEMP TABLE")
    connection.execute(f"CREATE TEMP VIEW versions AS SELECT *, {_AS_PYTHON} AS as_python FROM main.versions")


def _add_tables(connection: sqlite3.Connection, kind: str) -> None:
    present = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    for name in _LATER_TABLES.keys() - present:
        connection.execute(f"CREATE {kind} {name} ({_LATER_TABLES[name]})")
