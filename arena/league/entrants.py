"""Who is in a league: their tokens, and their deadlines."""

import hashlib
import json
import secrets
import time
import unicodedata
from datetime import date, datetime
from functools import lru_cache

from arena.config.characters import UNSEEN, is_printable
from arena.errors import ArenaError, suggestion
from arena.league.standings import current_purpose
from arena.league.store import FINAL, League, Transaction
from arena.runs.storage.database import Row

MAX_NAME = 100
MAX_ENTRANTS = 1000
_PASTED_MARKS = dict.fromkeys(map(ord, "\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff"))
"""Hints on direction and line breaks, which come unseen with pasted text and spell nothing."""


def tidy_name(name: str) -> str:
    tidied = _tidied(name)
    if not (len(tidied) <= MAX_NAME and name_key(tidied) and all(map(is_printable, tidied))):
        raise ArenaError(f"A name needs 1 to {MAX_NAME} printable characters, unlike {name[:40]!r}.")
    return tidied


def _tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name.translate(_PASTED_MARKS)).split())


@lru_cache(4 * MAX_ENTRANTS)
def name_key(name: str) -> str:
    """The same for names that differ only in case, or in characters that can't be seen."""
    return _tidied(UNSEEN.sub("", name)).casefold()


def find_entrant(transaction: Transaction, name: str) -> Row | None:
    wanted = name_key(tidy_name(name))
    return next(
        (row for row in transaction.rows("SELECT * FROM entrants") if name_key(row["name"]) == wanted), None
    )


def entrant_named(transaction: Transaction, name: str) -> Row:
    if entrant := find_entrant(transaction, name):
        return entrant
    names = [row["name"] for row in transaction.rows("SELECT name FROM entrants")]
    raise ArenaError(f"Nobody in the league is named {name!r}. {suggestion(name, names)}")


def enrol(transaction: Transaction, name: str, roster: Row | None = None) -> Row:
    """The entrant of this name, who is added if new."""
    if not find_entrant(transaction, name):
        if transaction.value("SELECT count(*) FROM entrants") >= MAX_ENTRANTS:
            raise ArenaError(f"A league takes up to {MAX_ENTRANTS:,} entrants.")
        transaction.add("entrants", name=tidy_name(name))
    entrant = entrant_named(transaction, name)
    if roster is not None:
        transaction.rows("UPDATE entrants SET roster = ? WHERE id = ?", json.dumps(roster), entrant["id"])
    return entrant


def submitter(transaction: Transaction, name: str) -> Row:
    """Where there is a roster, a name that isn't on it is a slip, and no new entrant."""
    rostered = transaction.value("SELECT count(*) FROM entrants WHERE token_hash NOT NULL")
    return entrant_named(transaction, name) if rostered else enrol(transaction, name)


def issue_token(transaction: Transaction, entrant: Row) -> str:
    """Any earlier one stops working. Only a hash is kept, which needs no salt: a token is 128 random bits."""
    token = f"arena_{secrets.token_hex(16)}"
    transaction.rows("UPDATE entrants SET token_hash = ? WHERE id = ?", _hashed(token), entrant["id"])
    return token


def holder_of(league: League, token: str) -> Row | None:
    with league.reading() as transaction:
        return transaction.row("SELECT * FROM entrants WHERE token_hash = ?", _hashed(token.strip()))


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def deadline_of(transaction: Transaction, entrant: Row | None) -> float | None:
    """An extension replaces the league's deadline only if it is later."""
    common = transaction.value("SELECT deadline FROM league")
    return common and max(common, (entrant and entrant["deadline"]) or common)


def set_deadline(league: League, when: str, name: str | None) -> float | None:
    moment = _moment(when)
    with league.writing() as transaction:
        if name is None:
            if current_purpose(transaction) == FINAL:
                raise ArenaError(
                    "The final has begun, so uploads stay closed. To let one entrant in, use --for."
                )
            transaction.rows("UPDATE league SET deadline = ?", moment)
            return moment
        if deadline_of(transaction, None) is None:
            raise ArenaError("The league has no deadline to extend. Set one first.")
        transaction.rows(
            "UPDATE entrants SET deadline = ? WHERE id = ?", moment, entrant_named(transaction, name)["id"]
        )
        return deadline_of(transaction, entrant_named(transaction, name))


def _moment(text: str) -> float | None:
    """A date alone lasts to the end of that day. A time with no zone is this machine's."""
    text = text.strip()
    if text.lower() in ("none", "now"):
        return time.time() if text.lower() == "now" else None
    try:
        if len(text) <= len("2030-12-31"):
            day = date.fromisoformat(text)
            return datetime(day.year, day.month, day.day, 23, 59, 59).timestamp()
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError):
        raise ArenaError(
            f"A deadline is like 2030-12-31, '2030-12-31 17:00', now or none, not {text!r}."
        ) from None


def in_words(moment: float) -> str:
    return datetime.fromtimestamp(moment).astimezone().strftime("%Y-%m-%d %H:%M:%S %Z")
