"""Findings on a tournament's results: the leaderboard, the pairings, and each bot by itself."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from arena.report import charts
from arena.report.findings import Section
from arena.report.page_parts import with_bars
from arena.report.rankings import head_to_head, verdict
from arena.report.summary import BRIEF_ROWS, on_the_rest
from arena.report.tables import OF_PAIRS, TextTable, decimals_for, leaderboard_table, verdict_table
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


def leaderboard(run: StoredRun, shown: list[Row], headline: str = "") -> Section:
    """An elimination has a table for each stage, since figures from different fields can't be compared."""
    champion, ranked = run.champion["name"] if run.champion else None, ranked_names(run)
    bots = {name: f"#bot-{place}" for place, name in enumerate(ranked) if len(ranked) > 2 and not champion}

    def table(own: list[Row]) -> TextTable:
        badges = {place: "champion" for place, row in enumerate(own) if row["name"] == champion}
        links = [bots.get(row["name"], "") for row in own]
        return with_bars(leaderboard_table(own, run.unit), own, links=links, badges=badges)

    last, *earlier = (list(own) for _, own in groupby(shown, lambda row: row.get("stage")))
    about, tables = f"In {run.unit}.", [table(last)]
    if earlier:
        about += " These played the last stage. The others met other fields, so each stage has its own table."
    for own in earlier:
        title = f"Out after stage {own[0]['stage']}" if own[0]["stage"] else "Disqualified"
        tables.append(replace(table(own), title=title))
    return Section(
        "Leaderboard",
        about,
        parts=[*tables, *on_the_rest(run, shown)],
        page_parts=[note for note in run.notes if note != headline],
        verdict=headline,
        figure=(lambda: charts.intervals(last, run.unit, champion)) if run.hands else None,
    )


def meetings(run: StoredRun, shown: list[Row], brief: bool) -> Iterator[Section]:
    names, pairs = ranked_names(run), run.rows("pairs")
    if not names:
        return
    have_met = any(row["hands"] for row in pairs)
    if challenger := challenger_in(run):
        others, title = (
            {row["name"] for row in shown},
            f"What {challenger} won at each bot's tables {OF_PAIRS}",
        )
        own = [row for row in pairs if row["name"] == challenger and row["other"] in others]
        table = with_bars(verdict_table(title, own, other="against"), own, by_verdict=True)
        yield Section("Head to head", f"{title}, in {run.unit}.", parts=[table])
    elif have_met:
        leaders = names if len(names) <= _MAX_HEAD_TO_HEAD else _finalists(run)
        section = head_to_head(
            pairs, leaders, run.unit, "" if run.champion else "Any bot's are under Each bot."
        )
        section.printed = 2 < len(leaders) <= _MAX_HEAD_TO_HEAD
        if len(leaders) < len(names):
            section.about += " It has only the last stage."
        yield section
    if pairs and not have_met:
        yield from _paired_differences(pairs, run.unit, BRIEF_ROWS if brief else len(names))


def _finalists(run: StoredRun) -> list[str]:
    rows = [row for row in run.rows("leaderboard") if row["mean"] is not None]
    return [row["name"] for row in rows if row.get("stage") == rows[0].get("stage")]


def _paired_differences(pairs: list[Row], unit: str, most: int) -> Iterator[Section]:
    """For bots that never share a table."""
    names = list(dict.fromkeys(row["name"] for row in pairs))
    neighbours = set(pairwise(names[:most]))
    rows = [_as_gap(row) for row in pairs if (row["name"], row["other"]) in neighbours]
    some = f", of the first {most}" if len(names) > most else ""
    table = verdict_table(f"Paired differences{some} {OF_PAIRS}", rows, name="bot", other="over")
    about = f"Each bot's lead over the next, on the same deals, in {unit}."
    if rows:
        yield Section("Paired differences", f"{about} Verdicts allow for the number of pairs.", parts=[table])


def _as_gap(pair: Row) -> Row:
    return pair | {key: pair[f"gap_{key}"] for key in ("mean", "low", "high")}


def over_time(run: StoredRun) -> Iterator[Section]:
    leaders, history = _finalists(run), run.rows("history")
    if not leaders:
        return
    last = [row for row in history if row["stage"] == history[-1]["stage"]]
    stage = ", in the last stage" if last[0]["stage"] > 1 else ""
    about = f"Each bot's running mean{stage}. Early on, it is mostly luck."
    if len(leaders) > charts.MAX_LINES:
        about += f" These are the first {charts.MAX_LINES} of {len(leaders):,}. Any other is under Each bot."
    yield Section(
        "Winnings over time",
        about,
        chart=lambda: charts.lines(last, "hands", "mean", leaders, "hands played", run.unit),
    )


def each_bot(run: StoredRun) -> Iterator[Section]:
    """Bots that share no table are compared on the same deals."""
    names, pairs, what = ranked_names(run), run.rows("pairs"), "what it won at each other bot's tables"
    if not any(row["hands"] for row in pairs):
        pairs, what = list(map(_as_gap, pairs)), "its lead over each other bot on the same deals"
    about = f"Any bot's running mean, and {what}, in {run.unit}."
    paired = {row["name"] for row in pairs}
    if len(paired) < len(names):
        about += f" Pairings are kept only among the first {len(paired):,} bots."
    if len(names) > 2:
        yield Section("Each bot", about, bots=lambda: _bots_data(run, names, pairs))


def _bots_data(run: StoredRun, names: list[str], pairs: list[Row]) -> dict[str, Any]:
    decimals, places = decimals_for(pairs), {name: at for at, name in enumerate(names)}
    met: list[list[Any]] = [[] for _ in names]
    for row in (row for row in pairs if row["mean"] is not None):
        margin = None if row["high"] is None else round(row["high"] - row["mean"], decimals + 1)
        met[places[row["name"]]].append([places[row["other"]], round(row["mean"], decimals + 1), margin])
    curves = {}
    for (name, _), own in groupby(run.rows("history"), lambda row: (row["name"], row["stage"])):
        points = charts.thinned(list(own), "hands", _HISTORY_POINTS)
        curves[name] = [[row["hands"], round(row["mean"], decimals + 1)] for row in points]
    chart = charts.lines([], "hands", "mean", [], "hands played", run.unit) | {"height": 160}
    data = {"names": names, "met": met, "curves": [curves[name] for name in names], "decimals": decimals}
    return data | {"chart": chart}
