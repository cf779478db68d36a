"""A bot's leaks in words and tables, for a terminal and for the report."""

import shlex
from collections.abc import Callable, Iterator
from itertools import groupby

from arena.report.findings import Section, for_terminal, unprinted
from arena.report.page_parts import Grid
from arena.report.summary import short_path
from arena.report.tables import Part, TextTable, figure_writer, margin_text
from arena.runs.storage.database import Row
from arena.runs.storage.leaks import DECISION, FIELD, Leaks, stored_leaks
from arena.runs.storage.run import StoredRun

_MOST_RANKED = 10
_HOW_TO_READ = (
    "A part's figure is what its hands add to the bot's result, with a 95% interval. "
    "▼ marks a gap that is clearly worse, and ▲ one that is clearly better.",
    "A leak is a decision that the bot makes clearly more often than the other, at a clear cost. "
    "The cost is an estimate, which supposes that the rest of the hand is played as the other would play it.",
)


def leak_sections(run: StoredRun) -> Iterator[Section]:
    stored = stored_leaks(run.folder)
    if run.hands and not stored:
        command = f"arena leaks {shlex.quote(short_path(run))} --bot NAME"
        yield Section("Leaks", f"To add here where a bot wins and loses, run: {command}")
    for leaks in stored:
        yield from unprinted(sections_on_leaks(leaks, run.unit))


def sections_on_leaks(leaks: Leaks, unit: str) -> Iterator[Section]:
    """A split that has a grid is printed only as that."""
    splits = dict(_split_tables(leaks, unit))
    tables = [*_largest(leaks, unit), *_frequency_table(leaks)]
    tables += [table for split, table in splits.items() if split not in leaks.grids]
    yield Section(
        f"Leaks of {leaks.name}",
        f"{tables[0].title}:" if tables else "",
        opening=conclusion(leaks, unit) + "\n",
        parts=[*tables, *_HOW_TO_READ, *leaks.notes],
        page_parts=[table for split, table in splits.items() if split in leaks.grids],
    )
    if leaks.grids:
        yield _grids(leaks, unit)


def leak_parts(run: StoredRun, leaks: Leaks) -> Iterator[Part]:
    yield f"Played {run.played}."
    yield from for_terminal(sections_on_leaks(leaks, run.unit))
    for row in leaks.ranked[:1]:
        words = shlex.join([short_path(run), "--bot", leaks.name, "--part", row["part"]])
        yield f"See such hands: arena replay {words} --sort loss"


def conclusion(leaks: Leaks, unit: str) -> str:
    whole, figure = leaks.rows[0], _figures(leaks)
    text = f"{leaks.name} makes {_mean(whole, figure)} {unit}, over {whole['hands']:,} hands."
    if whole["gap"] is None:
        return f"{text} There is no other bot to set it beside: name one with --beside."
    who = (
        "The rest of the field"
        if leaks.beside == FIELD
        else f"In its seats, on the same deals, {leaks.beside}"
    )
    text += f" {who} makes {figure(whole['beside_mean'])}: a gap of {_gap(whole, figure)}."
    if leaks.ranked:
        text += f" {_costliest(leaks.ranked[0], leaks.beside, figure)}"
    elif leaks.has_decisions:
        text += " No one decision stands out as a clear leak."
    else:
        text += " These figures were stored without its decisions, so they name no leak."
    return text


def _costliest(row: Row, beside: str, figure: Callable[[float], str]) -> str:
    theirs = "less often" if row["beside_share"] is None else f"{row['beside_share']:.0f}% of the time"
    return (
        f"Its largest leak costs {_cost(row, figure)}: {row['situation']}, "
        f"it {row['does']} {row['share']:.0f}% of the time. "
        f"There {beside} {row['does']} {theirs}, and {row['instead']} more often."
    )


