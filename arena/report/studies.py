"""Findings on a study: its gains, its learning curves, its main effects and its pairs."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from arena.errors import counted
from arena.ranking.intervals import ALPHA, Estimate, interval
from arena.report import charts, study_charts
from arena.report.findings import MOST_ROWS, Section, on_the_cut
from arena.report.page_parts import with_bars
from arena.report.progress import panel_table
from arena.report.rankings import IN_A_GRID, pairings
from arena.report.summary import on_the_rest, rows_to_show
from arena.report.tables import TextTable, figure_writer, margin_text, p_text, verdict_table
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import PANEL_FIGURES, StudyState

_BRIEF_PAIRS = 10
_CURVES_TOGETHER = 6


def gains(run: StoredRun, brief: bool) -> Section:
    shown = rows_to_show(run, brief)
    measured = [row for row in _shortened(run, "leaderboard") if row["mean"] is not None]
    return Section(
        "Gains by variant",
        f"In {run.unit}. Only a clear verdict has a colour. The hands are those that compared the champions.",
        parts=[with_bars(_gains_table(run, shown), shown, by_verdict=True), *on_the_rest(run, shown)],
        page_parts=run.notes,
        verdict=_conclusion(run),
        figure=(lambda: study_charts.verdicts(measured, run.unit)) if measured else None,
    )


def on_panel(run: StoredRun) -> Section:
    """Intervals are across the replicates, as the study's others are."""
    if len(run.rows("panel")) < len(run.rows("champions")):  # some were bred before there was a panel
        return Section()
    rows = []
    for name in dict.fromkeys(row["name"] for row in run.rows("panel")):
        own = np.array(
            [[each[key] for key in PANEL_FIGURES] for each in run.rows("panel") if each["name"] == name]
        )
        estimate, row = Estimate.of(own, np.ones_like(own)), {"name": name}
        for key, mean, margin in zip(PANEL_FIGURES, estimate.means, estimate.margins(ALPHA), strict=True):
            row |= interval(mean, margin, prefix=f"{key}_")
        rows.append(row)
    if not rows:
        return Section()
    about = (
        f"What each variant's champions, and its unevolved bot, win from the panel, in {run.unit}. Each "
        "plays under its own rules. Opponents that it trained on are left out, unless it trained on them all."
    )
    table = panel_table("Against the panel", "variant", [row["name"] for row in rows], rows)
    return Section("Against the panel", about, parts=[table], facts={"panel": rows})


def effects(run: StoredRun) -> Section:
    """They aren't shown for a single factor, whose effects are the gains."""
    rows, unit = run.rows("effects"), run.unit
    if len({row["factor"] for row in rows}) < 2:
        return Section(json_tables=["effects"])
    known = [row | {"name": _effect_name(row)} for row in rows if row["mean"] is not None]
    table = verdict_table(f"Main effects, in {unit}", rows, factor="factor", level="level", against="against")
    return Section(
        "Main effects",
        f"What each change adds on average, over the other factors, in {unit}. Where factors act "
        "together, the average can hide it: see the pairs. "
        f"Verdicts are corrected for {counted(len(known), 'effect')}.",
        parts=[with_bars(table, rows, by_verdict=True)],
        json_tables=["effects"],
        figure=(lambda: study_charts.verdicts(known, unit)) if known else None,
    )


def variant_pairs(run: StoredRun, brief: bool) -> Section:
    pairs, names, unit = _shortened(run, "variant_pairs"), _ranked(run), run.unit
    if len(pairs) < 2:
        return Section(json_tables=["variant_pairs"])
    clear = sum(row["verdict"] != "unclear" for row in pairs)
    count = f"Corrected for their number, the gap is clear in {clear:,} of the {len(pairs):,} pairs."
    if brief and len(pairs) > _BRIEF_PAIRS:
        return Section(parts=[f"{count} `arena leaderboard` lists them all."])
    both_ways = [row | {"clear": row["verdict"] != "unclear"} for row in (*pairs, *map(_mirrored, pairs))]
    table = verdict_table(f"All pairs, in {unit}", pairs, name="variant", other="over")
    cuts = _first(IN_A_GRID, len(names)) + on_the_cut(len(pairs))
    return Section(
        "All pairs",
        f"Each row's lead over each column, in {unit}. {count}{cuts}",
        parts=[with_bars(table, pairs, by_verdict=True)],
        json_tables=["variant_pairs"],
        page_parts=[pairings(both_ways, names, unit, by_verdict=True)],
        folded=True,
        most_rows=MOST_ROWS,
        figure=lambda: charts.heat_map(both_ways, names, unit),
    )


