"""A run's results as tables of text, for any medium to draw."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from arena.config.characters import is_printable
from arena.runs.storage.database import Row

_MAX_GAPS = 12


@dataclass(frozen=True)
class TextTable:
    """A table whose cells are already formatted."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    left_aligned: tuple[int, ...] = (0,)


def printable(text: object) -> str:
    """A user's text without the control characters that would steer a terminal."""
    return "".join(each if is_printable(each) or each == "\n" else repr(each)[1:-1] for each in str(text))


def figure_writer(rows: Sequence[Row]) -> Callable[[float | None], str]:
    """Shows enough decimals for two digits of the narrowest margin."""
    margins = [row["high"] - row["mean"] for row in rows if row["high"] is not None]
    narrowest = min((each for each in margins if each > 1e-9), default=1)
    decimals = min(max(1 - math.floor(math.log10(narrowest)), 1), 4)
    return lambda value: "-" if value is None else f"{value:+z,.{decimals}f}"


def margin_text(row: Row, figure: Callable[[float], str], prefix: str = "", unknown: str = "-") -> str:
    high = row[prefix + "high"]
    return unknown if high is None else "±" + figure(high - row[prefix + "mean"])[1:]


def possible_ranks(row: Row) -> str:
    return "-".join(map(str, sorted({row["best_rank"], row["worst_rank"]})))


def leaderboard_table(rows: Sequence[Row], unit: str, champion: str | None = None) -> TextTable:
    figure = figure_writer(rows)

    columns: list[tuple[str, str, Callable[[Row], Any]]] = [
        ("rank", "rank", lambda row: row["rank"]),
        ("name", "bot", lambda row: printable(row["name"]) + (" *" if row["name"] == champion else "")),
        ("mean", "mean", lambda row: figure(row["mean"])),
        ("high", "95%", lambda row: margin_text(row, figure)),
        ("best_rank", "could be", possible_ranks),
        ("raw_mean", "raw", lambda row: f"{figure(row['raw_mean'])} {margin_text(row, figure, 'raw_')}"),
        ("nash_rank", "Nash", lambda row: f"{figure(row['nash_rating'])} (#{row['nash_rank']})"),
        ("stage", "stage", lambda row: row["stage"]),
        ("hands", "hands", lambda row: f"{row['hands']:,}"),
        ("faults", "faults", lambda row: f"{row['faults']:,}"),
    ]
    shown = [(heading, cell) for key, heading, cell in columns if key in rows[0]]

    def unranked(row: Row) -> list[str]:
        return ["-", printable(row["name"]), "disqualified", *[""] * (len(shown) - 3)]

    cells = [[str(cell(row)) for _, cell in shown] if row["rank"] else unranked(row) for row in rows]
    return TextTable(f"Leaderboard, in {unit}", [heading for heading, _ in shown], cells, (1,))


def head_to_head_table(pairs: Sequence[Row], leaderboard: Sequence[Row]) -> TextTable:
    figure = figure_writer(pairs)
    met = {(row["name"], row["other"]): row for row in pairs}

    def cell(own: Row, other: Row) -> str:
        row = met.get((own["name"], other["name"]))
        if row is None or row["mean"] is None:
            return ""
        clear = row["low"] is not None and not row["low"] <= 0 <= row["high"]
        return figure(row["mean"]) + ("" if clear else "?")

    return TextTable(
        "Head to head: each row's mean at the tables shared with each column (? its interval includes 0)",
        ["bot", *(f"#{row['rank']}" for row in leaderboard)],
        [
            [f"#{own['rank']} {printable(own['name'])}", *(cell(own, other) for other in leaderboard)]
            for own in leaderboard
        ],
    )


def gaps_table(pairs: Sequence[Row], most: int = _MAX_GAPS) -> TextTable | None:
    """For bots that never share a table: each one's lead over the next, on the same deals."""
    names = list(dict.fromkeys(row["name"] for row in pairs))
    neighbours, title = (
        set(pairwise(names[:most])),
        "Paired differences" + f", of the first {most}" * (len(names) > most),
    )
    rows = [
        {"bot": row["name"], "over": row["other"], "verdict": row["verdict"]}
        | {key: row[f"gap_{key}"] for key in ("mean", "low", "high")}
        for row in pairs
        if (row["name"], row["other"]) in neighbours
    ]
    return verdict_table(title, rows, "bot", "over") if rows else None


def gauntlet_table(pairs: Sequence[Row], challenger: str) -> TextTable:
    rows = [row | {"against": row["other"]} for row in pairs if row["name"] == challenger]
    return verdict_table(printable(f"What {challenger} won at each bot's tables"), rows, "against")


def plain_table(title: str, rows: Sequence[Row]) -> TextTable:
    """Any rows, headed by their keys. A column of fractions has four digits in its largest."""

    def column(key: str) -> list[str]:
        values = [row[key] for row in rows]
        largest = max(
            (abs(each) for each in values if isinstance(each, float) and math.isfinite(each)), default=0
        )
        decimals = min(max(3 - math.floor(math.log10(largest or 1)), 0), 6)
        formats = {float: f"z,.{decimals}f", int: ","}
        return [
            "-" if each is None else printable(format(each, formats.get(type(each), ""))) for each in values
        ]

    keys = list(rows[0])
    words = tuple(place for place, key in enumerate(keys) if isinstance(rows[0][key], str))
    cells = [list(row) for row in zip(*map(column, keys), strict=True)]
    return TextTable(title, [key.replace("_", " ") for key in keys], cells, words)


def duration(microseconds: float | None) -> str:
    if microseconds is None:
        return "-"
    if microseconds >= 1000:
        return f"{microseconds / 1000:,.1f} ms"
    return "< 0.2 µs" if microseconds < 0.2 else f"{microseconds:.1f} µs"


def verdict_table(title: str, rows: Sequence[Row], *labels: str) -> TextTable:
    """Rows that have a mean, a high and a pair's verdict, after the columns that say what each is."""
    figure = figure_writer(rows)

    def cells(row: Row) -> list[str]:
        margin = margin_text(row, figure)
        return [*(printable(row[label]) for label in labels), figure(row["mean"]), margin, row["verdict"]]

    return TextTable(
        f"{title} (a verdict compares the two bots, allowing for the number of pairs)",
        [*labels, "mean", "95%", "verdict"],
        list(map(cells, rows)),
        (*range(len(labels)), len(labels) + 2),
    )


def styles_table(styles: Sequence[Row]) -> TextTable:
    shares = [key for key in ("enters", "raises", "folds", "shows_down") if any(row[key] for row in styles)]

    def cells(row: Row) -> list[str]:
        percents = [f"{row[key]:.0f}%" for key in shares]
        return [printable(row["name"]), *percents, duration(row["microseconds"]), f"{row['adjusted']:,}"]

    headings = ["bot", *(key.replace("_", " ") for key in shares), "a decision", "adjusted"]
    return TextTable("Styles", headings, list(map(cells, styles)))
