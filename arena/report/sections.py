"""What a report says of each kind of run, in order."""

from collections.abc import Iterator
from itertools import groupby

from arena.report import charts
from arena.report.dynamics import dynamics_sections
from arena.report.exploitability import sections_on
from arena.report.family import ancestry
from arena.report.genomes import sections_on_front, trees_among
from arena.report.leaks import leak_sections
from arena.report.page_parts import Section
from arena.report.progress import race_table, sections_on_progress
from arena.report.replays import replay_of
from arena.report.studies import study_sections
from arena.report.tables import (
    gaps_table,
    gauntlet_table,
    leaderboard_table,
    plain_table,
    styles_table,
)
from arena.runs.faults import fault_details, fault_heading
from arena.runs.storage.database import Row, open_database
from arena.runs.storage.run import Run, challenger_in, findings_in

_MAX_ROWS = 1000
_MAX_FAULTS = 30


def sections_of(run: Run) -> Iterator[Section]:
    yield from study_sections(run) if run.kind == "study" else _on_results(run)
    yield from dynamics_sections(run)


def _on_results(run: Run) -> Iterator[Section]:
    rows = run.rows("leaderboard")
    if run.kind in ("exploit", "solution"):
        yield from sections_on(run)
    if run.kind == "solution":
        return
    if run.kind == "evolution":
        yield from _on_evolution(run, rows)
    champion = run.champion["name"] if run.champion else None
    yield Section(
        "Leaderboard",
        f"In {run.unit}, with 95% intervals.",
        charts.intervals(rows, run.unit) if run.hands else None,
        table=leaderboard_table(rows[:_MAX_ROWS], run.unit, champion),
        folded=run.kind == "evolution",
        lines=run.notes,
    )
    yield from _on_play(run, [row["name"] for row in rows if row["mean"] is not None])


def _on_play(run: Run, names: list[str]) -> Iterator[Section]:
    if run.kind == "tournament" and names:
        if challenger := challenger_in(run):
            table = gauntlet_table(run.rows("pairs"), challenger)
            yield Section("Head to head", f"{table.title}.", table=table)
        elif any(row["hands"] for row in run.rows("pairs")):
            about = "What each row won at the tables that it shared with each column."
            yield Section("Head to head", about, charts.heat_map(run.rows("pairs"), names))
        elif gaps := gaps_table(run.rows("pairs")):
            about = (
                "Each bot's lead over the next, on the same deals. Verdicts allow for the number of pairs."
            )
            yield Section("Paired differences", about, table=gaps)
        history = run.rows("history")
        last = [row for row in history if row["stage"] == history[-1]["stage"]]
        leaders = [name for name in names if any(row["name"] == name for row in last)]
        about = "Each bot's running mean" + (
            f", for the first {charts.MAX_LINES}." if len(leaders) > charts.MAX_LINES else "."
        )
        yield Section(
            "Winnings over time",
            about,
            charts.lines(last, "hands", "mean", leaders, "hands played", run.unit),
        )
    yield from _on_findings(run, names)
    if styles := run.rows("styles"):
        about = "How each bot plays, and how long it thinks. An adjusted action was fitted to the rules."
        yield Section("Styles", about, table=styles_table(styles[:_MAX_ROWS]), folded=run.kind == "evolution")
    yield from leak_sections(run)
    yield faults_section(run.rows("faults"))
    if highlights := run.rows("highlights"):
        yield Section(
            "Replays", "The biggest hands, and some ordinary ones.", replays=list(map(replay_of, highlights))
        )


def faults_section(faults: list[Row]) -> Section:
    kinds = {(fault["name"], fault["problem"]): fault for fault in reversed(faults)}
    details = [
        (fault_heading(fault), fault_details(fault)) for fault in list(kinds.values())[::-1][:_MAX_FAULTS]
    ]
    return Section("Faults", "The safe action was played for each." if details else "None.", details=details)


def _on_findings(run: Run, names: list[str]) -> Iterator[Section]:
    for name, title, brief, drawing in findings_in(run):
        if not (rows := run.rows(name)[:_MAX_ROWS]):
            continue
        section = Section(name.replace("_", " ").capitalize(), f"{title}.", folded=not brief)
        if drawing == ["grid"]:
            for bot, own in groupby(rows, key=lambda row: row["name"]):
                section.grids[bot] = plain_table(
                    "", [{key: row[key] for key in row if key != "name"} for row in own]
                )
        else:
            section.table = plain_table(title, rows)
            section.chart = charts.lines(rows, drawing[0], drawing[1], names, *drawing) if drawing else None
        yield section


def _on_evolution(run: Run, rows: list[Row]) -> Iterator[Section]:
    assert run.champion is not None
    with open_database(run.folder) as database:
        words = database.get("champion_in_words")
        people, links = ancestry(
            database.newest_first("genomes"), {row["name"] for row in rows}, run.champion["name"]
        )
        race = database.get("race", {}).get("note", "")
    yield from sections_on_progress(run)
    yield Section(
        "The champion",
        race,
        table=race_table(run.rows("race")),
        folded=True,
        lines=words,
        code=trees_among(run.champion["genes"]),
    )
    yield from sections_on_front(run)
    about = (
        "Each evening's leader against a field that selection never sees, always on the same deals. "
        "A weak field shows who takes most from bad play, which can fall as the pool improves."
    )
    yield Section(
        "Strength against the field", about, charts.band(run.rows("progress"), "mean", run.unit, 260)
    )
    spreads: dict[str, list[Row]] = {}
    genes = run.rows("genes")
    several = len({row["bot"] for row in genes}) > 1
    for row in genes:
        spreads.setdefault(f"{row['bot']}: " * several + row["gene"], []).append(row)
    shown = {
        name: charts.band(each, "median", None, 110)
        for name, each in list(spreads.items())[: charts.MAX_GENES]
    }
    more = (
        f" These are the first {charts.MAX_GENES} of {len(spreads):,}." if len(shown) < len(spreads) else ""
    )
    if shown:
        yield Section(
            "Genes", f"The pool's median, and the band that holds four in five.{more}", small_charts=shown
        )
    about = "The last pool's ancestors. The champion's own line is green."
    yield Section("Family tree", about, charts.family_tree(people, links))
