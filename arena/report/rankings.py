"""Who is ahead and who beat whom, for a report and for a league."""

from collections.abc import Sequence

from arena.errors import counted
from arena.report import charts
from arena.report.findings import Section
from arena.report.page_parts import UNCLEAR, Cell, Pairings, tone_of, with_bars
from arena.report.tables import TextTable, figure_writer, margin_text
from arena.runs.storage.database import Row

IN_A_GRID = 12
_NAMED = 3
_PAIRINGS = "Head to head: each row's mean at the tables shared with each column (? its interval includes 0)"


def verdict(rows: Sequence[Row], unit: str, pairs: Sequence[Row] = (), is_partial: bool = False) -> str:
    """Of a leaderboard whose rows have their possible ranks."""
    ranked = [row for row in rows if row["mean"] is not None]
    if not ranked:
        return "Too few bots were left to play."
    leader, figure = ranked[0], figure_writer(ranked)
    score = f"{figure(leader['mean'])} {margin_text(leader, figure, unknown='')}".strip() + f" {unit}"
    if len(ranked) == 1:
        return f"{leader['name']} makes {score}."
    if is_partial:
        return f"So far {leader['name']} leads, with {score}. Intervals cover only the opponents met so far."
    rivals = [
        row["name"] for row in ranked[1:] if row["best_rank"] == 1 and row.get("stage") == leader.get("stage")
    ]
    if rivals:
        return f"{leader['name']} leads with {score}, but {_listed(rivals)} could be first."
    if leader["worst_rank"] > 1:
        return f"{leader['name']} leads with {score}, but isn't clearly ahead of all the others."
    lost = [row["other"] for row in pairs if row["name"] == leader["name"] and (row["high"] or 0) < 0]
    whom = " and ".join(lost) if len(lost) <= _NAMED else f"{len(lost):,} others"
    caveat = f" It has the best total, though it loses to {whom}." if lost else ""
    return f"{leader['name']} is clearly ahead, with {score}.{caveat}"


def _listed(names: Sequence[str]) -> str:
    return " or ".join(names) if len(names) <= _NAMED else f"any of {len(names):,} others"


def head_to_head(pairs: Sequence[Row], names: Sequence[str], unit: str, others: str) -> Section:
    """`others` says where to find the pairings that the grid has no room for."""
    grid = pairings(pairs, names, unit)
    about = f"What each row won at the tables that it shared with each column, in {unit}."
    wins = {(row["name"], row["other"]) for row in pairs if (row["mean"] or 0) > 0}
    if any((other, own) in wins for own, other in wins):
        about += " Two bots can both win, from the others at their tables."
    if len(names) > IN_A_GRID:
        about += f" These are the first {IN_A_GRID} of {len(names):,}. {others}"
    places = {name: place for place, name in enumerate(grid.names)}
    shown = [row for row in pairs if row["mean"] is not None and {row["name"], row["other"]} <= places.keys()]
    shown.sort(key=lambda row: (places[row["name"]], places[row["other"]]))
    figure = figure_writer(shown)
    cells = [
        [row["name"], row["other"], figure(row["mean"]), margin_text(row, figure), f"{row['hands']:,}"]
        for row in shown
    ]
    table = TextTable(f"Head to head, in {unit}", ["bot", "against", "mean", "95%", "hands"], cells, (0, 1))
    marked = [row | {"clear": tone_of(row) != UNCLEAR} for row in pairs if row["mean"] is not None]
    return Section(
        "Head to head",
        about,
        parts=[grid],
        page_parts=[with_bars(table, shown)],
        folded=True,
        figure=lambda: charts.heat_map(marked, names, unit),
    )


def pairings(pairs: Sequence[Row], names: Sequence[str], unit: str, by_verdict: bool = False) -> Pairings:
    """A figure is unclear if its interval includes 0, or else by the rows' own verdicts."""
    names = list(names[:IN_A_GRID])
    met = {
        (row["name"], row["other"]): row
        for row in pairs
        if row["mean"] is not None and row["name"] in names and row["other"] in names
    }
    figure, reach = (
        figure_writer(list(met.values())),
        max((abs(row["mean"]) for row in met.values()), default=0),
    )

    def cell(row: Row) -> Cell:
        tone = UNCLEAR if by_verdict and row["verdict"] == "unclear" else tone_of(row)
        span = "" if row["low"] is None else f", between {figure(row['low'])} and {figure(row['high'])}"
        hands = f", over {counted(row['hands'], 'hand')}" if row.get("hands") else ""
        says = f"{row['name']} against {row['other']}: {figure(row['mean'])} {unit}{span}{hands}."
        text = figure(row["mean"])
        if tone == UNCLEAR:
            text, says = f"{text}?", f"{says} It could be 0."
        return Cell(text, tone, round(abs(row["mean"]) / (reach or 1), 2), says)

    cells = [[cell(met[own, other]) if (own, other) in met else None for other in names] for own in names]
    unclear = "not clear, given the number of pairs" if by_verdict else "could be 0"
    rows = [
        [f"#{number} {name}", *(each.figure if each else "" for each in own)]
        for number, (name, own) in enumerate(zip(names, cells, strict=True), 1)
    ]
    headings = ["bot", *(f"#{number}" for number in range(1, len(names) + 1))]
    return Pairings(_PAIRINGS, headings, rows, names=names, cells=cells, unclear_means=unclear)
