"""The parts that a page is made of."""

from dataclasses import dataclass, field
from typing import Any

from arena.report import charts
from arena.report.tables import TextTable


@dataclass
class Section:
    """One heading of a report, with its text, charts, table and replays."""

    title: str
    about: str = ""
    chart: charts.Spec | None = None
    small_charts: dict[str, charts.Spec] = field(default_factory=dict)
    table: TextTable | None = None
    folded: bool = False
    """Whether the table is shut until it is clicked."""
    more_tables: list[TextTable] = field(default_factory=list)
    """Each is folded under its title."""
    grids: dict[str, TextTable] = field(default_factory=dict)
    """Tables whose cells are coloured by their first letter."""
    lines: list[str] = field(default_factory=list)
    code: dict[str, str] = field(default_factory=dict)
    """By caption."""
    details: list[tuple[str, str]] = field(default_factory=list)
    replays: list[dict[str, Any]] = field(default_factory=list)
