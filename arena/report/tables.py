"""A run's results as tables of text, for any medium to draw."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from arena.config.characters import is_printable
from arena.runs.storage.database import Row

OF_PAIRS = "(a verdict compares the two bots, allowing for the number of pairs)"
"""Ends the title of a table of such verdicts."""


@dataclass
class TextTable:
    """A table whose cells are already formatted. They may hold a user's text, which is made `printable`."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    left_aligned: tuple[int, ...] = (0,)

    def __post_init__(self) -> None:
        self.title, self.headings = printable(self.title), list(map(printable, self.headings))
        self.rows = [list(map(printable, row)) for row in self.rows]

    def as_text(self) -> "TextTable":
        """Without what only a page can show."""
        return self


Part = TextTable | str


def printable(text: object) -> str:
    """A user's text without the control characters that would steer a terminal."""
    if isinstance(text, str) and text.isprintable():
        return text
    return "".join(each if is_printable(each) or each == "\n" else repr(each)[1:-1] for each in str(text))


def decimals_for(rows: Sequence[Row]) -> int:
    """Enough for two digits of the narrowest margin."""
    margins = [row["high"] - row["mean"] for row in rows if row["high"] is not None]
    narrowest = min((each for each in margins if each > 1e-9), default=1)
    return min(max(1 - math.floor(math.log10(narrowest)), 1), 4)


def figure_writer(rows: Sequence[Row]) -> Callable[[float | None], str]:
    decimals = decimals_for(rows)
    return lambda value: "-" if value is None else f"{value:+z,.{decimals}f}"


def margin_text(row: Row, figure: Callable[[float], str], prefix: str = "", unknown: str = "-") -> str:
    high = row[prefix + "high"]
    return unknown if high is None else "±" + figure(high - row[prefix + "mean"])[1:]


def possible_ranks(row: Row) -> str:
    return "-".join(map(str, sorted({row["best_rank"], row["worst_rank"]})))


def leaderboard_table(rows: Sequence[Row], unit: str) -> TextTable:
    figure = figure_writer(rows)

    columns: list[tuple[str, str, Callable[[Row], Any]]] = [
        ("rank", "rank", lambda row: row["rank"]),
        ("name", "bot", lambda row: row["name"]),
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
        return ["-", row["name"], "disqualified", *[""] * (len(shown) - 3)]

    cells = [[str(cell(row)) for _, cell in shown] if row["rank"] else unranked(row) for row in rows]
    return TextTable(f"Leaderboard, in {unit}", [heading for heading, _ in shown], cells, (1,))


def plain_table(title: str, rows: Sequence[Row]) -> TextTable:
    """Any rows, headed by their keys. A column of fractions has four digits in its largest."""

    def column(key: str) -> list[str]:
        values = [row[key] for row in rows]
        largest = max(
            (abs(each) for each in values if isinstance(each, float) and math.isfinite(each)), default=0
        )
        decimals = min(max(3 - math.floor(math.log10(largest or 1)), 0), 6)
        formats = {float: f"z,.{decimals}f", int: ","}
        return ["-" if each is None else format(each, formats.get(type(each), "")) for each in values]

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


def verdict_table(title: str, rows: Sequence[Row], **labels: str) -> TextTable:
    """Rows that have a mean, a high and a verdict. `labels` head the keys that say what each row is."""
    figure, has_p = figure_writer(rows), any("corrected_p" in row for row in rows)

    def cells(row: Row) -> list[str]:
        tested = [p_text(row), row["verdict"]] if has_p else [row["verdict"]]
        return [*(row[key] for key in labels), figure(row["mean"]), margin_text(row, figure), *tested]

    headings = [*labels.values(), "mean", "95%", *(["Holm p"] if has_p else []), "verdict"]
    return TextTable(title, headings, list(map(cells, rows)), (*range(len(labels)), len(headings) - 1))


def p_text(row: Row) -> str:
    chance = row.get("corrected_p")
    return "-" if chance is None else "<0.001" if chance < 0.001 else f"{chance:.3f}"


def styles_table(styles: Sequence[Row]) -> TextTable:
    shares = [key for key in ("enters", "raises", "folds", "shows_down") if any(row[key] for row in styles)]

    def cells(row: Row) -> list[str]:
        percents = [f"{row[key]:.0f}%" for key in shares]
        return [row["name"], *percents, duration(row["microseconds"]), f"{row['adjusted']:,}"]

    headings = ["bot", *(key.replace("_", " ") for key in shares), "a decision", "adjusted"]
    return TextTable("Styles", headings, list(map(cells, styles)))
