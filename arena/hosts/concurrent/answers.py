"""A run's file of slow bots' answers, each saved as it comes, so that none is paid for twice."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from arena.errors import ArenaError

FILE_NAME = "answers.sqlite"
_TABLES = """
    CREATE TABLE IF NOT EXISTS answers (call TEXT PRIMARY KEY, code, problem, traceback, reason, nanoseconds);
    CREATE TABLE IF NOT EXISTS memories (seat TEXT PRIMARY KEY, content BLOB);
    PRAGMA secure_delete = ON;
"""


class Answer(NamedTuple):
    code: int
    """An action's, or 0 from a hook. It is negative after a fault."""
    problem: str = ""
    traceback: str = ""
    reason: str = ""
    nanoseconds: int = 0


class AnswerStore:
    """Calls and seats are named by digests. A seat's memory is kept only until its job is over."""

    def __init__(self, folder: Path, may_ask: bool = True) -> None:
        self._file, self.may_ask = folder / FILE_NAME, may_ask

    def answers_to(self, calls: list[str]) -> dict[str, Answer]:
        if not self._file.exists():
            return {}
        with self._transaction() as connection:
            rows = connection.execute(
                f"SELECT * FROM answers WHERE call IN ({','.join('?' * len(calls))})", calls
            )
            return {call: Answer(*fields) for call, *fields in rows}

    def memory_of(self, seat: str) -> bytes | None:
        with self._transaction() as connection:
            row = connection.execute("SELECT content FROM memories WHERE seat = ?", [seat]).fetchone()
        return row and row[0]

    def save(self, answers: dict[str, Answer], memories: dict[str, bytes]) -> None:
        with self._transaction() as connection:
            rows = [(call, *answer) for call, answer in answers.items()]
            connection.executemany("REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?)", rows)
            connection.executemany("REPLACE INTO memories VALUES (?, ?)", memories.items())

    def forget_memories(self, seats: Iterable[str]) -> None:
        with self._transaction() as connection:
            connection.executemany("DELETE FROM memories WHERE seat = ?", [(seat,) for seat in seats])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._file)) as connection, connection:
                connection.executescript(_TABLES)
                yield connection
        except sqlite3.Error as error:
            raise ArenaError(f"Can't use {self._file}: {error}.") from error
