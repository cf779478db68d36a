"""A bot's leaks in words and tables, for a terminal and for the report."""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

from arena.report.page_parts import Section
from arena.report.summary import short_path
from arena.report.tables import TextTable, figure_writer, margin_text, printable
from arena.runs.storage.database import Row, open_database
from arena.runs.storage.run import Run

FIELD = "the field"
_KEY = "leaks"
_MOST_RANKED = 10
_ABOUT = (
    "A part's figure is what its hands add to the bot's result, with a 95% interval. "
    "▼ and ▲ mark the gaps that are clear, allowing for their number. "
    "Leaks are ranked by their excess: the gap beyond that part's even share of the whole gap. "
    "The splits overlap, so one mistake can show in several, and gaps add up only within a split."
)


@dataclass(frozen=True)
class Leaks:
    """One bot's results by part, and its frequencies, each beside another bot's or the field's."""

    name: str
    beside: str
    rows: list[Row]
    """The first is for all its hands."""
    frequencies: list[Row]
    grids: Mapping[str, Sequence[Sequence[str]]]
    """By split, the headings of the rows and the columns, and then the parts that fill them."""
    notes: list[str]

    def table(self, name: str) -> list[Row]:
        """`leaks` or `frequencies`."""
        rows = self.rows if name == _KEY else self.frequencies
        return [{"name": self.name, "beside": self.beside, **row} for row in rows]

    @property
    def ranked(self) -> list[Row]:
        return sorted((row for row in self.rows if row["rank"]), key=lambda row: row["rank"])


def store_leaks(run: Run, leaks: Leaks) -> None:
    """For the report, in place of any earlier ones of that bot."""
    with open_database(run.folder) as database:
        database.put(**{_KEY: database.get(_KEY, {}) | {leaks.name: asdict(leaks)}})


def leak_sections(run: Run) -> Iterator[Section]:
    with open_database(run.folder) as database:
        stored = [Leaks(**fields) for fields in database.get(_KEY, {}).values()]
    if run.hands and not stored:
        command = f"arena leaks {shlex.quote(short_path(run))} --bot NAME"
        yield Section("Leaks", f"To add here where a bot wins and loses, run: {command}")
    for leaks in stored:
        grids = {grid.title: grid for grid in _grids(leaks, run.unit, with_winnings=True)}
        yield Section(
            f"Leaks of {leaks.name}",
            conclusion(leaks, run.unit),
            table=_largest(leaks, run.unit),
            lines=[_ABOUT, *leaks.notes],
            more_tables=[*_frequency_table(leaks), *_split_tables(leaks, run.unit, with_grids=True)],
            grids=grids,
        )


def leak_parts(run: Run, leaks: Leaks) -> Iterator[TextTable | str]:
    yield printable(f"Played {run.played}.")
    yield conclusion(leaks, run.unit) + "\n"
    if largest := _largest(leaks, run.unit):
        yield largest
    yield from _frequency_table(leaks)
    yield from _split_tables(leaks, run.unit, with_grids=False)
    yield from _grids(leaks, run.unit, with_winnings=False)
    yield from [_ABOUT, *leaks.notes]
    for row in leaks.ranked[:1]:
        words = shlex.join([short_path(run), "--bot", leaks.name, "--part", row["part"]])
        yield printable(f"See such hands: arena replay {words} --sort loss")


def conclusion(leaks: Leaks, unit: str) -> str:
    whole, figure = leaks.rows[0], figure_writer(leaks.rows[:1])
    made = f"{figure(whole['mean'])} {margin_text(whole, figure, unknown='')}".strip()
    text = f"{leaks.name} makes {made} {unit}, over {whole['hands']:,} hands."
    if whole["gap"] is None:
        return printable(f"{text} There is no other bot to set it beside: name one with --beside.")
    who = (
        "The rest of the field"
        if leaks.beside == FIELD
        else f"In its seats, on the same deals, {leaks.beside}"
    )
    gap = _gap(whole | {"clear": False}, figure)
    text += f" {who} makes {figure(whole['beside_mean'])}: a gap of {gap}."
    worst = " and ".join(f'"{row["part"]}" ({figure(row["gap"])})' for row in leaks.ranked[:2])
    if not worst:
        return printable(f"{text} No one part of its hands stands out as a clear leak.")
    text += f" The {'parts that stand' if leaks.ranked[1:] else 'part that stands'} out most: {worst}."
    if unusual := [row for row in leaks.frequencies if row["clear"]]:
        row = max(unusual, key=lambda row: abs(row["gap"]))
        text += (
            f' It differs most in "{row["figure"]}": {row["mean"]:.0f}% against {row["beside_mean"]:.0f}%.'
        )
    return printable(text)


