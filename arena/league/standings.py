"""Which versions are in play, which matches they need, and what those add up to."""

import math
from itertools import combinations, permutations

import numpy as np

from arena.compiling.kernel import Array
from arena.league.store import FINAL, GOOD, LADDER, League, Transaction
from arena.ranking.intervals import ALPHA, clear_gaps, interval, possible_ranks, unseen_error
from arena.ranking.schedules import ENOUGH_ROUNDS
from arena.runs.storage.database import Row

_ROUNDING = 1e-9
_ERRORS_A_MARGIN = 1.96
"""Student's factor is never less, so a standard error found with this is never too small."""


def current_versions(transaction: Transaction) -> dict[int, Row]:
    """Each entrant's newest good version, with the entrant's name, by the version's id."""
    rows = transaction.rows(
        """SELECT versions.id, entrant, number, folder, name FROM versions
        JOIN entrants ON entrants.id = entrant
        WHERE versions.id IN (SELECT max(id) FROM versions WHERE status = ? GROUP BY entrant)
        ORDER BY versions.id""",
        GOOD,
    )
    return {row["id"]: row for row in rows}


def required_matches(league: League, versions: list[int], purpose: str) -> dict[str, tuple[int, ...]]:
    """The versions in each match, by its key. Beyond two seats, a result depends on the whole field."""
    rules = league.rules
    size = rules.seats if rules.seats <= 2 else len(versions)
    hands = hands_for(league, purpose)
    groups = combinations(versions, size) if size > 1 or rules.game.against_house else ()
    prefix = f"{purpose} {rules.fingerprint} {hands}"
    return {f"{prefix} {' '.join(map(str, group))}": group for group in groups if group}


def current_purpose(transaction: Transaction) -> str:
    """Once the final has begun, it is what is played and shown."""
    return FINAL if transaction.value("SELECT final_begun FROM league") else LADDER


def hands_for(league: League, purpose: str) -> int:
    return league.rules.options.final_hands if purpose == FINAL else league.rules.options.hands


class LeagueTable:
    """The versions in play, and the matches among them. Matches against any other version don't count."""

    def __init__(self, league: League, transaction: Transaction) -> None:
        self.purpose = purpose = current_purpose(transaction)
        self.versions, self._transaction = current_versions(transaction), transaction
        game, settings = league.rules.game, league.rules.settings
        self._at_risk = game.most_at_risk(settings) * game.unit(settings).scale
        wanted = required_matches(league, list(self.versions), purpose)
        played = {
            row["key"]: row["id"]
            for row in transaction.rows("SELECT id, key FROM matches WHERE purpose = ?", purpose)
        }
        self.unplayed = {key: group for key, group in wanted.items() if key not in played}
        self.matches = {played[key] for key in wanted if key in played}

    def matches_of(self, version: int) -> list[int]:
        rows = self._transaction.rows(
            "SELECT match FROM results WHERE version = ? AND other IS NULL", version
        )
        return [row["match"] for row in rows if row["match"] in self.matches]

    def standings(self) -> list[Row]:
        """A score is the mean of a version's matches, which are independent. Equal scores share a rank."""
        own: dict[int, list[Row]] = {version: [] for version in self.versions}
        for row in self._transaction.rows(
            "SELECT match, version, hands, mean, margin, faults FROM results WHERE other IS NULL"
        ):
            if row["match"] in self.matches:
                own[row["version"]].append(row | {"margin": self._margin(row)})
        scored = {version: results for version, results in own.items() if results}
        rows = [self._score(version, results) for version, results in scored.items()]
        leads = _clear_leads([row["mean"] for row in rows], list(scored.values()))
        rows = [row | possible_ranks(leads, place) for place, row in enumerate(rows)]
        rows.sort(key=lambda row: -row["mean"])
        ranks = (1 + sum(other["mean"] > row["mean"] + _ROUNDING for other in rows) for row in rows)
        return [{"rank": rank, **row} for rank, row in zip(ranks, rows, strict=True)]

    def meetings(self, versions: list[int]) -> list[Row]:
        """These versions' results against each other version."""
        found = self._transaction.rows(
            f"SELECT * FROM results WHERE other NOT NULL AND version IN ({','.join('?' * len(versions))})",
            *versions,
        )
        return [
            {
                "name": self.versions[row["version"]]["name"],
                "other": self.versions[row["other"]]["name"],
                "match": row["match"],
                "hands": row["hands"],
            }
            | interval(row["mean"], self._margin(row))
            for row in found
            if row["match"] in self.matches
        ]

    def _margin(self, result: Row) -> float | None:
        """A stored match may have been scored with no allowance for unseen pots."""
        if result["margin"] is None:
            return None
        return max(result["margin"], _ERRORS_A_MARGIN * unseen_error(self._at_risk, result["hands"]))

    def _score(self, version: int, results: list[Row]) -> Row:
        margins = [row["margin"] for row in results]
        margin = None if None in margins else math.hypot(*margins) / len(results)
        who = self.versions[version]
        return {
            "name": who["name"],
            "entrant": who["entrant"],
            "version": who["number"],
            "hands": sum(row["hands"] for row in results),
            **interval(math.fsum(row["mean"] for row in results) / len(results), margin),
            "faults": sum(row["faults"] for row in results),
        }


def _clear_leads(means: list[float], results: list[list[Row]]) -> Array:
    """Two scores are independent but for the match that they share, where one's gain is the other's loss.

    That is exact at two seats, and at larger tables is the worst case.
    """
    variances, shared = np.zeros(len(means)), np.zeros((len(means), len(means)))
    by_match: dict[int, dict[int, float]] = {}
    for place, own in enumerate(results):
        for row in own:
            error = math.nan if row["margin"] is None else row["margin"] / _ERRORS_A_MARGIN / len(own)
            variances[place] += error**2
            by_match.setdefault(row["match"], {})[place] = error
    for errors in by_match.values():
        for (first, first_error), (second, second_error) in permutations(errors.items(), 2):
            shared[first, second] += first_error * second_error
    gaps = variances[:, None] + variances + 2 * shared + _ROUNDING**2
    return clear_gaps(np.subtract.outer(means, means), gaps, ENOUGH_ROUNDS, ALPHA)
