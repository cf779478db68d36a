"""A league's folder, and its SQLite file."""

import re
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from arena.config.document import Document, read_document
from arena.config.yaml_text import dump_yaml
from arena.errors import ArenaError
from arena.hosts.sandbox.admission import require_apart
from arena.hosts.sandbox.confinement import require_confinement
from arena.hosts.sandbox.settings import CONFINED
from arena.league.config import Rules
from arena.league.migration import FORMAT_VERSION, migrate, read_as_newest
from arena.runs.storage.bot_copies import Copier
from arena.runs.storage.database import Row, explaining, require_format, storable
from arena.runs.storage.files import write_whole
from arena.whole_files import replacing

DATABASE, CONFIG = "league.sqlite", "league.yaml"

WAITING, GOOD, FAILED, DISQUALIFIED = "waiting", "good", "failed", "disqualified"
LADDER, FINAL = "ladder", "final"

_SCHEMA = f"""
CREATE TABLE league (secret TEXT NOT NULL, deadline REAL, final_begun INTEGER NOT NULL DEFAULT 0);
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, token_hash TEXT UNIQUE, deadline REAL,
    roster TEXT NOT NULL DEFAULT '{{}}'
);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY, entrant INTEGER NOT NULL, number INTEGER NOT NULL, received REAL NOT NULL,
    file_name TEXT NOT NULL, sha256 TEXT NOT NULL, folder TEXT NOT NULL, status TEXT NOT NULL,
    verdict TEXT NOT NULL DEFAULT '', output TEXT NOT NULL DEFAULT '',
    as_python INTEGER NOT NULL DEFAULT 0, UNIQUE (entrant, number)
);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, purpose TEXT NOT NULL, played REAL NOT NULL
);
CREATE TABLE results (
    match INTEGER NOT NULL, version INTEGER NOT NULL, other INTEGER, hands INTEGER NOT NULL,
    mean REAL, margin REAL, faults INTEGER NOT NULL
);
CREATE INDEX results_by_version ON results (version);
CREATE TABLE replays (match INTEGER NOT NULL, kind TEXT NOT NULL, hand TEXT NOT NULL);
CREATE INDEX replays_by_match ON replays (match);
CREATE TABLE evidence (
    id INTEGER PRIMARY KEY, version INTEGER NOT NULL, noted REAL NOT NULL, during TEXT NOT NULL,
    kind TEXT NOT NULL, summary TEXT NOT NULL, details TEXT NOT NULL
);
CREATE TABLE history (update_number INTEGER NOT NULL, entrant INTEGER NOT NULL, mean REAL NOT NULL);
CREATE TABLE match_hands (match INTEGER PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE match_sums (
    match INTEGER NOT NULL, version INTEGER NOT NULL, content BLOB NOT NULL, UNIQUE (match, version)
);
PRAGMA user_version = {FORMAT_VERSION};
"""
_IN_TURN = threading.RLock()
"""A process's threads share its lock on the file, so readers that overlapped could keep a writer out."""


class Transaction:
    """On a league's database. Values are always bound, never written into a statement."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, statement: str, *values: Any) -> list[Row]:
        return list(map(dict, self._connection.execute(statement, list(map(storable, values)))))

    def row(self, statement: str, *values: Any) -> Row | None:
        return next(iter(self.rows(statement, *values)), None)

    def value(self, statement: str, *values: Any) -> Any:
        return next(iter((self.row(statement, *values) or {}).values()), None)

    def play_state(self) -> list[Row]:
        """It changes with what is to be played: at an upload, a verdict, a reinstatement or the final."""
        return self.rows("SELECT final_begun, status, count(*) FROM league, versions GROUP BY status")

    def add(self, table: str, **columns: Any) -> int:
        """Returns the new row's id."""
        statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        return self._connection.execute(statement, list(map(storable, columns.values()))).lastrowid or 0


class League:
    """An open league folder: its rules, and transactions on its database."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser().resolve()
        if not (self.folder / DATABASE).is_file():
            advice = (
                "A server's address begins with http://"
                if re.search(r":\d+$", str(folder))
                else "Start one with: arena league init"
            )
            raise ArenaError(f"{folder} isn't a league: it has no {DATABASE}. {advice}")
        with self.reading():  # a damaged or newer one is refused here
            pass

    @cached_property
    def rules(self) -> Rules:
        return Rules(read_document(self.folder / CONFIG, "config"))

    def reload_rules(self) -> bool:
        """Returns whether league.yaml was edited since it was last read."""
        document = read_document(self.folder / CONFIG, "config")
        edited = document != self.rules.document
        if edited:
            self.rules = Rules(document)
        return edited

    @property
    def title(self) -> str:
        return self.rules.options.title or self.folder.name

    def reading(self) -> AbstractContextManager[Transaction]:
        return self._transaction(writing=False)

    def writing(self) -> AbstractContextManager[Transaction]:
        """What it commits is on the disk when it ends."""
        return self._transaction(writing=True)

    @contextmanager
    def _transaction(self, writing: bool) -> Iterator[Transaction]:
        file = self.folder / DATABASE
        with (
            _IN_TURN,
            explaining(file),
            closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as connection,
            connection,
        ):
            connection.execute("PRAGMA synchronous = EXTRA")  # a commit then outlasts a power cut
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            require_format(self.folder, version, FORMAT_VERSION)
            if version < FORMAT_VERSION and writing:
                migrate(connection)
            elif version < FORMAT_VERSION:
                read_as_newest(connection)
            connection.row_factory = sqlite3.Row
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield Transaction(connection)


def create_league(folder: Path, document: Document) -> League:
    rules = Rules(document)
    if rules.sandbox.isolation == CONFINED:
        require_confinement()
    require_apart(rules.sandbox, [], [folder])
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ArenaError(f"{folder} isn't an empty folder, and a league never overwrites anything.")
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / CONFIG, dump_yaml(rules.as_file(Copier(folder).game(rules.config["game"]))))
    with replacing(folder / DATABASE) as partial:
        partial.touch(0o600)  # it holds the secret from which every deal follows
        with closing(sqlite3.connect(partial)) as connection, connection:
            connection.executescript(_SCHEMA)
            connection.execute("INSERT INTO league (secret) VALUES (?)", [secrets.token_hex(32)])
    return League(folder)
