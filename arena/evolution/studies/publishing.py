"""Turns what a study has played into its tables and notes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from arena.errors import counted
from arena.evolution.studies.comparisons import Results, effects_table, gains_table, pairs_table
from arena.evolution.studies.config import Study, Variant
from arena.evolution.studies.curves import mean_curves
from arena.runs.faults import faults_made
from arena.runs.storage.database import Database, Row
from arena.runs.storage.run_folder import RunFolder
from arena.runs.storage.states import StudyState

_BY_VARIANT = ("leaderboard", "history", "champions", "curves", "mean_curves", "failures")
_NO_FIGURES = {"hands": 0, "mean": None, "low": None, "high": None, "faults": 0}
_TAKEN = {"rank", "name", "variant", "replicate", "replicates", "verdict", "p", "corrected_p", "first_fault"}
_TAKEN |= {"entry", "genes", "evening", "evenings", "decisions", "stopped", "stage", "cause", *_NO_FIGURES}
"""The tables' own columns, which a factor's name mustn't displace."""


def publish_study(folder: RunFolder, played: str, names: list[str], study: Study) -> None:
    variants = study.variants()
    with folder.database() as database:
        champions, failed = database.rows("champions"), failed_variants(database)
        sound = [each for each in range(len(names)) if each not in failed]
        if history := database.rows("history"):
            gains = _compare(database, Results.of(history, variants))
        else:
            gains = [_without_figures(1, names[sound[0]], "alone")]
        gains += [_without_figures(None, names[each], "failed") for each in sorted(failed)]
        database.replace("leaderboard", gains)
        database.replace("mean_curves", mean_curves(database.rows("curves"), sound))
        _add_columns(database, names, variants)
        state = StudyState(database)
        state.hands = sum(row["hands"] for row in champions)
        state.decisions = sum(row["decisions"] for row in champions)
        notes = [
            *failures_in_words(database, study.replicates),
            _on_gains([names[each] for each in sound], bool(history), study.replicates),
            *_on_play(database, names),
            *state.migration_notes,
        ]
        folder.write_leaderboard(database.rows("leaderboard"))
        state.played, state.notes, state.finished = played, notes, True


def failed_variants(database: Database) -> set[int]:
    return {row["variant"] for row in database.rows("failures")}


def failures_in_words(database: Database, replicates: int) -> Iterator[str]:
    failures = sorted(database.rows("failures"), key=lambda row: row["variant"])
    for name, rows in groupby(failures, key=lambda row: row["name"]):
        first, *more = rows
        if first["stage"] == "final":
            yield f"The champion of {name}, in replicate {first['replicate']}, {first['cause']}"
        else:
            yield (
                f"The variant {name} failed in {1 + len(more):,} of {counted(replicates, 'replicate')}, "
                f"first in number {first['replicate']}. {first['cause']}"
            )


def _compare(database: Database, results: Results) -> list[Row]:
    """Returns the gains."""
    database.replace("effects", effects_table(results))
    database.replace("variant_pairs", pairs_table(results))
    return gains_table(results)


def _without_figures(rank: int | None, name: str, verdict: str) -> Row:
    return {"rank": rank, "name": name, **_NO_FIGURES, "verdict": verdict, "p": None, "corrected_p": None}


def _add_columns(database: Database, names: list[str], variants: Sequence[Variant]) -> None:
    """One for each swept key and each switched setting, after the table's own."""
    columns = {
        name: {f"settings.{key}" if key.lower() in _TAKEN else key: each for key, each in own.columns.items()}
        for name, own in zip(names, variants, strict=True)
    }
    for table in _BY_VARIANT:
        database.replace(table, [row | columns[row["name"]] for row in database.rows(table)])
    state = StudyState(database)
    state.factors, state.swept = list(columns[names[0]]), list(variants[0].changes)


def _on_gains(names: list[str], compared: bool, replicates: int) -> str:
    if not compared:
        return f"Only {names[0]} is left, with no fixed bot to play. Its champions and curves are kept."
    measure = f"A gain is over the baseline, {names[0]}, in" if len(names) > 1 else "The result is from"
    return (
        f"{measure} a tournament among each replicate's champions. "
        f"Intervals are across {counted(replicates, 'replicate')}, "
        "and verdicts are corrected for their number."
    )


def _on_play(database: Database, names: list[str]) -> Iterator[str]:
    faulty = {row["name"]: row["first_fault"] for row in database.newest_first("history") if row["faults"]}
    yield from (f"A champion of {name} made faults. {faulty[name]}" for name in names if name in faulty)
    state = StudyState(database)
    for name, faults in state.faults_while_evolving.items():
        yield faults_made(f"While evolving ({name}), bots", faults)
    yield from state.remarks.values()
    yield from state.mismatches