def _largest(leaks: Leaks, unit: str) -> TextTable | None:
    if not (shown := leaks.ranked[:_MOST_RANKED]):
        return None
    table, figure = _part_table("", leaks, shown), _figures(leaks)
    rows = [
        [str(row["rank"]), row["split"], *cells, figure(row["excess"])]
        for row, cells in zip(shown, table.rows, strict=True)
    ]
    some = f", the first {len(shown)} of {len(leaks.ranked)}" * (len(shown) < len(leaks.ranked))
    return TextTable(
        f"Its leaks{some}, in {unit}", ["rank", "split", *table.headings, "excess"], rows, (1, 2)
    )


def _split_tables(leaks: Leaks, unit: str, with_grids: bool) -> Iterator[TextTable]:
    for split, rows in groupby(leaks.rows[1:], lambda row: row["split"]):
        if with_grids or split not in leaks.grids:
            yield _part_table(f"By {split}, in {unit}", leaks, list(rows))


def _part_table(title: str, leaks: Leaks, rows: list[Row]) -> TextTable:
    figure, beside = _figures(leaks), printable(leaks.beside)
    cells = [
        [
            printable(row["part"]),
            _percent(row["share"]),
            f"{figure(row['mean'])} {margin_text(row, figure, unknown='')}",
            _percent(row["beside_share"]),
            figure(row["beside_mean"]),
            _gap(row, figure),
        ]
        for row in rows
    ]
    return TextTable(title, ["part", "hands", printable(leaks.name), "hands", beside, "gap"], cells)


def _frequency_table(leaks: Leaks) -> Iterator[TextTable]:
    figure = "{:+z.1f}".format
    cells = [
        [
            row["figure"],
            f"{row['chances']:,}",
            _percent(row["mean"]),
            _percent(row["beside_mean"]),
            _gap(row, figure),
        ]
        for row in leaks.frequencies
    ]
    if cells:
        headings = ["figure", "chances", printable(leaks.name), printable(leaks.beside), "gap"]
        yield TextTable("How often it does each thing, of the times that it could", headings, cells)


def _grids(leaks: Leaks, unit: str, with_winnings: bool) -> Iterator[TextTable]:
    figure, has_gaps = _figures(leaks), leaks.rows[0]["gap"] is not None
    if has_gaps:
        yield from _grids_of(leaks, f"The gap, in {unit}", lambda row: _mark(row) + figure(row["gap"]))
    if with_winnings or not has_gaps:
        yield from _grids_of(leaks, f"Its winnings, in {unit}", lambda row: f"{row['per_hand']:+z,.0f}")


def _grids_of(leaks: Leaks, title: str, cell_of: Callable[[Row], str]) -> Iterator[TextTable]:
    for split, (sides, tops, parts) in leaks.grids.items():
        rows = {row["part"]: row for row in leaks.rows if row["split"] == split}
        cells = [cell_of(rows[part]) if part in rows else "" for part in parts]
        lines = [[side, *cells[at * len(tops) : (at + 1) * len(tops)]] for at, side in enumerate(sides)]
        suited = ". Suited hands lie above the diagonal" * (list(sides) == list(tops))
        yield TextTable(
            f"{title}, by {split}{suited}", ["", *tops], [line for line in lines if any(line[1:])]
        )


def _figures(leaks: Leaks) -> Callable[[float | None], str]:
    return figure_writer(leaks.rows[:1])


def _gap(row: Row, figure: Callable[[float], str]) -> str:
    if row["gap"] is None:
        return "-"
    margin = "" if row["gap_high"] is None else f" ±{figure(row['gap_high'] - row['gap'])[1:]}"
    return f"{_mark(row)}{figure(row['gap'])}{margin}"


def _mark(row: Row) -> str:
    return "" if not row["clear"] else "▼ " if row["gap"] < 0 else "▲ "


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}%"
