"""Chooses the hands for a report's viewer."""

import json
from typing import Any

from arena.errors import counted
from arena.report.faults import fault_groups
from arena.report.replays import Replay
from arena.runs.storage import viewer_hands
from arena.runs.storage.database import Row
from arena.runs.storage.history_reader import ruleset_and_transcript
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import RunState

_MOST_FAULTS = 200
_KINDS = {"biggest": "big", "example": "ordinary", "recorded": "recorded", "fault": "fault"}


def hands_to_view(run: StoredRun, evolved: bool) -> tuple[list[Row], str]:
    """With a caption that says which they are."""
    with open_database(run.folder) as database:
        stored, recorded = database.rows(viewer_hands.VIEWER_HANDS), RunState(database).recorded.hands
    faulty = {row["key"]: row for row in stored if row["kind"] == "fault"}
    firsts = [
        next((faulty[key] for key in map(_key_of, faults) if key in faulty), None)
        for own in fault_groups(run, evolved).values()
        for faults in own
    ]
    faults, kept = list(filter(None, firsts)), [row for row in stored if row["kind"] == "recorded"]
    rows = [*faults[:_MOST_FAULTS], *_distinct_deals(run.rows("highlights")), *kept]
    hands = {row["number"] or row["hand"]: row for row in reversed(rows)}
    about = f"{counted(len(hands), 'hand')} of this run: the biggest, and some ordinary ones."
    if faults:
        limit = f", up to {_MOST_FAULTS}" if len(faults) > _MOST_FAULTS else ""
        about += f" There is one for each kind of fault{limit}."
    if kept:
        some = "all" if len(kept) == recorded else f"{len(kept):,} of"
        about += f" It has {some} the {counted(recorded, 'recorded hand')}."
    return list(reversed(hands.values())), f"{about} Any other can be seen with arena replay."


def replay_of(row: Row) -> dict[str, Any]:
    """From a stored highlight, or a row like one."""
    ruleset, transcript, names = ruleset_and_transcript(json.loads(row["hand"]))
    replay = Replay(ruleset, transcript, names, None)
    return replay.as_data(number=row["number"], kind=_KINDS[row["kind"]], key=row.get("key", ""))


def _key_of(fault: Row) -> str:
    return viewer_hands.hand_key(fault["stage"], fault["sitting"], fault["hand"])


def _distinct_deals(highlights: list[Row]) -> list[Row]:
    """Under duplicate play, sittings of one hand give the same deal several times."""
    by_deal = {
        (row["kind"], json.dumps(json.loads(row["hand"])["deal"])): row for row in reversed(highlights)
    }
    return list(by_deal.values())[::-1]
