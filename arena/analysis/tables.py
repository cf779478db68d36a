"""The tables of `Run.table` for which a run is dealt again."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from arena.analysis.dealing_again import visit_hands
from arena.analysis.leaks import find_leaks
from arena.analysis.rebuilt_run import RebuiltRun, rebuild_run
from arena.analysis.traced_job import TracedJob
from arena.compiling.kernel import Array
from arena.errors import ArenaError
from arena.games.actions import SAFE, Action
from arena.games.tracking import UNKNOWN, in_words
from arena.parallel.task_pool import Where, where_from
from arena.players.trust import trusting
from arena.progress import showing_progress
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun

_MOST_UNASKED = 1_000_000


def table_of(
    run: StoredRun,
    name: str,
    *,
    bot: str | None = None,
    beside: str | None = None,
    hands: Any = None,
    workers: int | None = None,
    progress: bool = True,
    trust: bool = False,
    **unknown: Any,
) -> "list[Row] | pd.DataFrame":
    is_of_leaks = name in ("leaks", "frequencies")
    if isinstance(hands, Real) and 1 <= float(hands) < 2**62:
        hands = int(float(hands))
    elif hands is not None and (is_of_leaks or not (isinstance(hands, range) and hands and hands.step == 1)):
        forms = "a number" if is_of_leaks else "a number, or a range of hands' numbers"
        raise ArenaError(f"`hands` is {forms}, not {hands!r:.60}.")
    if unknown or (beside and not is_of_leaks):
        raise ArenaError(f"The table {name!r} takes no {next(iter(unknown), 'beside')!r}.")
    with showing_progress(progress), trusting(trust):
        played, where = rebuild_run(run), where_from(workers, None)
        if not is_of_leaks:
            return _frame(played, name, bot, _numbers(played, hands), where)
        found = find_leaks(played, played.entrants if bot is None else [bot], beside, hands, where)
    return [row for leaks in found for row in leaks.table(name)]


def _numbers(played: RebuiltRun, hands: int | range | None) -> range:
    played.require_finished()
    played.require_numbers()
    every = played.hands
    if hands is None and len(every) > _MOST_UNASKED:
        raise ArenaError(
            f"This run has {len(every):,} hands, which may not fit in memory. Say which to take: "
            "hands=100_000 for the first 100,000, or a range of their numbers, as in hands=range(5001, 6001)."
        )
    if isinstance(hands, range):
        numbers = range(max(hands.start, every.start), min(hands.stop, every.stop))
    else:
        numbers = every[:hands]
    if not numbers:
        raise ArenaError(f"This run has {len(every):,} hands, numbered from 1, and none of those.")
    return numbers


def _frame(played: RebuiltRun, name: str, bot: str | None, numbers: range, where: Where) -> pd.DataFrame:
    if bot is not None:
        played.require_bot(bot, played.everyone)
    frames, columns_of = [], _of_hands if name == "hands" else _of_decisions

    def see(noted: TracedJob) -> bool:
        frames.append(pd.DataFrame(columns_of(noted, noted.rows_of(numbers, bot))))
        return False

    visit_hands(played, numbers, see, where)
    frame = pd.concat(frames, ignore_index=True)
    for column in frame.select_dtypes("category"):
        frame[column] = frame[column].cat.remove_unused_categories()
    return frame


def _whose(noted: TracedJob, rows: Array) -> dict[str, Any]:
    ends = noted.hands.ends
    return {
        "hand": noted.numbers[rows],
        "sitting": noted.job.first_sitting + ends["place"][rows].astype(np.int64),
        "seat": ends["seat"][rows].astype(np.int64),
        "name": np.array(noted.job.names, object)[noted.players[rows]],
    }


def _of_hands(noted: TracedJob, chosen: Array) -> dict[str, Any]:
    hands = noted.hands
    counts = {"decisions": hands.count(np.ones(len(hands.decisions), bool)), "faults": hands.faults}
    columns = {"won": noted.won, **counts, "adjusted": noted.adjusted}
    parts = {
        split.name.replace("'s", "").replace(" ", "_"): pd.Categorical.from_codes(
            np.maximum(split.part_of[chosen], UNKNOWN), split.parts
        )
        for split in noted.splits
    }
    return _whose(noted, chosen) | {name: values[chosen] for name, values in columns.items()} | parts


def _of_decisions(noted: TracedJob, chosen: Array) -> dict[str, Any]:
    kept = np.flatnonzero(chosen[noted.hands.owners])
    decisions, rows = noted.hands.decisions.take(kept), noted.hands.owners[kept]
    seen = {name: _widened(values) for name, values in noted.tracker.columns(decisions).items()}
    actions = in_words(decisions["code"], lambda code: "fault" if code == SAFE else repr(Action(code)))
    done = {"action": actions, "adjusted": decisions["adjusted"], "won": noted.won[rows]}
    said = {"reason": _reasons(noted)[kept]} if noted.setup.has_slow_bots else {}
    return _whose(noted, rows) | seen | done | said


def _reasons(noted: TracedJob) -> Array:
    decisions, said = noted.hands.decisions, {key: iter(each) for key, each in noted.played.reasons.items()}
    seats = zip(
        (noted.job.first_sitting + decisions["place"].astype(int)).tolist(),
        decisions["seat"].tolist(),
        strict=True,
    )
    return np.array([next(said[seat]) if seat in said else "" for seat in seats], object)


def _widened(values: Array) -> Array:
    """Notes are packed into small numbers, whose sums would overflow."""
    return values.astype({"i": np.int64, "f": np.float64}.get(values.dtype.kind, values.dtype))
