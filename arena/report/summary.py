"""What is said about a run, in order: tables and lines of text."""

import json
import os
import shlex
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from arena.errors import counted
from arena.players.gene_arrays import is_packed
from arena.report.exploitability import lines_on
from arena.report.genomes import front_table, trees_among
from arena.report.studies import gains_table, study_tables
from arena.report.tables import (
    TextTable,
    figure_writer,
    gaps_table,
    gauntlet_table,
    head_to_head_table,
    leaderboard_table,
    plain_table,
    printable,
    styles_table,
)
from arena.runs.faults import fault_heading, fault_kind
from arena.runs.storage.database import Row, open_database
from arena.runs.storage.run import Run, challenger_in, findings_in

Part = TextTable | str
_BRIEF_ROWS = 12
_MAX_HEAD_TO_HEAD = 10
_FAULTS_SHOWN = 3


def summarise(run: Run, brief: bool) -> Iterator[Part]:
    """A brief summary shows only the top of a long leaderboard, with the champion."""
    if run.kind in ("exploit", "solution"):
        yield from _on_exploitability(run)
        return
    rows = run.rows("leaderboard")
    champion = run.champion["name"] if run.champion else None
    cut = brief and len(rows) > _BRIEF_ROWS * (1 if champion else 3)
    shown = [row for row in rows if not cut or (row["rank"] or 0) <= _BRIEF_ROWS or row["name"] == champion]
    if roles := _roles(run):
        yield printable(roles)
    if run.conclusion:
        yield printable(run.conclusion)
    yield printable(f"Played {run.played}.")
    yield gains_table(run, shown) if run.kind == "study" else leaderboard_table(shown, run.unit, champion)
    if cut:
        yield f"{len(rows) - len(shown)} more: arena leaderboard {short_path(run)}"
    if run.kind == "study":
        yield from study_tables(run, brief)
    if run.kind == "tournament" or (run.kind == "evolution" and not brief):
        names = {row["name"] for row in shown}
        if challenger := challenger_in(run):
            yield gauntlet_table([row for row in run.rows("pairs") if row["other"] in names], challenger)
        elif 2 < len(rows) <= _MAX_HEAD_TO_HEAD and any(row["hands"] for row in run.rows("pairs")):
            yield head_to_head_table(run.rows("pairs"), [row for row in rows if row["rank"]])
        if not any(row["hands"] for row in run.rows("pairs")) and (gaps := gaps_table(run.rows("pairs"))):
            yield gaps
        yield styles_table([row for row in run.rows("styles") if row["name"] in names])
    for name, title, is_brief, drawing in findings_in(run):
        if (is_brief or not brief) and drawing != ["grid"] and (found := run.rows(name)):
            yield plain_table(title, found[: len(shown)] if cut else found)
    if run.kind == "evolution" and (front := run.rows("front")):
        yield front_table(front, _BRIEF_ROWS if brief else None)
    yield from map(printable, run.notes)
    yield from _first_faults(run)
    if run.champion:
        trees = trees_among(run.champion["genes"])
        genes = ", ".join(_genes_in_brief(run.champion["genes"], trees))
        yield printable(f"* Champion, chosen on other deals than these: {champion}, with {genes}.")
        yield from (printable(f"\n# {name}\n{text}") for name, text in trees.items())
    speed = f" ({run.hands / run.play_seconds:,.0f} a second)" if run.play_seconds else ""
    yield f"{run.hands:,} hands in {run.play_seconds:.2f} s{speed}."
    yield printable(f"Saved in {short_path(run)}, where report.html has the charts.")


def _roles(run: Run) -> str | None:
    """Who evolved, and who didn't."""
    with open_database(run.folder) as database:
        return database.get("roles")


def _on_exploitability(run: Run) -> Iterator[str]:
    folder, solved = short_path(run), run.kind == "solution"
    yield printable(f"{'For' if solved else 'Played'} {run.played}.")
    yield from lines_on(run)
    for row in (row for row in run.rows("leaderboard") if row["faults"]):
        yield printable(
            f"{row['name']} made {counted(row['faults'], 'fault')}, and the safe action was played for each."
        )
    yield from _first_faults(run)
    yield printable(
        f"Saved in {folder}, where champion.yaml plays the {'solution' if solved else 'reply'}, "
        "and report.html has the charts."
    )


def exploit_verdict(run: Run) -> str:
    own, target = sorted(run.rows("leaderboard"), key=lambda row: row["name"] != (run.champion or {})["name"])
    figure = figure_writer([own])
    result = (
        f"The counter-strategy makes {figure(own['mean'])} {run.unit} against {target['name']} on fresh deals"
    )
    if own["low"] is not None and own["low"] > 0:
        return printable(f"{result}, so that bot can be exploited by at least {figure(own['low'])[1:]}.")
    return printable(f"{result}. No weakness was found, which doesn't show that there is none.")


def _first_faults(run: Run) -> Iterator[str]:
    first: dict[str, Any] = {}
    for fault in run.rows("faults"):
        first.setdefault(fault_kind(fault), fault)
    yield from (fault_text(run, fault) for fault in list(first.values())[:_FAULTS_SHOWN])


def fault_text(run: Run, fault: Row) -> str:
    heading = f"Fault: {fault_heading(fault)}"
    number = fault.get("number") or fault["recorded_as"]
    replay = number and f"See the hand: arena replay {shlex.quote(short_path(run))} --hand {number}"
    details = "\n".join(filter(None, [fault["spot"], fault["traceback"], replay]))
    return printable("\n  ".join([heading, *details.splitlines()]))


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


def short_path(run: Run) -> str:
    return os.path.relpath(run.folder) if run.folder.is_relative_to(os.getcwd()) else str(run.folder)  # noqa: PTH109


def as_json(run: Run) -> dict[str, Any]:
    facts = {
        key: getattr(run, key)
        for key in ("played", "hands", "decisions", "play_seconds", "unit", "seed", "winner", "notes")
    }
    tables = {
        name: run.rows(name)
        for name in ("leaderboard", "styles", "pairs", *(name for name, *_ in findings_in(run)))
        if name != "pairs" or not run.champion
    }
    if roles := _roles(run):
        facts["roles"] = roles
    if run.conclusion:
        facts["conclusion"] = run.conclusion
    if run.exploitability:
        facts["exploitability"] = run.exploitability
    if run.kind == "study":
        tables |= {name: run.rows(name) for name in ("effects", "variant_pairs", "failures")}
    if run.kind == "evolution" and (front := run.rows("front")):
        tables["front"] = front
    if run.kind == "exploit":
        tables["weaknesses"] = run.rows("weaknesses")
    champion = {key: value for key, value in (run.champion or {}).items() if key != "files"}
    return {"run": str(run.folder), **facts, **tables, **({"champion": champion} if champion else {})}


def table_as_json(run: Run, name: str) -> dict[str, Any]:
    return {"run": str(run.folder), "played": run.played, "unit": run.unit, name: run.rows(name)}
