"""Findings on an evolution's genomes: its champion, any front, its genes and their descent."""

import json
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from typing import Any

import numpy as np

from arena.errors import counted
from arena.players.gene_arrays import is_packed
from arena.report import charts
from arena.report.family import ancestry
from arena.report.findings import Section
from arena.report.progress import race_table
from arena.report.summary import BRIEF_ROWS
from arena.report.tables import Part, TextTable, figure_writer, margin_text
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import EvolutionState

_MAX_PAIRS = 15


def champion(run: StoredRun) -> Iterator[Section]:
    assert run.champion is not None
    name, genes = run.champion["name"], run.champion["genes"]
    with open_database(run.folder) as database:
        state = EvolutionState(database)
        words, race = state.champion_in_words, state.race.note if state.race else ""
    rows, trees = run.rows("race"), _trees_among(genes)
    in_brief = ", ".join(_genes_in_brief(genes, trees))
    yield Section(parts=[f"* Champion, chosen on other deals than these: {name}, with {in_brief}."])
    parts: list[Part] = [race_table(rows), *words] if rows else [*words]
    yield Section("The champion", race, code=trees, page_parts=parts, folded=True, leads=True)


def front(run: StoredRun, brief: bool) -> Iterator[Section]:
    rows = run.rows("front")
    if not rows:
        return
    names = _objectives(rows)
    section = Section(
        "The front",
        f"The genomes of the last pool that no other beat on every objective, each scored again on "
        f"{rows[0]['hands']:,} fresh hands, with 95% intervals. More is better on every axis. A grey one is "
        f"dominated: on these hands, another did beat it. "
        f"The ringed one is the champion, chosen by {names[0]}.",
        parts=[_front_table(rows, BRIEF_ROWS if brief else len(rows))],
        json_tables=["front"],
        folded=True,
        leads=True,
    )
    pairs = list(islice(combinations(names, 2), _MAX_PAIRS + 1))
    if len(pairs) == 1:
        section.chart = lambda: _scatter(rows, *pairs[0], 340)
    else:
        section.small_charts = lambda: {
            f"{y} and {x}": _scatter(rows, y, x, 200) for y, x in pairs[:_MAX_PAIRS]
        }
    if len(pairs) > _MAX_PAIRS:
        section.about += f" Only the first {_MAX_PAIRS} pairs are drawn."
    yield section


def _genes_in_brief(genes: dict[str, Any], trees: Collection[str]) -> Iterator[str]:
    arrays = [name for name, value in genes.items() if is_packed(value) or np.ndim(value) > 1]
    for name, value in genes.items():
        if name not in arrays:
            yield f"{name} as below" if name in trees else f"{name} = {_rounded(value)}"
    if arrays:
        yield f"{counted(len(arrays), 'array')} in champion.yaml"


def _rounded(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_rounded, value[:12]))}{', ...' if len(value) > 12 else ''}]"
    return f"{value:.3g}" if isinstance(value, float) else json.dumps(value)


def _trees_among(genes: dict[str, Any]) -> dict[str, str]:
    """No other gene's value is lines of text."""
    return {name: value for name, value in genes.items() if isinstance(value, str) and value.endswith("\n")}


def _front_table(rows: Sequence[Row], most: int) -> TextTable:
    """The champion, and up to so many in all, spread along the front."""
    count = min(most, len(rows))
    shown = [rows[step * (len(rows) - 1) // max(count - 1, 1)] for step in range(count)]
    headings, cells = ["bot"], [[row["name"] + (" *" if row is rows[0] else "") for row in shown]]
    for name in _objectives(rows):
        own = [_interval(row, name) for row in shown]
        headings.append(name)
        if all(each["low"] == each["high"] for each in own):
            cells.append([f"{each['mean']:z,.6g}" for each in own])
        else:
            figure = figure_writer(own)
            cells.append([f"{figure(each['mean'])} {margin_text(each, figure)}" for each in own])
    cells += [["yes" if row["dominated"] else "" for row in shown], [row["file"] for row in shown]]
    title = "The front, on fresh deals, with 95% intervals"
    if count < len(rows):
        title += f" ({count} of its {len(rows):,} members)"
    last = len(headings) + 1
    return TextTable(
        title,
        [*headings, "dominated", "file"],
        list(map(list, zip(*cells, strict=True))),
        (0, last - 1, last),
    )


def on_breeding(run: StoredRun) -> Iterator[Section]:
    with open_database(run.folder) as database:
        is_panel = EvolutionState(database).progress_on_panel and len(run.rows("panel")) > 1
    field = "the panel" if is_panel else "the field"
    about = (
        f"Each evening's leader against {field}, always on the same deals. "
        "Weak opponents show who takes most from bad play, which can fall as the pool improves."
    )
    chart = partial(charts.band, run.rows("progress"), "mean", run.unit, 260)
    yield Section(f"Strength against {field}", about, chart=chart, leads=True)
    if genes := run.rows("genes"):
        yield _on_genes(run, genes)
    about = "The last pool's ancestors. The champion is the large dot, and its own line is green."
    yield Section("Family tree", about, chart=lambda: _family_tree(run), leads=True)


def _family_tree(run: StoredRun) -> charts.Spec:
    assert run.champion is not None
    living = {row["name"] for row in run.rows("leaderboard")}
    with open_database(run.folder) as database:
        return charts.family_tree(*ancestry(database.newest_first("genomes"), living, run.champion["name"]))


def _on_genes(run: StoredRun, genes: list[Row]) -> Section:
    spreads: dict[tuple[str, str], list[Row]] = {}
    for row in genes:
        spreads.setdefault((row["bot"], row["gene"]), []).append(row)
    about = "The pool's median, and the band that holds four in five."
    if len(spreads) > charts.MAX_GENES:
        about += f" These are the first {charts.MAX_GENES} of {len(spreads):,}."
    return Section("Genes", about, small_charts=lambda: dict(_gene_charts(run, spreads)), leads=True)


def _gene_charts(
    run: StoredRun, spreads: dict[tuple[str, str], list[Row]]
) -> Iterator[tuple[str, charts.Spec]]:
    with open_database(run.folder) as database:
        labels = EvolutionState(database).gene_labels
    several = len({bot for bot, _ in spreads}) > 1
    for (bot, gene), rows in islice(spreads.items(), charts.MAX_GENES):
        label, options = labels.get(bot, {}).get(gene, (gene, ()))
        yield f"{bot}: {label}" if several else label, charts.band(rows, "median", None, 110, options=options)


def _objectives(rows: Sequence[Row]) -> list[str]:
    return [key for key in rows[0] if f"{key}_low" in rows[0]]


def _interval(row: Row, name: str) -> Row:
    return {"mean": row[name], "low": row[f"{name}_low"], "high": row[f"{name}_high"]}


def _scatter(rows: Sequence[Row], y: str, x: str, height: int) -> charts.Spec:
    """The fields have fixed names, since Vega would read signs in a user's."""
    points = [
        {key: row[key] for key in ("name", "file", "dominated")}
        | {
            f"{axis}_{key}": value
            for axis, name in (("x", x), ("y", y))
            for key, value in _interval(row, name).items()
        }
        for row in rows
    ]
    return charts.scatter(points, x, y, height)
