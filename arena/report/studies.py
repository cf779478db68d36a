"""What is said about a study: in tables for the terminal, and in sections for the report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from arena.errors import counted
from arena.report import charts, study_charts
from arena.report.page_parts import Section, with_bars
from arena.report.rankings import IN_A_GRID, pairings
from arena.report.tables import TextTable, figure_writer, margin_text, printable
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import StudyState

_MAX_ROWS = 1000
_BRIEF_PAIRS = 10
_CURVES_TOGETHER = 6


def study_tables(run: StoredRun, brief: bool) -> Iterator[TextTable | str]:
    """Those that follow the gains."""
    if effects := _effects(run):
        yield _effects_table(effects, run.unit)
    pairs = _shortened(run, "variant_pairs")
    if brief and len(pairs) > _BRIEF_PAIRS:
        yield f"{_pairs_in_words(pairs)} `arena leaderboard` lists them all."
    elif len(pairs) > 1:
        yield _pairs_table(pairs, run.unit)


def study_conclusion(run: StoredRun) -> str:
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


def study_sections(run: StoredRun) -> Iterator[Section]:
    rows = _shortened(run, "leaderboard")
    names = [row["name"] for row in rows if row["rank"]]
    measured = [row for row in rows if row["mean"] is not None]
    yield Section(
        "Gains by variant",
        f"In {run.unit}. Only a clear verdict has a colour. The hands are those that compared the champions.",
        figure=study_charts.verdicts(measured, run.unit) if measured else None,
        table=with_bars(gains_table(run, rows), rows, by_verdict=True),
        lines=run.notes,
    )
    if curves := _shortened(run, "mean_curves"):
        yield _on_curves(curves, names, run.unit)
    if effects := _effects(run):
        known = [row | {"name": _effect_name(row)} for row in effects if row["mean"] is not None]
        about = (
            f"What each change adds on average, over the other factors, in {run.unit}. Where factors act "
            "together, the average can hide it: see the pairs. "
            f"Verdicts are corrected for {counted(len(known), 'effect')}."
        )
        yield Section(
            "Main effects",
            about,
            figure=study_charts.verdicts(known, run.unit) if known else None,
            table=with_bars(_effects_table(effects, run.unit), effects, by_verdict=True),
        )
    if len(pairs := _shortened(run, "variant_pairs")) > 1:
        yield _on_pairs(pairs, names, run.unit)


def _on_pairs(pairs: list[Row], names: list[str], unit: str) -> Section:
    def mirrored(row: Row) -> Row:
        figures = {"mean": row["mean"], "low": row["high"], "high": row["low"]}
        negated = {key: None if value is None else -value for key, value in figures.items()}
        return row | {"name": row["other"], "other": row["name"], **negated}

    both_ways = [row | {"clear": row["verdict"] != "unclear"} for row in (*pairs, *map(mirrored, pairs))]
    about = f"Each row's lead over each column, in {unit}. {_pairs_in_words(pairs)}"
    about += _first(IN_A_GRID, len(names))
    about += f" The table has the first {_MAX_ROWS:,} pairs." * (len(pairs) > _MAX_ROWS)
    return Section(
        "All pairs",
        about,
        figure=charts.heat_map(both_ways, names, unit),
        pairings=pairings(both_ways, names, unit, by_verdict=True),
        table=with_bars(_pairs_table(pairs[:_MAX_ROWS], unit), pairs[:_MAX_ROWS], by_verdict=True),
        folded=True,
    )


def gains_table(run: StoredRun, rows: Sequence[Row]) -> TextTable:
    """A column for each swept key. An ablation's switches are listed in one."""
    with open_database(run.folder) as database:
        factors, swept = StudyState(database).factors, StudyState(database).swept
    switches, figure = factors[len(swept) :], figure_writer(rows)

    def labels(row: Row) -> list[str]:
        on = [" + ".join(each for each in switches if row[each]) or "none"] * bool(switches)
        return [*(str(row[key]) for key in swept), *on] or [row["name"]]

    def cells(row: Row) -> list[str]:
        figures = [figure(row["mean"]), margin_text(row, figure), _p_text(row), row["verdict"]]
        counts = [f"{row[key]:,}" if row["hands"] else "-" for key in ("hands", "faults")]
        return [str(row["rank"] or "-"), *map(printable, labels(row)), *figures, *counts]

    headings = [*map(printable, swept), *["factors"] * bool(switches)] or ["variant"]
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


def _on_curves(curves: list[Row], ranked: list[str], unit: str) -> Section:
    baseline = curves[0]["name"]
    names = [baseline, *(name for name in ranked if name != baseline)]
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
    return section


def _effects(run: StoredRun) -> list[Row]:
    """None for a single factor, whose effects are the gains."""
    effects = run.rows("effects")
    return effects if len({row["factor"] for row in effects}) > 1 else []


def _effect_name(row: Row) -> str:
    is_switch = (row["level"], row["against"]) == ("on", "off")
    return row["factor"] if is_switch else f"{row['factor']}: {row['against']} to {row['level']}"


def _effects_table(effects: Sequence[Row], unit: str) -> TextTable:
    return _tests_table(
        f"Main effects, in {unit}", effects, factor="factor", level="level", against="against"
    )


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
    return f" Only the first {most} of {count:,} are drawn." * (count > most)
