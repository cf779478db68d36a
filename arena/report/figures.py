"""Saves a report's charts and tables as files of their own, for a paper."""

import re
from collections.abc import Iterator
from pathlib import Path

import vl_convert

from arena.errors import ArenaError
from arena.report.charts import Spec
from arena.report.findings import Section
from arena.report.latex import as_latex
from arena.report.tables import Part
from arena.runs.plan import distinct

FIGURES = "figures"
_WIDTH, _SMALL_WIDTH = 520, 220
_LONGEST_NAME = 100


def save_figures(folder: Path, sections: list[Section], form: str) -> list[Path]:
    """As `svg` or `pdf`, every chart; as `latex`, every table."""
    if form == "latex":
        made = [(name, as_latex(parts).encode()) for each in sections for name, parts in _tables(each)]
    else:
        made = [(name, _drawn(spec, form)) for each in sections for name, spec in _charts(each)]
    if not made:
        raise ArenaError(f"This run's report has no {'tables' if form == 'latex' else 'charts'}.")
    (folder / FIGURES).mkdir(exist_ok=True)
    stems = distinct(
        [re.sub(r"[^a-z0-9]+", "-", name.lower())[:_LONGEST_NAME].strip("-") for name, _ in made]
    )
    files = [folder / FIGURES / f"{stem}.{'tex' if form == 'latex' else form}" for stem in stems]
    for file, (_, content) in zip(files, made, strict=True):
        file.write_bytes(content)
    return files


def _tables(section: Section) -> Iterator[tuple[str, list[Part]]]:
    about = [section.caption] if section.caption else []
    for place, table in enumerate(section.tables):
        yield (f"{section.title} {table.title}", [table]) if place else (section.title, [*about, table])
    for grid in section.grids:
        yield f"{section.title} {grid.title}", [*about, grid]


def _charts(section: Section) -> Iterator[tuple[str, Spec]]:
    if chart := section.chart or section.figure:
        yield section.title, chart() | {"width": _WIDTH}
    for name, spec in section.small_charts().items():
        yield f"{section.title} {name}", spec | {"width": _SMALL_WIDTH, "title": name}


def _drawn(spec: Spec, form: str) -> bytes:
    """A file has no window to fit, so it grows to hold its labels whole."""
    look = spec["config"] | {"font": "sans-serif", "background": "white"}
    look |= {part: look[part] | {"labelLimit": 0} for part in ("axis", "legend")}
    spec = spec | {"config": look}
    return vl_convert.vegalite_to_pdf(spec) if form == "pdf" else vl_convert.vegalite_to_svg(spec).encode()
