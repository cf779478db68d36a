"""What the web app's pages show. None has a seed, or another entrant's source, genes or log."""

import time
from collections.abc import Sequence
from typing import Any

from arena.config.yaml_text import dump_yaml
from arena.errors import counted
from arena.league.entrants import deadline_of, in_words
from arena.league.grading import evidence_rows
from arena.league.standings import LeagueTable, current_purpose, hands_for
from arena.league.store import FINAL, WAITING, League, Transaction
from arena.report import charts
from arena.report.findings import Section
from arena.report.page_parts import with_bars
from arena.report.rankings import IN_A_GRID, head_to_head, verdict
from arena.report.tables import TextTable, figure_writer, margin_text, possible_ranks
from arena.runs.storage.database import Row

Page = dict[str, Any]

_EVIDENCE_SHOWN = 30
_OWN_REFRESH_SECONDS, _REFRESH_SECONDS = 2, 10


def standings_page(league: League, visitor: Row | None = None) -> Page:
    with league.reading() as transaction:
        table = LeagueTable(league, transaction)
        rows = table.standings()
        names = [row["name"] for row in rows]
        pairs = table.meetings(
            [version for version, row in table.versions.items() if row["name"] in names[:IN_A_GRID]]
        )
        history = _history(league, transaction, names[: charts.MAX_LINES])
        waiting = transaction.value("SELECT count(*) FROM versions WHERE status = ?", WAITING)
        deadline = deadline_of(transaction, None)
        extended = transaction.value("SELECT count(*) FROM entrants WHERE deadline > ?", time.time())
    unit, sections = league.rules.unit, []
    heading = (
        "Standings"
        if table.purpose != FINAL
        else "The final, so far"
        if table.unplayed
        else "Final standings"
    )
    if pairs:
        sections.append(head_to_head(pairs, names, unit, "Each entrant's page has all of its own."))
    if history and len(names) > charts.MAX_LINES:
        history.about += f" These are the first {charts.MAX_LINES}. Each entrant's page has its own."
    return {
        "heading": heading,
        "lead": verdict(rows, unit, pairs, bool(table.unplayed)) if rows else "",
        "progress": _progress(table, waiting) + _on_extensions(extended * _has_passed(deadline)),
        "table": _standings_table(rows, unit, visitor) if rows else None,
        "sections": [*sections, *filter(None, [history])],
        "rules": dump_yaml(
            league.rules.public | {"league": league.rules.options.model_dump(exclude={"title"})}
        ),
        "closed": _has_passed(deadline),
        "deadline": deadline and in_words(deadline),
        "refresh": _REFRESH_SECONDS if waiting or table.unplayed else "",
    }


def what_is_played(league: League) -> str:
    with league.reading() as transaction:
        hands = hands_for(league, current_purpose(transaction))
    return f"{league.rules.conditions}. In a match each bot plays {league.rules.length_in_words(hands)}."


def _progress(table: LeagueTable, waiting: int) -> str:
    """What is happening, and how far it is."""
    checks = f"{counted(waiting, 'upload')} to be checked. " if waiting else ""
    if table.unplayed:
        total = counted(len(table.matches) + len(table.unplayed), "match")
        done = f"{len(table.matches):,} of {total} played."
        start = "The final has begun: " if table.purpose == FINAL else ""
        caveat = " Every rank is provisional." if table.matches else ""
        return f"{checks}{start}{done}{caveat}"
    if table.matches:
        return checks
    return checks + (
        "One bot is in, and waits for an opponent." if table.versions else "No bot is in play yet."
    )


def _on_extensions(count: int) -> str:
    return f" Ranks can still change, with {counted(count, 'extension')} open." if count else ""


def _standings_table(rows: list[Row], unit: str, visitor: Row | None) -> TextTable:
    figure = figure_writer(rows)
    cells = [
        [str(row["rank"]), row["name"], figure(row["mean"]), margin_text(row, figure), possible_ranks(row)]
        + [f"{row[key]:,}" for key in ("version", "hands", "faults")]
        for row in rows
    ]
    headings = ["rank", "entrant", "score", "95%", "could be", "version", "hands", "faults"]
    badges = {place: "you" for place, row in enumerate(rows) if visitor and row["entrant"] == visitor["id"]}
    links = [f"/entrants/{row['entrant']}" for row in rows]
    return with_bars(
        TextTable(f"Standings, in {unit}", headings, cells, (1,)), rows, links=links, badges=badges
    )


