"""What a report says of each kind of run, in order."""

from collections.abc import Iterator
from itertools import groupby

from arena.errors import counted
from arena.report import charts
from arena.report.dynamics import dynamics_sections
from arena.report.exploitability import headline, sections_on
from arena.report.faults import faults_section, study_faults_section
from arena.report.genomes import sections_on_breeding, sections_on_the_champion
from arena.report.hands import hands_section
from arena.report.leaks import leak_sections
from arena.report.page_parts import Section
from arena.report.progress import sections_on_progress
from arena.report.rankings import verdict
from arena.report.results import leaderboard_section, sections_on_meetings
from arena.report.studies import study_conclusion, study_sections
from arena.report.summary import exploit_verdict
from arena.report.tables import plain_table, styles_table
from arena.runs.storage.run import Run, challenger_in, findings_in

_MAX_ROWS = 1000


def kind_of(run: Run) -> str:
    """An exploit may be played as an evolution."""
    return "exploit" if run.kind == "evolution" and run.exploitability else run.kind


def conclusion_of(run: Run) -> str:
    if run.kind == "study":
        return study_conclusion(run)
    if run.kind in ("exploit", "solution"):
        return headline(run)
    if kind_of(run) == "exploit":
        return exploit_verdict(run)
    if challenger_in(run) and not (run.winner or run.conclusion):
        return next(
            (note for note in run.notes if note.startswith("There is no winner")), "There is no winner."
        )
    return run.conclusion or verdict(run.rows("leaderboard"), run.unit, run.rows("pairs"))


def extent_of(run: Run) -> str:
    """How much was played."""
    hands = f"{counted(run.hands, 'hand')} in {run.play_seconds:,.1f} s"
    if run.kind == "study":
        compared = sum(row["hands"] for row in run.rows("leaderboard"))
        return (
            f"{hands} while evolving. The champions were then compared over {compared:,} of their own hands."
        )
    return {"solution": "", "evolution": f"{hands} while evolving."}.get(run.kind, f"{hands}.")


def sections_of(run: Run) -> Iterator[Section]:
    if run.kind == "study":
        yield from (*study_sections(run), study_faults_section(run))
    else:
        yield from _on_results(run)
    yield from dynamics_sections(run)


def _on_results(run: Run) -> Iterator[Section]:
    if run.kind in ("exploit", "solution"):
        yield from sections_on(run)
    if run.kind == "solution":
        return
    if run.kind == "evolution":
        yield from (*sections_on_progress(run), *sections_on_the_champion(run), *sections_on_breeding(run))
    yield leaderboard_section(run, conclusion_of(run))
    names = [row["name"] for row in run.rows("leaderboard") if row["mean"] is not None]
    if run.kind == "tournament" and names:
        yield from sections_on_meetings(run, names)
    yield from _on_findings(run, names)
    if styles := run.rows("styles"):
        about = "How each bot plays, and how long it thinks."
        yield Section("Styles", about, table=styles_table(styles), folded=run.kind == "evolution")
    yield from leak_sections(run)
    hands = hands_section(run)
    yield faults_section(run, {hand["key"] for hand in hands.replays} if hands else ())
    yield from filter(None, [hands])


def _on_findings(run: Run, names: list[str]) -> Iterator[Section]:
    for name, title, brief, drawing in findings_in(run):
        if not (rows := run.rows(name)):
            continue
        section = Section(name.replace("_", " ").capitalize(), f"{title}.", folded=not brief)
        if len(rows) > _MAX_ROWS:
            section.about += f" These are the first {_MAX_ROWS:,} of {len(rows):,} rows."
        if drawing == ["grid"]:
            for bot, own in groupby(rows[:_MAX_ROWS], key=lambda row: row["name"]):
                section.grids[bot] = plain_table(
                    "", [{key: row[key] for key in row if key != "name"} for row in own]
                )
        else:
            section.table = plain_table(title, rows[:_MAX_ROWS])
            section.chart = charts.lines(rows, drawing[0], drawing[1], names, *drawing) if drawing else None
        if section.chart and len(names) > charts.MAX_LINES:
            section.about += f" The chart has the first {charts.MAX_LINES} of {len(names):,} bots."
        yield section
