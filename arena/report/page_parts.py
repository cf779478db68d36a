"""The parts that a page is made of, in a report and in a league."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from arena.report.tables import TextTable
from arena.runs.storage.database import Row

GOOD, BAD, UNCLEAR = "good", "bad", "unclear"
TERMS = {
    "95%": "The true figure lies within this of the one shown, 19 times in 20.",
    "could be": "The ranks that it could really hold, given the luck that is left.",
    "raw": "The same result before luck was removed.",
    "Nash": "The result against the mix of entrants that is hardest to beat, so beating weak ones counts for "
    "nothing. The best is 0.",
    "Holm p": "The chance of so large a gap from luck alone, allowing for the number of comparisons.",
    "n0": "The rounds after which the expected win equals one standard deviation.",
    "risk of ruin": "The chance of losing the whole bankroll, if the measured edge is the true one. It says "
    "little until that edge is clear.",
    "adjusted": "Actions that the rules changed, such as a raise that was too small.",
}
"""Under any table, those of its headings are explained."""


class Bar(NamedTuple):
    """An interval, in percent of a scale's width."""

    low: float
    mean: float
    high: float
    zero: float
    tone: str


@dataclass
class PageTable(TextTable):
    """Each of these is by row. Links and badges go with the first column of text."""

    bars: Sequence[Bar | None] = ()
    links: Sequence[str] = ()
    badges: Mapping[int, str] = field(default_factory=dict)

    def as_text(self) -> TextTable:
        """A badge becomes a star."""
        rows = [list(row) for row in self.rows]
        for place in self.badges:
            rows[place][self.left_aligned[0]] += " *"
        return TextTable(self.title, self.headings, rows, self.left_aligned)


class Grid(TextTable):
    """On a page, its cells are coloured by their first letter."""


def with_bars(table: TextTable, rows: Sequence[Row], by_verdict: bool = False, **more: Any) -> PageTable:
    """`rows` have the `mean`, `low` and `high` of the table's own. A bar is coloured if it excludes 0."""
    ends = [0, *(row[key] for row in rows for key in ("low", "mean", "high") if row[key] is not None)]
    least, width = min(ends), max(ends) - min(ends) or 1

    def bar(row: Row) -> Bar | None:
        mean = row["mean"]
        if mean is None:
            return None
        low, high = (mean if row[key] is None else row[key] for key in ("low", "high"))
        tone = {"better": GOOD, "worse": BAD}.get(row["verdict"], UNCLEAR) if by_verdict else tone_of(row)
        return Bar._make((*(round(100 * (each - least) / width, 1) for each in (low, mean, high, 0)), tone))

    return PageTable(
        table.title, table.headings, table.rows, table.left_aligned, list(map(bar, rows)), **more
    )


def tone_of(row: Row) -> str:
    if row["low"] is None or row["low"] <= 0 <= row["high"]:
        return UNCLEAR
    return GOOD if row["mean"] > 0 else BAD


@dataclass(frozen=True)
class Cell:
    """One pairing, in a grid."""

    figure: str
    tone: str
    strength: float
    """From 0 to 1."""
    says: str


@dataclass(kw_only=True)
class Pairings(TextTable):
    """Each row's result against each column. Columns go by the rows' numbers, so that no name is cut."""

    names: list[str]
    cells: list[list[Cell | None]]
    unclear_means: str


class Detail(NamedTuple):
    """A line that opens."""

    summary: str
    text: str
    hand: str = ""
    """The key of a hand in the page's viewer."""
