"""What a run found, as data, and its three renderings: for the terminal, the page and the JSON."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from arena.report.page_parts import Section
from arena.report.tables import TextTable, printable
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun

Part = TextTable | str
_FACTS_OF_ALL = ("played", "hands", "decisions", "play_seconds", "unit", "seed", "winner", "notes")


@dataclass(frozen=True)
class Finding:
    """One thing that a run found. What is slow to make is given as a generator, so it waits until used."""

    parts: Iterable[Part] = ()
    """Its lines and tables, which are printed."""
    title: str = ""
    """With one, the page shows the same lines and tables under it."""
    sections: Iterable[Section] = ()
    """Its fuller form for the page, with any charts."""
    facts: Row = field(default_factory=dict)
    """Its keys in the JSON. Those with no value are left out."""
    tables: Sequence[str] = ()
    """The stored tables that go into the JSON."""
    verdict: str = ""
    """The first of a run's findings to have one gives the page its headline."""
    leads: bool = False
    """Whether it goes to the top of the page."""


def as_parts(findings: Iterable[Finding]) -> Iterator[Part]:
    for finding in findings:
        for part in finding.parts:
            yield printable(part) if isinstance(part, str) else part


def as_sections(findings: Iterable[Finding]) -> Iterator[Section]:
    for finding in sorted(findings, key=lambda each: not each.leads):
        if finding.title:
            yield _section_of(finding.title, finding.parts)
        yield from finding.sections


def as_object(run: StoredRun, findings: Iterable[Finding]) -> Row:
    """Some keys are in every run's, though they may be empty."""
    facts = {"run": str(run.folder)} | {key: getattr(run, key) for key in _FACTS_OF_ALL}
    tables: Row = {}
    for finding in findings:
        facts |= {key: value for key, value in finding.facts.items() if value is not None}
        tables |= {name: run.rows(name) for name in finding.tables}
    facts |= {"leaderboard": run.rows("leaderboard"), "styles": run.rows("styles")}
    if run.champion:
        facts["champion"] = {key: value for key, value in run.champion.items() if key != "files"}
    else:
        facts["pairs"] = run.rows("pairs")
    return facts | tables


def _section_of(title: str, parts: Iterable[Part]) -> Section:
    section = Section(title)
    for part in parts:
        if isinstance(part, str):
            section.lines.append(part)
        elif section.table:
            section.more_tables.append(part)
        else:
            section.table = part
    return section
