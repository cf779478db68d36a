"""Draws sections as HTML. A run's report is one file, which needs no network."""

import shlex
from functools import cache
from importlib import metadata
from pathlib import Path

import jinja2
from filelock import FileLock
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from arena.compiling.cache import code_folder, digest
from arena.locations import cache_folder
from arena.report.findings import Section
from arena.report.page_parts import TERMS
from arena.report.summary import short_path
from arena.runs.storage.files import write_whole
from arena.runs.storage.run import StoredRun

REPORT = "report.html"
_SCRIPTS = ("elements", "tables", "charts", "viewer", "start")
"""Joined in this order, they are page.js."""
TEMPLATES, STATIC = (Path(__file__).with_name(name) for name in ("templates", "static"))


@cache
def templates(*more: Path) -> Environment:
    """Everything is escaped unless it is marked as our own."""
    # Jinja notices a changed template, but not a change in the options below.
    compiled = code_folder(f"templates-{digest(Path(__file__).read_bytes(), jinja2.__version__)}")
    compiled.mkdir(parents=True, exist_ok=True)
    environment = Environment(
        loader=FileSystemLoader([*more, TEMPLATES]),
        bytecode_cache=FileSystemBytecodeCache(str(compiled)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["terms"] = TERMS
    return environment


def static_text(name: str) -> str:
    if name == "vega.js":
        return _vega()
    files = [f"{part}.js" for part in _SCRIPTS] if name == "page.js" else [name]
    return "\n".join((STATIC / file).read_text(encoding="utf-8") for file in files)


def _vega() -> str:
    """Vega and Vega-Lite as one script, under the notices that their licences ask for and the bundle lacks.

    Bundling takes seconds, so it is cached.
    """
    file = cache_folder() / f"vega-{metadata.version('vl-convert-python')}.js"
    if not file.is_file():
        import vl_convert

        with FileLock(file.with_suffix(".lock")):
            write_whole(file, vl_convert.javascript_bundle())
    return f"/*!\n{static_text('vega-licences.txt')}*/\n{file.read_text(encoding='utf-8')}"


def write_page(run: StoredRun, sections: list[Section], **heading: str) -> Path:
    page = templates().get_template("report.html")
    command = f"arena rerun {shlex.quote(short_path(run))}"
    inline = {name: Markup(static_text(name)) for name in ("page.css", "vega.js", "page.js")}
    html = page.render(run=run, sections=sections, inline=inline, command=command, **heading)
    write_whole(run.folder / REPORT, html.encode(errors="backslashreplace").decode())
    return run.folder / REPORT
