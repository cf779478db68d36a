"""Findings on a tournament's results: the leaderboard, the pairings, and each bot by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from arena.report import charts
from arena.report.findings import Finding
from arena.report.page_parts import Section, with_bars
from arena.report.rankings import head_to_head, verdict
from arena.report.summary import on_the_rest
from arena.report.tables import (
    TextTable,
    figure_writer,
    gaps_table,
    gauntlet_table,
    head_to_head_table,
    leaderboard_table,
)
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun, challenger_in
from arena.runs.storage.states import RunState

_HISTORY_POINTS = 32
_MAX_HEAD_TO_HEAD = 10


def standing(run: StoredRun) -> str:
    if challenger_in(run) and not run.winner:
        with open_database(run.folder) as database:
            return RunState(database).standing or "There is no winner."
    return verdict(run.rows("leaderboard"), run.unit, run.rows("pairs"))


def ranked_names(run: StoredRun) -> list[str]:
    return [row["name"] for row in run.rows("leaderboard") if row["mean"] is not None]


def leaderboard(run: StoredRun, shown: list[Row], headline: str = "") -> Finding:
    table = leaderboard_table(shown, run.unit, run.champion["name"] if run.champion else None)
    return Finding(
        [table, *on_the_rest(run, shown)], sections=_on_leaderboard(run, headline), verdict=headline
    )


def meetings(run: StoredRun, shown: list[Row]) -> Finding:
    return Finding(_meetings_tables(run, shown), sections=_on_meetings(run))


def _on_leaderboard(run: StoredRun, headline: str) -> Iterator[Section]:
    """An elimination has a table for each stage, since figures from different fields can't be compared."""
    rows, champion = run.rows("leaderboard"), run.champion["name"] if run.champion else None
    ranked = ranked_names(run)
    bots = {name: f"#bot-{place}" for place, name in enumerate(ranked)} if _has_each_bot(run, ranked) else {}

    def table(own: list[Row]) -> TextTable:
        badges = {place: "champion" for place, row in enumerate(own) if row["name"] == champion}
        links = [bots.get(row["name"], "") for row in own]
        return with_bars(leaderboard_table(own, run.unit), own, links=links, badges=badges)

    last, *earlier = (list(own) for _, own in groupby(rows, lambda row: row.get("stage")))
    about = f"In {run.unit}."
    if earlier:
        about += " These played the last stage. The others met other fields, so each stage has its own table."
    section = Section(
        "Leaderboard", about, table=table(last), lines=[note for note in run.notes if note != headline]
    )
    section.figure = charts.intervals(last, run.unit, champion) if run.hands else None
    for own in earlier:
        title = f"Out after stage {own[0]['stage']}" if own[0]["stage"] else "Disqualified"
        section.more_tables.append(replace(table(own), title=title))
    yield section


def _meetings_tables(run: StoredRun, shown: list[Row]) -> Iterator[TextTable]:
    names, pairs = {row["name"] for row in shown}, run.rows("pairs")
    have_met = any(row["hands"] for row in pairs)
    if challenger := challenger_in(run):
        yield gauntlet_table([row for row in pairs if row["other"] in names], challenger)
    elif have_met and 2 < len(shown) <= _MAX_HEAD_TO_HEAD:
        yield head_to_head_table(pairs, [row for row in shown if row["rank"]])
    gaps = None if have_met else gaps_table(pairs)
    if gaps:
        yield gaps


def _on_meetings(run: StoredRun) -> Iterator[Section]:
    names = ranked_names(run)
    if not names:
        return
    pairs, history = run.rows("pairs"), run.rows("history")
    last = [row for row in history if row["stage"] == history[-1]["stage"]]
    finalists = {row["name"] for row in last}
    leaders = [name for name in names if name in finalists]
    if challenger := challenger_in(run):
        table, own = gauntlet_table(pairs, challenger), [row for row in pairs if row["name"] == challenger]
        yield Section("Head to head", f"{table.title}, in {run.unit}.", table=with_bars(table, own, True))
    elif any(row["hands"] for row in pairs):
        section = head_to_head(pairs, leaders, run.unit, "Any bot's are under Each bot.")
        if len(leaders) < len(names):
            section.about += " It has only the last stage."
        yield section
    elif gaps := gaps_table(pairs, len(names)):
        about = f"Each bot's lead over the next, on the same deals, in {run.unit}."
        yield Section("Paired differences", f"{about} Verdicts allow for the number of pairs.", table=gaps)
    stage = ", in the last stage" if last[0]["stage"] > 1 else ""
    about = f"Each bot's running mean{stage}. Early on, it is mostly luck."
    if len(leaders) > charts.MAX_LINES:
        about += f" These are the first {charts.MAX_LINES} of {len(leaders):,}. Any other is under Each bot."
    yield Section(
        "Winnings over time", about, charts.lines(last, "hands", "mean", leaders, "hands played", run.unit)
    )
    if _has_each_bot(run, names):
        yield _each_bot(run, names, pairs, history)


def _has_each_bot(run: StoredRun, names: Sequence[str]) -> bool:
    return len(names) > 2


def _each_bot(run: StoredRun, names: list[str], pairs: list[Row], history: list[Row]) -> Section:
    """Bots that share no table are compared on the same deals."""
    prefix = "" if any(row["hands"] for row in pairs) else "gap_"
    pairs = [row | {key: row[prefix + key] for key in ("mean", "low", "high")} for row in pairs]
    decimals, places = (
        len(figure_writer(pairs)(0).partition(".")[2]),
        {name: at for at, name in enumerate(names)},
    )
    met: list[list[Any]] = [[] for _ in names]
    for row in (row for row in pairs if row["mean"] is not None):
        margin = None if row["high"] is None else round(row["high"] - row["mean"], decimals + 1)
        met[places[row["name"]]].append([places[row["other"]], round(row["mean"], decimals + 1), margin])
    curves = {}
    for (name, _), own in groupby(history, lambda row: (row["name"], row["stage"])):
        points = charts.thinned(list(own), "hands", _HISTORY_POINTS)
        curves[name] = [[row["hands"], round(row["mean"], decimals + 1)] for row in points]
    what = (
        "its lead over each other bot on the same deals"
        if prefix
        else "what it won at each other bot's tables"
    )
    about = f"Any bot's running mean, and {what}, in {run.unit}."
    paired = {row["name"] for row in pairs}
    if len(paired) < len(names):
        about += f" Pairings are kept only among the first {len(paired):,} bots."
    chart = charts.lines([], "hands", "mean", [], "hands played", run.unit) | {"height": 160}
    data = {"names": names, "met": met, "curves": [curves[name] for name in names], "decimals": decimals}
    return Section("Each bot", about, bots=data | {"chart": chart})
