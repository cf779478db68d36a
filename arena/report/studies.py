"""Findings on a study: its gains, its learning curves, its main effects and its pairs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from arena.errors import counted
from arena.report import charts, study_charts
from arena.report.findings import Finding, Part
from arena.report.page_parts import Section, with_bars
from arena.report.rankings import IN_A_GRID, pairings
from arena.report.summary import on_the_rest, rows_to_show
from arena.report.tables import TextTable, figure_writer, margin_text, printable
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import StudyState

_MAX_ROWS = 1000
_BRIEF_PAIRS = 10
_CURVES_TOGETHER = 6


def gains(run: StoredRun, brief: bool) -> Finding:
    shown = rows_to_show(run, brief)
    parts: list[Part] = [_gains_table(run, shown), *on_the_rest(run, shown)]
    return Finding(parts, sections=_on_gains(run), verdict=_conclusion(run))


def effects(run: StoredRun) -> Finding:
    """They aren't shown for a single factor, whose effects are the gains."""
    rows = run.rows("effects")
    if len({row["factor"] for row in rows}) < 2:
        return Finding(tables=["effects"])
    table = _tests_table(
        f"Main effects, in {run.unit}", rows, factor="factor", level="level", against="against"
    )
    return Finding([table], sections=_on_effects(rows, table, run.unit), tables=["effects"])


def variant_pairs(run: StoredRun, brief: bool) -> Finding:
    pairs = _shortened(run, "variant_pairs")
    if len(pairs) < 2:
        return Finding(tables=["variant_pairs"])
    part: Part = f"{_pairs_in_words(pairs)} `arena leaderboard` lists them all."
    if not brief or len(pairs) <= _BRIEF_PAIRS:
        part = _pairs_table(pairs, run.unit)
    return Finding([part], sections=_on_pairs(pairs, _ranked(run), run.unit), tables=["variant_pairs"])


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


def _on_gains(run: StoredRun) -> Iterator[Section]:
    rows = _shortened(run, "leaderboard")
    measured = [row for row in rows if row["mean"] is not None]
    yield Section(
        "Gains by variant",
        f"In {run.unit}. Only a clear verdict has a colour. The hands are those that compared the champions.",
        figure=study_charts.verdicts(measured, run.unit) if measured else None,
        table=with_bars(_gains_table(run, rows), rows, by_verdict=True),
        lines=run.notes,
    )


def _on_effects(rows: list[Row], table: TextTable, unit: str) -> Iterator[Section]:
    known = [row | {"name": _effect_name(row)} for row in rows if row["mean"] is not None]
    about = (
        f"What each change adds on average, over the other factors, in {unit}. Where factors act "
        "together, the average can hide it: see the pairs. "
        f"Verdicts are corrected for {counted(len(known), 'effect')}."
    )
    figure = study_charts.verdicts(known, unit) if known else None
    yield Section("Main effects", about, figure=figure, table=with_bars(table, rows, by_verdict=True))


def _on_pairs(pairs: list[Row], names: list[str], unit: str) -> Iterator[Section]:
    def mirrored(row: Row) -> Row:
        figures = {"mean": row["mean"], "low": row["high"], "high": row["low"]}
        negated = {key: None if value is None else -value for key, value in figures.items()}
        return row | {"name": row["other"], "other": row["name"], **negated}

    both_ways = [row | {"clear": row["verdict"] != "unclear"} for row in (*pairs, *map(mirrored, pairs))]
    about = f"Each row's lead over each column, in {unit}. {_pairs_in_words(pairs)}"
    about += _first(IN_A_GRID, len(names))
    if len(pairs) > _MAX_ROWS:
        about += f" The table has the first {_MAX_ROWS:,} pairs."
    yield Section(
        "All pairs",
        about,
        figure=charts.heat_map(both_ways, names, unit),
        pairings=pairings(both_ways, names, unit, by_verdict=True),
        table=with_bars(_pairs_table(pairs[:_MAX_ROWS], unit), pairs[:_MAX_ROWS], by_verdict=True),
        folded=True,
    )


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
        figures = [figure(row["mean"]), margin_text(row, figure), _p_text(row), row["verdict"]]
        counts = [f"{row[key]:,}" if row["hands"] else "-" for key in ("hands", "faults")]
        return [str(row["rank"] or "-"), *map(printable, labels(row)), *figures, *counts]

    headings = [*map(printable, swept), *(["factors"] if switches else [])] or ["variant"]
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
        "Unless the pool marks a field, it is random genomes, and shows only who wins most from weak play."
    )
    if any(row["stopped"] for row in curves):
        about += " A replicate that stopped early keeps its last figure."
    section = Section("Learning curves", about, study_charts.curves(curves, names[:_CURVES_TOGETHER], unit))
    if len(names) > _CURVES_TOGETHER:
        section.about += (
            f" The large chart has the baseline and the best {_CURVES_TOGETHER - 1} others. Each small one "
            f"has a variant, and the baseline in grey.{_first(charts.MAX_GENES, len(names) - 1)}"
        )
        section.small_charts = study_charts.curves_apart(curves, baseline, names[1 : charts.MAX_GENES + 1])
    yield section


def _effect_name(row: Row) -> str:
    is_switch = (row["level"], row["against"]) == ("on", "off")
    return row["factor"] if is_switch else f"{row['factor']}: {row['against']} to {row['level']}"


def _pairs_table(pairs: Sequence[Row], unit: str) -> TextTable:
    return _tests_table(f"All pairs, in {unit}", pairs, name="variant", other="over")


def _tests_table(title: str, rows: Sequence[Row], **headings: str) -> TextTable:
    figure = figure_writer(rows)

    def cells(row: Row) -> list[str]:
        labels = [printable(row[key]) for key in headings]
        return [*labels, figure(row["mean"]), margin_text(row, figure), _p_text(row), row["verdict"]]

    return TextTable(
        title,
        [*headings.values(), "mean", "95%", "Holm p", "verdict"],
        list(map(cells, rows)),
        (*range(len(headings)), len(headings) + 3),
    )


def _p_text(row: Row) -> str:
    chance = row.get("corrected_p")
    return "-" if chance is None else "<0.001" if chance < 0.001 else f"{chance:.3f}"


def _pairs_in_words(pairs: Sequence[Row]) -> str:
    clear = sum(row["verdict"] != "unclear" for row in pairs)
    return f"Corrected for their number, the gap is clear in {clear:,} of the {len(pairs):,} pairs."


def _first(most: int, count: int) -> str:
    return f" Only the first {most} of {count:,} are drawn." if count > most else ""
