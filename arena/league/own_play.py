"""An entrant's pages on his own bot's play: a match's hands, and his leaks."""

import json
from collections.abc import Iterator

import numpy as np

from arena.errors import ArenaError, counted
from arena.league.grading import latest_table
from arena.league.match_hands import OwnHands
from arena.league.match_leaks import leaks_from
from arena.league.pages import Page
from arena.league.store import League, Transaction
from arena.report.hands import replay_of
from arena.report.leaks import sections_on_leaks
from arena.report.page_parts import Section
from arena.runs.storage.database import Row

ORDERS = {"number": "In order", "losses": "Biggest losses", "wins": "Biggest wins", "faults": "With a fault"}
_HANDS_A_PAGE = 50
_FIELD_RESULTS = 200
_NO_LEAKS = "They are shown once your bot has played a match of which every hand is kept."
_FACE_DOWN = "Cards that your bot wasn't shown stay face down."


def match_page(league: League, entrant: Row, match: int, order: str, page: int) -> Page | None:
    """Only for one who played in it."""
    with league.reading() as transaction:
        if not (found := _own_match(league, transaction, entrant, match)):
            return None
        names, hands = found
        title = " v ".join(names.values()) if len(names) == 2 else "Your hands"
        if hands is None:
            return {"title": title, "pages": 0, **_few_hands(transaction, match, names, entrant["name"])}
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
        "title": title,
        "about": about,
        "replays": data,
        "order": order,
        "orders": ORDERS,
        "page": page,
        "pages": pages,
    }


def match_text(league: League, entrant: Row, match: int) -> Iterator[str] | None:
    with league.reading() as transaction:
        hands = (_own_match(league, transaction, entrant, match) or ({}, None))[1]
    return hands.as_text() if hands else None


def _own_match(
    league: League, transaction: Transaction, entrant: Row, match: int
) -> tuple[dict[int, str], OwnHands | None] | None:
    seated = transaction.rows(
        """SELECT DISTINCT version, entrant, name FROM results JOIN versions ON versions.id = version
        JOIN entrants ON entrants.id = entrant WHERE match = ?""",
        match,
    )
    if not (own := [row["version"] for row in seated if row["entrant"] == entrant["id"]]):
        return None
    names = {row["version"]: row["name"] for row in seated}
    content = transaction.value("SELECT content FROM match_hands WHERE match = ?", match)
    hands = OwnHands(content, league.rules.game, own[0], names) if content else None
    if hands and not hands.is_of_this_game:
        raise ArenaError("That match was of another game, which the league no longer plays.")
    return names, hands


def _few_hands(transaction: Transaction, match: int, names: dict[int, str], own: str) -> Page:
    """Of a match that release 0.1 played."""
    replays, deals = [], set()
    for row in transaction.rows("SELECT kind, hand FROM replays WHERE match = ?", match):
        fields = json.loads(row["hand"])
        fields["players"] = [names[int(version)] for version in fields["players"]]
        deal = fields["sitting"] // len(fields["players"]), fields["hand"]  # the same in each rotation
        if own in fields["players"] and deal not in deals:
            deals.add(deal)
            replays.append(replay_of(row | {"hand": json.dumps(fields)}, seen_by=own))
    about = (
        f"This match is from before all hands were kept, so it has only {len(replays)} of yours. {_FACE_DOWN}"
    )
    return {"about": about, "replays": replays, "order": "number"}


def leaks_page(league: League, entrant: Row) -> Page:
    """Over the matches that count, beside a sample of the other entrants' results in theirs."""
    with league.reading() as transaction:
        table = latest_table(league, transaction)[1]
        kept = [
            row
            for row in transaction.rows("SELECT match, version FROM match_sums ORDER BY match")
            if row["match"] in table.matches
        ]
        is_own = [table.versions[row["version"]]["entrant"] == entrant["id"] for row in kept]
        own, others = (
            [row for row, flag in zip(kept, is_own, strict=True) if flag == side] for side in (True, False)
        )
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
