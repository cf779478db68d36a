"""Brings a league of format 1 to the newest format. No other code knows what that was."""

import sqlite3

FORMAT_VERSION = 2
LATER_TABLES = {
    "match_hands": "match INTEGER PRIMARY KEY, content BLOB NOT NULL",
    "match_sums": "match INTEGER NOT NULL, version INTEGER NOT NULL, content BLOB NOT NULL, "
    "UNIQUE (match, version)",
}
"""Format 1 may lack these."""


def migrate(connection: sqlite3.Connection, for_good: bool) -> None:
    """Between transactions. Unless it is `for_good`, only this connection sees the change."""
    if for_good:
        # With a write-ahead log and two writers, SQLite before 3.51.3 can lose a committed write.
        connection.execute("PRAGMA journal_mode = DELETE")
    present = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    kind = "TABLE" if for_good else "TEMP TABLE"
    for name in LATER_TABLES.keys() - present:
        connection.execute(f"CREATE {kind} IF NOT EXISTS {name} ({LATER_TABLES[name]})")
    if for_good:
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
