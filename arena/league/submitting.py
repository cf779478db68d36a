"""Accepts an upload, so that it can't be lost once its receipt is given."""

import hashlib
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.errors import ArenaError
from arena.league.entrants import deadline_of, in_words, submitter
from arena.league.store import WAITING, League, Transaction
from arena.league.uploads import unpack_upload
from arena.runs.storage.database import Row
from arena.whole_files import sync

_HOUR, _DOUBLE_CLICK_SECONDS = 3600, 10


class Refused(ArenaError):
    """An upload or a request that the league turns down."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status
        """As HTTP would put it."""


def upload_limit(league: League) -> int:
    return int(league.rules.options.upload_mb * 10**6)


def too_large(league: League) -> Refused:
    return Refused(f"An upload may be {league.rules.options.upload_mb:g} MB at most.", 413)


def submit(league: League, entrant: Row, name: str, content: bytes) -> Row:
    """Returns the receipt. Files reach the disk first, so a crash leaves at worst an unused folder."""
    received = time.time()
    if len(content) > upload_limit(league):
        raise too_large(league)
    with league.reading() as transaction:
        _require_open(league, transaction, entrant, received)
    with _saved(league, entrant, name, content) as folder, league.writing() as transaction:
        _require_open(league, transaction, entrant, received)
        return _record(league, transaction, entrant, folder, name, content, received)


def submit_for(league: League, entrant_name: str, name: str, content: bytes) -> Row:
    """For the host. In one transaction, so that a refused upload enrols nobody."""
    received = time.time()
    if len(content) > upload_limit(league):
        raise too_large(league)
    with league.writing() as transaction:
        entrant = submitter(transaction, entrant_name)
        _require_open(league, transaction, entrant, received)
        with _saved(league, entrant, name, content) as folder:
            return _record(league, transaction, entrant, folder, name, content, received)


@contextmanager
def _saved(league: League, entrant: Row, name: str, content: bytes) -> Iterator[Path]:
    """The upload's folder, which is removed if the block fails."""
    folder = Path("entries", str(entrant["id"]), secrets.token_hex(6))
    files = unpack_upload(name, content, upload_limit(league))
    try:
        _write_durably(league.folder, folder, files)
        yield folder
    except Exception:
        shutil.rmtree(league.folder / folder, ignore_errors=True)
        raise


def _record(
    league: League,
    transaction: Transaction,
    entrant: Row,
    folder: Path,
    name: str,
    content: bytes,
    received: float,
) -> Row:
    number = 1 + transaction.value("SELECT count(*) FROM versions WHERE entrant = ?", entrant["id"])
    facts = {"received": received, "file_name": name[-100:], "sha256": hashlib.sha256(content).hexdigest()}
    transaction.add(
        "versions", entrant=entrant["id"], number=number, folder=folder.as_posix(), status=WAITING, **facts
    )
    return {
        "league": league.title,
        "name": entrant["name"],
        "version": number,
        **facts,
        "received": in_words(received),
    }


def _require_open(league: League, transaction: Transaction, entrant: Row, now: float) -> None:
    if (deadline := deadline_of(transaction, entrant)) and now > deadline:
        raise Refused(f"The deadline passed at {in_words(deadline)}.", 403)
    recent = transaction.value(
        "SELECT count(*) FROM versions WHERE entrant = ? AND received > ?", entrant["id"], now - _HOUR
    )
    if recent >= league.rules.options.uploads_an_hour:
        raise Refused(f"The limit is {recent} uploads an hour. Try again later.", 429)


def _write_durably(root: Path, folder: Path, files: dict[str, bytes]) -> None:
    (root / folder).mkdir(parents=True)
    for name, content in files.items():
        (root / folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (root / folder / name).open("xb") as stream:
            stream.write(content)
        sync(root / folder / name)
    for parent in {parent for name in files for parent in (folder / name).parents}:
        sync(root / parent)


def was_just_sent(league: League, entrant: Row, name: str, content: bytes) -> bool:
    """As by a double click."""
    with league.reading() as transaction:
        last = transaction.row(
            "SELECT * FROM versions WHERE entrant = ? ORDER BY id DESC LIMIT 1", entrant["id"]
        )
    if last is None or time.time() - last["received"] >= _DOUBLE_CLICK_SECONDS:
        return False
    return last["file_name"] == name[-100:] and last["sha256"] == hashlib.sha256(content).hexdigest()
