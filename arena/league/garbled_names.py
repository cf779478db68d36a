"""Keeps one person from being enrolled twice, under two readings of the same bytes."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from encodings.aliases import aliases

from arena.errors import ArenaError
from arena.league.entrants import name_key
from arena.league.store import Transaction

_LIKELIEST = (*(f"windows-{page}" for page in range(1250, 1259)), "shift-jis", "cp874", "koi8-u")
_ENCODINGS = (*_LIKELIEST, *sorted(set(aliases.values())))


def correct_names(transaction: Transaction, names: Iterable[str], encoding: str) -> list[str]:
    """For a known encoding. Those enrolled under a misreading are renamed, and keep their tokens."""
    new, unlisted = _unmatched(transaction, names)
    corrected = []
    for name in new.values() if unlisted else ():
        for other in _ENCODINGS:
            if wrong := unlisted.pop(_misread(name, encoding, other), None):
                transaction.rows("UPDATE entrants SET name = ? WHERE name = ?", name, wrong)
                corrected.append(name)
                break
    return corrected


def refuse_twins(transaction: Transaction, names: Iterable[str], guess: str) -> None:
    """For a roster whose encoding was guessed, which is no ground for renaming anyone."""
    new, unlisted = _unmatched(transaction, names)
    for other in _ENCODINGS if new else ():
        for name in unlisted.values():
            if twin := new.get(_misread(name, other, guess)):
                raise ArenaError(
                    f"Nobody was enrolled: {twin} is {name}, who is in the league already, if the roster is "
                    f"read as {other}. Run this again with --encoding {other}, or with --encoding {guess} "
                    f"if {twin} is the right spelling."
                )


def _unmatched(transaction: Transaction, names: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
    """By their keys: the names that are only on the roster, and those that are only in the league."""
    listed = {name_key(name): name for name in names}
    enrolled = {name_key(row["name"]): row["name"] for row in transaction.rows("SELECT name FROM entrants")}
    return (
        {key: name for key, name in listed.items() if key not in enrolled and not name.isascii()},
        {key: name for key, name in enrolled.items() if key not in listed and not name.isascii()},
    )


def _misread(name: str, saved_as: str, read_as: str) -> str:
    """The key of what the name comes out as, or else nothing."""
    try:
        return name_key(name.encode(saved_as).removeprefix(BOM_UTF8).decode(read_as, "replace"))
    except (UnicodeError, LookupError):  # it can't be spelt in that codec, or the codec isn't for text
        return ""