def _history(league: League, transaction: Transaction, names: Sequence[str]) -> Section | None:
    rows = transaction.rows(
        f"""SELECT name, update_number AS "update", mean FROM history JOIN entrants ON entrants.id = entrant
        WHERE name IN ({",".join("?" * len(names))})""",
        *names,
    )
    if len({row["update"] for row in rows}) < 2:
        return None
    names = [name for name in names if any(row["name"] == name for row in rows)]
    chart = charts.lines(charts.thinned(rows, "update"), "update", "mean", names, "update", league.rules.unit)
    return Section(
        "History", "The score after each batch of new entries, before any final.", chart=lambda: chart
    )


def entrant_page(league: League, entrant: int) -> Page | None:
    with league.reading() as transaction:
        if (name := transaction.value("SELECT name FROM entrants WHERE id = ?", entrant)) is None:
            return None
        return {"name": name, **_results(league, transaction, entrant, name, is_own=False)}


def own_page(league: League, entrant: Row) -> Page:
    with league.reading() as transaction:
        versions = transaction.rows(
            "SELECT * FROM versions WHERE entrant = ? ORDER BY id DESC", entrant["id"]
        )
        evidence = evidence_rows(transaction, entrant["name"])[::-1]
        deadline = deadline_of(transaction, entrant)
        results = _results(league, transaction, entrant["id"], entrant["name"], is_own=True)
    shown = ("number", "status", "verdict", "file_name", "sha256", "output")
    is_checking = any(row["status"] == WAITING for row in versions)
    return results | {
        "versions": [
            {key: row[key] for key in shown}
            | {"received": in_words(row["received"]), "in_play": row["id"] == results["version"]}
            for row in versions
        ],
        "evidence": evidence[:_EVIDENCE_SHOWN],
        "evidence_count": len(evidence),
        "deadline": deadline and in_words(deadline),
        "closed": _has_passed(deadline),
        "refresh": _OWN_REFRESH_SECONDS if is_checking else results["refresh"],
    }


def _results(league: League, transaction: Transaction, entrant: int, name: str, is_own: bool) -> Page:
    table = LeagueTable(league, transaction)
    version = next((version for version, row in table.versions.items() if row["entrant"] == entrant), None)
    rows, unit = table.standings(), league.rules.unit
    standing = next((row for row in rows if row["entrant"] == entrant), None)
    meetings = sorted(table.meetings([version] if version else []), key=lambda row: row["mean"])
    played = table.matches_of(version) if version else []
    to_play = sum(version in group for group in table.unplayed.values())
    if standing:
        figure = figure_writer(rows)
        score = f"{figure(standing['mean'])} {margin_text(standing, figure, unknown='')}".strip()
        place = f"Ranked {standing['rank']} of {len(rows):,}"
        if table.purpose == FINAL:
            place += " in the final"
        place += f", with version {standing['version']}: {score} {unit}."
        if standing["best_rank"] < standing["worst_rank"]:
            place += f" Its true rank could be {possible_ranks(standing)}."
        if standing["faults"]:
            place += f" It made {counted(standing['faults'], 'fault')} in those matches."
    elif not version:
        place = "Not ranked: no version is in play."
    else:
        why = "the final has begun" if table.purpose == FINAL else "its first match is to come"
        place = f"Not ranked yet: {why if to_play else 'it waits for an opponent'}."
    if table.unplayed and version:
        place += f" It has played {len(played):,} of its {counted(len(played) + to_play, 'match')}."
        if standing:
            place += " The rank is provisional until all the league's are played."
    is_waiting = bool(version and (table.unplayed or not standing))
    return {
        "version": version,
        "place": place,
        "meetings": _meetings_table(meetings, unit, is_own) if meetings else None,
        "history": _history(league, transaction, [name]),
        "one_match": played[0] if len(played) == 1 else None,
        "has_played": bool(played),
        "refresh": (_OWN_REFRESH_SECONDS if is_own and to_play else _REFRESH_SECONDS) if is_waiting else "",
    }


def _meetings_table(meetings: list[Row], unit: str, with_hands: bool) -> TextTable:
    figure = figure_writer(meetings)
    cells = [
        [row["other"], figure(row["mean"]), margin_text(row, figure), f"{row['hands']:,}"] for row in meetings
    ]
    table = TextTable(f"Its pairings, in {unit}", ["against", "score", "95%", "hands"], cells)
    links = [f"/me/matches/{row['match']}" if with_hands else "" for row in meetings]
    return with_bars(table, meetings, links=links)


def _has_passed(deadline: float | None) -> bool:
    return bool(deadline and deadline < time.time())
