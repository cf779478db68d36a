"""A run's report, its summary for the terminal and its JSON, each made from its kind's findings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arena.kinds.kind import kind_named
from arena.report import page
from arena.report.dynamics import dynamics_sections
from arena.report.findings import Section, for_json, for_page, for_terminal, unprinted
from arena.report.tables import Part, printable
from arena.runs.storage.history_reader import load_game_of
from arena.runs.storage.run import StoredRun


def write_report(run: StoredRun) -> Path:
    load_game_of(run.folder)
    kind, findings = kind_named(run.kind), _findings(run)
    verdict = next((each.verdict for each in findings if each.verdict), "")
    heading = {"kind": kind.title, "setting": kind.setting(run), "extent": kind.extent(run)}
    return page.write_page(run, for_page(findings), conclusion=printable(verdict), **heading)


def save_figures(run: StoredRun, form: str) -> list[Path]:
    from arena.report import figures  # its renderer is slow to load

    return figures.save_figures(run.folder, for_page(_findings(run)), form)


def summarise(run: StoredRun, brief: bool) -> Iterator[Part]:
    return for_terminal(_findings(run, brief))


def as_json(run: StoredRun) -> dict[str, Any]:
    return for_json(run, _findings(run))


def _findings(run: StoredRun, brief: bool = False) -> list[Section]:
    return [*kind_named(run.kind).findings(run, brief), *unprinted(dynamics_sections(run))]
