"""An entrant's pages on his own bot's play: a match's hands, and his leaks."""

from collections.abc import Iterator

import numpy as np

from arena.errors import ArenaError, counted
from arena.league.match_hands import OwnHands
from arena.league.match_leaks import leaks_from
from arena.league.pages import Page
from arena.league.standings import LeagueTable
from arena.league.store import League, Transaction
from arena.report.findings import Section
from arena.report.leaks import sections_on_leaks
from arena.runs.storage.database import Row

ORDERS = {"number": "In order", "losses": "Biggest losses", "wins": "Biggest wins", "faults": "With a fault"}
_HANDS_A_PAGE = 50
_FIELD_RESULTS = 200
_NO_LEAKS = "They are shown once your bot has played a match of which every hand is kept."
_FACE_DOWN = "Cards that your bot wasn't shown stay face down."


def match_page(league: League, entrant: Row, match: int, order: str, page: int) -> Page | None:
    """Only for one who played in it."""
    with league.reading() as transaction:
        hands = _own_hands(league, transaction, entrant, match)
    if hands is None:
        return None
    rows = {
        "losses": np.argsort(hands.won, kind="stable"),
        "wins": np.argsort(-hands.won, kind="stable"),
        "faults": np.flatnonzero(hands.faults),
    }.get(order, np.arange(len(hands.won)))
    pages = max(-(-len(rows) // _HANDS_A_PAGE), 1)
    if order not in ORDERS or not 1 <= page <= pages:
        return None
    first, shown = (page - 1) * _HANDS_A_PAGE, rows[(page - 1) * _HANDS_A_PAGE :][:_HANDS_A_PAGE].tolist()
    replays = dict(hands.replays(shown))
    data = [
        replays[row].as_data(
            number=int(hands.numbers[row]), kind="fault" if hands.faults[row] else "", key=""
        )
        for row in shown
    ]
    which = (
        f"These are {first + 1:,} to {first + len(shown):,} of {len(rows):,}."
        if shown
        else "None had a fault."
    )
    about = f"Your bot played {counted(len(hands.won) + hands.withheld, 'hand')}. {which} {_FACE_DOWN}"
    if hands.withheld:
        about += f" The other {hands.withheld:,} aren't shown: in them it held its rivals' cards."
    return {
        "title": " v ".join(hands.names.values()) if len(hands.names) == 2 else "Your hands",
        "about": about,
        "replays": data,
        "order": order,
        "orders": ORDERS,
        "page": page,
        "pages": pages,
    }


def match_text(league: League, entrant: Row, match: int) -> Iterator[str] | None:
    with league.reading() as transaction:
        hands = _own_hands(league, transaction, entrant, match)
    return hands.as_text() if hands else None


def _own_hands(league: League, transaction: Transaction, entrant: Row, match: int) -> OwnHands | None:
    seated = transaction.rows(
        """SELECT DISTINCT version, entrant, name FROM results JOIN versions ON versions.id = version
        JOIN entrants ON entrants.id = entrant WHERE match = ?""",
        match,
    )
    own = [row["version"] for row in seated if row["entrant"] == entrant["id"]]
    if not own:
        return None
    names = {row["version"]: row["name"] for row in seated}
    content = transaction.value("SELECT content FROM match_hands WHERE match = ?", match)
    if content is None:
        raise ArenaError("The hands of that match weren't kept.")
    return OwnHands(content, league.rules.game, own[0], names)


def leaks_page(league: League, entrant: Row) -> Page:
    """Over the matches that count, beside a sample of the other entrants' results in theirs."""
    with league.reading() as transaction:
        table = LeagueTable(league, transaction)
        kept = [
            row
            for row in transaction.rows("SELECT match, version FROM match_sums ORDER BY match")
            if row["match"] in table.matches
        ]
        own = [row for row in kept if table.versions[row["version"]]["entrant"] == entrant["id"]]
        others = [row for row in kept if table.versions[row["version"]]["entrant"] != entrant["id"]]
        chosen = np.random.default_rng(0).permutation(len(others))[:_FIELD_RESULTS].tolist()
        query = "SELECT content FROM match_sums WHERE match = ? AND version = ?"
        own_sums = [transaction.value(query, *row.values()) for row in own]
        field_sums = [transaction.value(query, *others[place].values()) for place in chosen]
    if not own:
        return {"sections": [Section("Your leaks", _NO_LEAKS)]}
    leaks = leaks_from(
        entrant["name"], own_sums, field_sums, league.rules.game.unit(league.rules.settings).scale
    )
    sample = ""
    if len(chosen) < len(others):
        sample = f", and {len(chosen):,} of the others' {len(others):,} results"
    leaks.notes.append(f"They come from {counted(len(own), 'match')} of yours{sample}. Luck isn't removed.")
    return {"sections": list(sections_on_leaks(leaks, league.rules.unit))}
