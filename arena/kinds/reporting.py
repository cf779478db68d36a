"""A run's report, its summary for the terminal and its JSON, with what its kind has to say."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arena.kinds.kind import kind_named
from arena.report import figures, page
from arena.report.dynamics import dynamics_sections
from arena.report.page_parts import Section
from arena.report.summary import Part, common_json
from arena.report.tables import printable
from arena.runs.storage.history_reader import load_game_of
from arena.runs.storage.run import StoredRun


def write_report(run: StoredRun) -> Path:
    kind = kind_named(run.kind)
    heading = page.Heading(kind.title, kind.verdict(run), kind.setting(run), kind.extent(run))
    return page.write_page(run, heading, _sections(run))


def save_figures(run: StoredRun, form: str) -> list[Path]:
    return figures.save_figures(run.folder, _sections(run), form)


def summarise(run: StoredRun, brief: bool) -> Iterator[Part]:
    for part in kind_named(run.kind).summary(run, brief):
        yield printable(part) if isinstance(part, str) else part


def as_json(run: StoredRun) -> dict[str, Any]:
    return common_json(run) | kind_named(run.kind).json(run)


def _sections(run: StoredRun) -> list[Section]:
    load_game_of(run.folder)
    return [*kind_named(run.kind).sections(run), *dynamics_sections(run)]
