"""The host's review: puts a failed or disqualified version back in play."""

import time

from arena.errors import ArenaError
from arena.league.entrants import entrant_named
from arena.league.matches import evidence
from arena.league.store import DISQUALIFIED, FAILED, GOOD, League, Transaction
from arena.league.versions import pool_entry, without_paths
from arena.runs.storage.database import Row


def reinstate(league: League, name: str) -> int:
    """Reinstates an entrant's newest failed or disqualified version, and returns its number."""
    with league.reading() as transaction:
        version = _newest_that_is_out(transaction, name)
    try:
        pool_entry(league, version["folder"])
    except ArenaError as error:
        raise ArenaError(
            f"{name}'s version {version['number']} couldn't play, so it stays out. "
            + without_paths(league, str(error))
        ) from None
    with league.writing() as transaction:
        transaction.rows(
            "UPDATE versions SET status = ?, verdict = 'The host put it back in play.', as_python = 0 "
            "WHERE id = ?",
            GOOD,
            version["id"],
        )
        reinstated = evidence(version["id"], "lifted", "It was put back in play.")
        transaction.add("evidence", noted=time.time(), during="the host's review", **reinstated)
    return int(version["number"])


def _newest_that_is_out(transaction: Transaction, name: str) -> Row:
    versions = transaction.rows(
        "SELECT * FROM versions WHERE entrant = ? ORDER BY id DESC", entrant_named(transaction, name)["id"]
    )
    out = next((each for each in versions if each["status"] in (FAILED, DISQUALIFIED)), None)
    if out is None:
        raise ArenaError(f"No version of {name}'s has failed or been disqualified.")
    for newer in versions[: versions.index(out)]:
        if newer["status"] == GOOD:
            raise ArenaError(
                f"{name}'s version {newer['number']} is in play, and is newer than any that is out."
            )
    return out