def _mirrored(pair: Row) -> Row:
    figures = {"mean": pair["mean"], "low": pair["high"], "high": pair["low"]}
    negated = {key: None if value is None else -value for key, value in figures.items()}
    return pair | {"name": pair["other"], "other": pair["name"], **negated}


def _ranked(run: StoredRun) -> list[str]:
    return [row["name"] for row in _shortened(run, "leaderboard") if row["rank"]]


def _conclusion(run: StoredRun) -> str:
    rows = [row for row in _shortened(run, "leaderboard") if row["rank"]]
    baseline = next((row["name"] for row in rows if row["verdict"] == "baseline"), None)
    if baseline is None or len(rows) < 2:
        return "There is only one variant, so nothing is compared."
    better, worse = ([row for row in rows if row["verdict"] == each] for each in ("better", "worse"))
    text = f"Of {counted(len(rows) - 1, 'variant')} set beside {baseline}, "
    text += f"{len(better) or 'none'} did clearly better and {len(worse) or 'none'} clearly worse."
    if not better:
        return text
    figure, best = figure_writer(rows), better[0]
    gain = f"{figure(best['mean'])} {margin_text(best, figure)} {run.unit}"
    return f"{text} The largest gain is {gain}, for {best['name']}."


def _gains_table(run: StoredRun, rows: Sequence[Row]) -> TextTable:
    """A column for each swept key. An ablation's switches are listed in one."""
    with open_database(run.folder) as database:
        factors, swept = StudyState(database).factors, StudyState(database).swept
    switches, figure = factors[len(swept) :], figure_writer(rows)

    def labels(row: Row) -> list[str]:
        own = [str(row[key]) for key in swept]
        if switches:
            own.append(" + ".join(each for each in switches if row[each]) or "none")
        return own or [row["name"]]

    def cells(row: Row) -> list[str]:
        figures = [figure(row["mean"]), margin_text(row, figure), p_text(row), row["verdict"]]
        counts = [f"{row[key]:,}" if row["hands"] else "-" for key in ("hands", "faults")]
        return [str(row["rank"] or "-"), *labels(row), *figures, *counts]

    headings = [*swept, *(["factors"] if switches else [])] or ["variant"]
    return TextTable(
        f"Gains, in {run.unit}",
        ["rank", *headings, "mean", "95%", "Holm p", "verdict", "hands", "faults"],
        list(map(cells, rows)),
        (*range(1, len(headings) + 1), len(headings) + 4),
    )


def _shortened(run: StoredRun, table: str) -> list[Row]:
    """With sigma=5 for evolution.sigma=5 in its names, unless another swept key ends alike."""
    with open_database(run.folder) as database:
        ends = {key: key.rpartition(".")[2] for key in StudyState(database).swept}
    counts, short = Counter(ends.values()), {row["name"]: row["name"] for row in run.rows("leaderboard")}
    for key, end in ends.items():
        if counts[end] == 1 and not end.isdecimal():
            short = {name: text.replace(f"{key}=", f"{end}=", 1) for name, text in short.items()}
    return [
        row | {key: short[row[key]] for key in ("name", "other") if key in row} for row in run.rows(table)
    ]


def on_curves(run: StoredRun) -> Iterator[Section]:
    curves, unit = _shortened(run, "mean_curves"), run.unit
    if not curves:
        return
    baseline = curves[0]["name"]
    names = [baseline, *(name for name in _ranked(run) if name != baseline)]
    replicates = counted(curves[0]["replicates"], "replicate")
    about = (
        f"The leaders against the first variant's field, in {unit}: the mean of {replicates}, in a band "
        "that is its 95% interval. Within a replicate all variants meet the same field on the same deals. "
        "Unless the pool marks a field, it is the game's panel."
    )
    if any(row["stopped"] for row in curves):
        about += " A replicate that stopped early keeps its last figure."
    together, apart = names[:_CURVES_TOGETHER], names[1 : charts.MAX_GENES + 1]
    section = Section("Learning curves", about, chart=lambda: study_charts.curves(curves, together, unit))
    if len(names) > _CURVES_TOGETHER:
        section.about += (
            f" The large chart has the baseline and the best {_CURVES_TOGETHER - 1} others. Each small one "
            f"has a variant, and the baseline in grey.{_first(charts.MAX_GENES, len(names) - 1)}"
        )
        section.small_charts = lambda: study_charts.curves_apart(curves, baseline, apart)
    yield section


def _effect_name(row: Row) -> str:
    is_switch = (row["level"], row["against"]) == ("on", "off")
    return row["factor"] if is_switch else f"{row['factor']}: {row['against']} to {row['level']}"


def _first(most: int, count: int) -> str:
    return f" Only the first {most} of {count:,} are drawn." if count > most else ""
