"""What a run found, as a list of sections, and what the terminal, the page and the JSON each take from it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from arena.report.charts import Spec
from arena.report.page_parts import Detail, Grid, PageTable, Pairings
from arena.report.tables import Part, TextTable, printable
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun

MOST_ROWS = 1000
_FACTS_OF_ALL = ("played", "hands", "decisions", "play_seconds", "unit", "seed", "winner", "notes")


@dataclass
class Section:
    """One thing that a run found. What is slow to make is given as a function, which only the page calls."""

    title: str = ""
    """Without one, it is left off the page."""
    about: str = ""
    """The page's caption, on how to read it."""
    opening: str = ""
    """A sentence that comes before all else, printed and on the page."""
    parts: Sequence[Part] = ()
    """Its sentences and tables, printed and on the page."""
    code: dict[str, str] = field(default_factory=dict)
    """By name, printed and on the page."""
    printed: bool = True

    facts: Row = field(default_factory=dict)
    """Its keys in the JSON. Those with no value are left out."""
    json_tables: Sequence[str] = ()
    """The stored tables that go into the JSON."""

    verdict: str = ""
    """The first of a run's sections to have one gives the page its headline."""
    leads: bool = False
    """Whether it goes to the top of the page."""
    page_parts: Sequence[Part] = ()
    """Further sentences and tables, which would be too much for a terminal."""
    folded: bool = False
    """Whether its first table is shut until it is clicked, as any others are."""
    most_rows: int | None = None
    """Of a table on the page."""
    chart: Callable[[], Spec] | None = None
    figure: Callable[[], Spec] | None = None
    """A chart that is only saved as a file, since the page shows the same in a table, with whole names."""
    small_charts: Callable[[], dict[str, Spec]] = dict
    """By caption."""
    details: dict[str, list[Detail]] = field(default_factory=dict)
    """By heading."""
    replays: Callable[[], list[dict[str, Any]]] | None = None
    bots: Callable[[], dict[str, Any]] | None = None
    """Every bot's pairings and history, of which the reader picks one."""

    @property
    def anchor(self) -> str:
        return "-".join(self.title.lower().rstrip("?").split())

    @property
    def caption(self) -> str:
        return printable(f"{self.opening.strip()} {self.about}".strip())

    @property
    def lines(self) -> list[str]:
        return [printable(line) for line in self._of_type(str) if line]

    @property
    def tables(self) -> list[TextTable]:
        return [
            replace(each, rows=each.rows[: self.most_rows]) for each in self._of_type(TextTable, PageTable)
        ]

    @property
    def grids(self) -> list[Grid]:
        return self._of_type(Grid)

    @property
    def pairings(self) -> list[Pairings]:
        return self._of_type(Pairings)

    def _of_type(self, *types: type) -> list[Any]:
        return [part for part in (*self.parts, *self.page_parts) if type(part) in types]


def on_the_cut(count: int) -> str:
    """To follow the caption of a table of so many rows."""
    return f" The table has the first {MOST_ROWS:,} of {count:,} rows." if count > MOST_ROWS else ""


def unprinted(sections: Iterable[Section]) -> Iterator[Section]:
    return (replace(section, printed=False) for section in sections)


def for_terminal(sections: Iterable[Section]) -> Iterator[Part]:
    for section in (each for each in sections if each.printed):
        if section.opening:
            yield printable(section.opening)
        for part in section.parts:
            yield printable(part) if isinstance(part, str) else part.as_text()
        for name, text in section.code.items():
            yield printable(f"\n# {name}\n{text}")


def for_page(sections: Iterable[Section]) -> list[Section]:
    return sorted((each for each in sections if each.title), key=lambda each: not each.leads)


def for_json(run: StoredRun, sections: Iterable[Section]) -> Row:
    """Some keys are in every run's, though they may be empty."""
    facts = {"run": str(run.folder)} | {key: getattr(run, key) for key in _FACTS_OF_ALL}
    tables: Row = {}
    for section in sections:
        facts |= {key: value for key, value in section.facts.items() if value is not None}
        tables |= {name: run.rows(name) for name in section.json_tables}
    facts |= {"leaderboard": run.rows("leaderboard"), "styles": run.rows("styles")}
    if run.champion:
        facts["champion"] = {key: value for key, value in run.champion.items() if key != "files"}
    else:
        facts["pairs"] = run.rows("pairs")
    return facts | tables
