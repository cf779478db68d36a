"""A run's report, its summary for the terminal and its JSON, each made from its kind's findings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arena.kinds.kind import kind_named
from arena.report import figures, page
from arena.report.dynamics import dynamics_sections
from arena.report.findings import Finding, Part, as_object, as_parts, as_sections
from arena.report.page_parts import Section
from arena.runs.storage.history_reader import load_game_of
from arena.runs.storage.run import StoredRun


def write_report(run: StoredRun) -> Path:
    kind, findings = kind_named(run.kind), _findings(run)
    verdict = next((each.verdict for each in findings if each.verdict), "")
    heading = {"kind": kind.title, "setting": kind.setting(run), "extent": kind.extent(run)}
    return page.write_page(run, _sections(run, findings), conclusion=verdict, **heading)


def save_figures(run: StoredRun, form: str) -> list[Path]:
    return figures.save_figures(run.folder, _sections(run, _findings(run)), form)


def summarise(run: StoredRun, brief: bool) -> Iterator[Part]:
    return as_parts(_findings(run, brief))


def as_json(run: StoredRun) -> dict[str, Any]:
    return as_object(run, _findings(run))


def _findings(run: StoredRun, brief: bool = False) -> list[Finding]:
    return [*kind_named(run.kind).findings(run, brief), Finding(sections=dynamics_sections(run))]


def _sections(run: StoredRun, findings: list[Finding]) -> list[Section]:
    load_game_of(run.folder)
    return list(as_sections(findings))
