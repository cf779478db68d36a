"""Findings on population dynamics."""

from collections import defaultdict
from collections.abc import Iterator

from arena.errors import counted
from arena.report import charts
from arena.report.charts import MUTED, Spec, _chart, _name, _number, _tips
from arena.report.findings import Section
from arena.report.tables import TextTable
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun, dynamics_in

_COLOURS = ["#4c78a8", "#f58518", "#54a24b", "#e45756", "#72b7b2", "#eeca3b", "#b279a2", "#ff9da6", "#9d755d"]
_MOST_TIMES = 250
_MOST_IN_A_GRID = 10
_NAMES_LISTED = 3
_EQUAL_SHARES = 1e-6


def dynamics_sections(run: StoredRun) -> Iterator[Section]:
    facts = dynamics_in(run)
    if not facts:
        return
    yield Section(
        "Replicator dynamics",
        "The chart follows the results as measured, in an endless population.",
        opening=_conclusion(run),
        parts=[_shares_table(run), *_on_replicator(run, facts)],
        chart=lambda: _shares_chart(run.rows("shares"), "replicator"),
    )
    yield Section(
        "Moran process",
        f"One population of {facts['population']:,}, where chance also counts: another may end otherwise.",
        parts=[_on_moran(run, facts)],
        chart=lambda: _shares_chart(run.rows("shares"), "moran"),
    )
    table = _fixation_table(run, facts)
    is_large = len(table.rows) > _MOST_IN_A_GRID
    yield Section("Fixation", f"{table.title}.", parts=["", table], printed=not is_large, folded=is_large)


def _conclusion(run: StoredRun) -> str:
    leader, *others = run.rows("dynamics")
    rivals = [row["name"] for row in others if row["high"] >= leader["low"] - _EQUAL_SHARES]
    if rivals:
        named = ", ".join(rivals) if len(rivals) <= _NAMES_LISTED else f"{len(rivals)} others"
        return f"No bot is clearly the most common: the range of {leader['name']} overlaps with {named}."
    return f"{leader['name']} becomes the most common, with a late share of {leader['share']:.1%}."


def _on_replicator(run: StoredRun, facts: Row) -> Iterator[str]:
    yield (
        f"Replicator dynamics: shares can cycle for ever, so the late share is the mean over the second half "
        f"of {counted(facts['generations'], 'generation')}. Selection is {facts['selection']:g} for the "
        f"largest head-to-head result or margin, {facts['largest']:,.4g} {run.unit}."
    )
    yield (
        f"The range holds 95% of the late shares when the results are redrawn {facts['redraws']} times "
        "within their noise."
    )
    if unclear := facts["unclear_pairs"]:
        yield f"In {counted(unclear, 'pair')} it is unclear who beats whom."
    if not facts["zero_sum"]:
        yield "The two results of a pair don't add up to 0 here. Only half the gap between them is used."


def _on_moran(run: StoredRun, facts: Row) -> str:
    mixed = 1 - sum(row["takes_over"] for row in run.rows("dynamics"))
    still_mixed = f" {mixed:.1%} of them were still mixed at the end." if mixed > 1e-9 else ""
    return (
        f"Moran process: a bot takes over when it alone is left. That is counted in {facts['populations']:,} "
        f"populations of {facts['population']:,}, with the results redrawn for each, and is good to 3 points."
        + still_mixed
    )


def _shares_table(run: StoredRun) -> TextTable:
    def cells(row: Row) -> list[str]:
        start, end, share, low, high, takes_over = (
            f"{row[key]:z.1%}" for key in ("start", "end", "share", "low", "high", "takes_over")
        )
        return [row["name"], start, end, share, f"{low} to {high}", takes_over]

    headings = ["bot", "start", "end", "late share", "range", "takes over (Moran)"]
    return TextTable("Shares of the population", headings, list(map(cells, run.rows("dynamics"))))


def _fixation_table(run: StoredRun, facts: Row) -> TextTable:
    names, size = [row["name"] for row in run.rows("dynamics")], facts["population"]
    cells = {}
    for row in run.rows("fixation"):
        mark = "?" if row["low"] < 1 / size < row["high"] else ""
        cells[row["name"], row["other"]] = f"{row['chance']:.1%}{mark}"
    return TextTable(
        f"The chance that one of each row takes over from {size - 1:,} of each column "
        f"(with no advantage it is {1 / size:.1%}; ? its interval includes that)",
        ["bot", *(f"#{number}" for number in range(1, len(names) + 1))],
        [
            [f"#{number} {name}", *(cells.get((name, other), "") for other in names)]
            for number, name in enumerate(names, 1)
        ],
    )


def _most_common(rows: list[Row]) -> list[str]:
    peaks: dict[str, float] = defaultdict(float)
    for row in rows:
        peaks[row["name"]] = max(peaks[row["name"]], row["share"])
    return sorted(peaks, key=lambda name: -peaks[name])


def _shares_chart(shares: list[Row], process: str) -> Spec:
    """Stacked, with the bots beyond the last colour together."""
    rows, names = [row for row in shares if row["process"] == process], _most_common(shares)
    labels, rest = names[: len(_COLOURS)], names[len(_COLOURS) :]
    labels += rest if len(rest) < 2 else [f"the other {len(rest)}"]
    totals: dict[tuple[float, int], float] = defaultdict(float)
    for row in charts.thinned(rows, "generation", _MOST_TIMES):
        totals[row["generation"], min(names.index(row["name"]), len(_COLOURS))] += row["share"]
    shown = [
        {"generation": time, "place": place, "name": labels[place], "share": round(share, 4)}
        for (time, place), share in totals.items()
    ]
    encoding = {
        "x": _number("generation", "generation", scale={"nice": False}, axis={"tickCount": 8}),
        "y": _number("share", "share of the population", stack="normalize", axis={"tickCount": 5}),
        "color": _name("name", scale={"domain": labels, "range": [*_COLOURS, MUTED]}),
        "order": {"field": "place", "type": "quantitative"},
        "tooltip": _tips("name", "generation", "share"),
    }
    return _chart(shown, 300, mark="area", encoding=encoding)
