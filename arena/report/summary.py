"""The parts from which each kind of run makes its summary: tables and lines of text."""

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
from arena.report.tables import (
    TextTable,
    figure_writer,
    gaps_table,
    gauntlet_table,
    head_to_head_table,
    plain_table,
    printable,
    styles_table,
)
from arena.runs.faults import fault_heading, faults_made
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun, challenger_in, game_tables_in

Part = TextTable | str
_BRIEF_ROWS = 12
_MAX_HEAD_TO_HEAD = 10
_FAULTS_SHOWN = 3


def rows_to_show(run: StoredRun, brief: bool) -> list[Row]:
    """A brief summary shows only the top of a long leaderboard, with the champion."""
    rows = run.rows("leaderboard")
    champion = run.champion["name"] if run.champion else None
    if not brief or len(rows) <= _BRIEF_ROWS * (1 if champion else 3):
        return rows
    return [row for row in rows if (row["rank"] or 0) <= _BRIEF_ROWS or row["name"] == champion]


def on_the_rest(run: StoredRun, shown: list[Row]) -> Iterator[str]:
    if more := len(run.rows("leaderboard")) - len(shown):
        yield f"{more} more: arena leaderboard {short_path(run)}"


def on_meetings(run: StoredRun, shown: list[Row]) -> Iterator[Part]:
    names, pairs = {row["name"] for row in shown}, run.rows("pairs")
    have_met = any(row["hands"] for row in pairs)
    if challenger := challenger_in(run):
        yield gauntlet_table([row for row in pairs if row["other"] in names], challenger)
    elif have_met and 2 < len(shown) <= _MAX_HEAD_TO_HEAD:
        yield head_to_head_table(pairs, [row for row in shown if row["rank"]])
    if not have_met and (gaps := gaps_table(pairs)):
        yield gaps
    yield styles_table([row for row in run.rows("styles") if row["name"] in names])


def on_game_tables(run: StoredRun, shown: list[Row], brief: bool) -> Iterator[Part]:
    is_cut = len(shown) < len(run.rows("leaderboard"))
    for table in game_tables_in(run):
        rows = run.rows(table.name)
        if rows and (table.brief or not brief) and table.drawing != ["grid"]:
            yield plain_table(table.title, rows[: len(shown)] if is_cut else rows)


def on_front(run: StoredRun, brief: bool) -> Iterator[Part]:
    if front := run.rows("front"):
        yield front_table(front, _BRIEF_ROWS if brief else None)


def closing_lines(run: StoredRun) -> Iterator[str]:
    yield from run.notes
    yield from _first_faults(run)
    if champion := run.champion:
        trees = trees_among(champion["genes"])
        genes = ", ".join(_genes_in_brief(champion["genes"], trees))
        yield f"* Champion, chosen on other deals than these: {champion['name']}, with {genes}."
        yield from (f"\n# {name}\n{text}" for name, text in trees.items())
    speed = f" ({run.hands / run.play_seconds:,.0f} a second)" if run.play_seconds else ""
    yield f"{run.hands:,} hands in {run.play_seconds:.2f} s{speed}."
    yield f"Saved in {short_path(run)}, where report.html has the charts."


def on_exploitability(run: StoredRun, champion_is: str) -> Iterator[str]:
    yield from lines_on(run)
    for row in run.rows("leaderboard"):
        if row["faults"]:
            yield faults_made(row["name"], row["faults"])
    yield from _first_faults(run)
    yield (
        f"Saved in {short_path(run)}, where champion.yaml plays the {champion_is}, "
        "and report.html has the charts."
    )


def exploit_verdict(run: StoredRun) -> str:
    own, target = sorted(run.rows("leaderboard"), key=lambda row: row["name"] != (run.champion or {})["name"])
    figure = figure_writer([own])
    result = (
        f"The counter-strategy makes {figure(own['mean'])} {run.unit} against {target['name']} on fresh deals"
    )
    if own["low"] is not None and own["low"] > 0:
        return printable(f"{result}, so that bot can be exploited by at least {figure(own['low'])[1:]}.")
    return printable(f"{result}. No weakness was found, which doesn't show that there is none.")


def _first_faults(run: StoredRun) -> Iterator[str]:
    first: dict[str, Any] = {}
    for fault in run.rows("faults"):
        first.setdefault(fault["kind"], fault)
    yield from (fault_text(run, fault) for fault in list(first.values())[:_FAULTS_SHOWN])


def fault_text(run: StoredRun, fault: Row) -> str:
    heading = f"Fault: {fault_heading(fault)}"
    number = fault["number"] or fault["recorded_as"]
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


def short_path(run: StoredRun) -> str:
    return os.path.relpath(run.folder) if run.folder.is_relative_to(os.getcwd()) else str(run.folder)  # noqa: PTH109


def common_json(run: StoredRun) -> dict[str, Any]:
    facts = {
        key: getattr(run, key)
        for key in ("played", "hands", "decisions", "play_seconds", "unit", "seed", "winner", "notes")
    }
    tables = {
        name: run.rows(name)
        for name in ("leaderboard", "styles", "pairs", *(each.name for each in game_tables_in(run)))
        if name != "pairs" or not run.champion
    }
    if run.conclusion:
        facts["conclusion"] = run.conclusion
    if run.exploitability:
        facts["exploitability"] = run.exploitability
    champion = {key: value for key, value in (run.champion or {}).items() if key != "files"}
    return {"run": str(run.folder), **facts, **tables, **({"champion": champion} if champion else {})}


def table_as_json(run: StoredRun, name: str) -> dict[str, Any]:
    return {"run": str(run.folder), "played": run.played, "unit": run.unit, name: run.rows(name)}