def _largest(leaks: Leaks, unit: str) -> Iterator[TextTable]:
    figure, shown = _figures(leaks), leaks.ranked[:_MOST_RANKED]
    rows = [
        [
            row["situation"],
            _cost(row, figure),
            row["does"],
            _percent(row["share"]),
            _percent(row["beside_share"]),
            row["instead"],
        ]
        for row in shown
    ]
    some = f", the first {len(shown)} of {len(leaks.ranked)}" if len(shown) < len(leaks.ranked) else ""
    headings = ["situation", "cost", "it", "how often", leaks.beside, "which rather"]
    if rows:
        yield TextTable(f"Its leaks{some}, in {unit}", headings, rows, (0, 2, 5))


def _cost(row: Row, figure: Callable[[float], str]) -> str:
    return _gap(row, figure)[1:]


def _split_tables(leaks: Leaks, unit: str) -> Iterator[tuple[str, TextTable]]:
    figure = _figures(leaks)
    headings = ["part", "gap", leaks.name, "of its hands", leaks.beside, "of theirs"]
    parts = [row for row in leaks.rows[1:] if row["split"] != DECISION]
    for split, rows in groupby(parts, lambda row: row["split"]):
        cells = [
            [
                row["part"],
                _mark(row) + _gap(row, figure),
                _mean(row, figure),
                _percent(row["share"]),
                figure(row["beside_mean"]),
                _percent(row["beside_share"]),
            ]
            for row in rows
        ]
        yield split, TextTable(f"By {split}, in {unit}", headings, cells)


def _frequency_table(leaks: Leaks) -> Iterator[TextTable]:
    cells = [
        [
            row["figure"],
            _percent(row["mean"]),
            _percent(row["beside_mean"]),
            _gap(row, "{:+z.1f}".format),
            "" if not row["clear"] else "more" if row["gap"] > 0 else "less",
            f"{row['chances']:,}",
        ]
        for row in leaks.frequencies
    ]
    if cells:
        headings = ["figure", leaks.name, leaks.beside, "gap", "clearly", "chances"]
        yield TextTable("How often it does each thing, of the times that it could", headings, cells, (0, 4))


def _grids(leaks: Leaks, unit: str) -> Section:
    figure, heading = _figures(leaks), f"Leaks of {leaks.name} by starting hand"
    title = f"What it wins when it holds each, in {unit}"
    winnings = list(_grids_of(leaks, title, lambda row: f"{row['per_hand']:+z,.0f}"))
    if all(row["gap"] is None for row in leaks.rows if row["split"] in leaks.grids):
        return Section(heading, parts=winnings)
    title = f"What each adds to the gap, in {unit}"
    gaps = list(_grids_of(leaks, title, lambda row: _mark(row) + figure(row["gap"])))
    return Section(heading, parts=gaps, page_parts=winnings)


def _grids_of(leaks: Leaks, title: str, cell_of: Callable[[Row], str]) -> Iterator[Grid]:
    for split, (sides, tops, parts) in leaks.grids.items():
        rows = {row["part"]: row for row in leaks.rows if row["split"] == split}
        cells = [cell_of(rows[part]) if part in rows else "" for part in parts]
        lines = [[side, *cells[at * len(tops) : (at + 1) * len(tops)]] for at, side in enumerate(sides)]
        suited = ", suited above the diagonal" if list(sides) == list(tops) else ""
        yield Grid(f"By {split}{suited}. {title}", ["", *tops], [line for line in lines if any(line[1:])])


def _figures(leaks: Leaks) -> Callable[[float | None], str]:
    return figure_writer(leaks.rows[:1])


def _mean(row: Row, figure: Callable[[float], str]) -> str:
    return f"{figure(row['mean'])} {margin_text(row, figure, unknown='')}".strip()


def _gap(row: Row, figure: Callable[[float], str]) -> str:
    return "-" if row["gap"] is None else _mean({"mean": row["gap"], "high": row["gap_high"]}, figure)


def _mark(row: Row) -> str:
    return "" if not row["clear"] else "▼ " if row["gap"] < 0 else "▲ "


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}%"
