"""An entrant's leaks, from the sums that each match stores."""

import json

import numpy as np
import pytest

from arena import CALL, FOLD, Bot
from arena.analysis.traced_job import TracedJob
from arena.config.document import open_config
from arena.league.match_leaks import SumsKeeper, leaks_from
from arena.ranking.config import TournamentConfig
from arena.ranking.tournament import run_tournament
from arena.report.leaks import conclusion, sections_on_leaks
from arena.runs.plan import make_plan
from arena.runs.storage.database import pack_arrays, unpack_arrays


class Steady(Bot):
    def act(self, view):
        return CALL


class Timid(Bot):
    def act(self, view):
        return FOLD if view.street == 3 else CALL


@pytest.fixture
def sums(tmp_path):
    config = {"game": "holdem", "seed": 1, "pool": [Timid, Steady, "raiser"], "tables": {"hands": 50}}
    config["tournament"] = {"hands": 6000, "remove_luck": False}
    setup, keeper = make_plan(open_config(config), TournamentConfig).setup, SumsKeeper(range(3), 2)
    run_tournament(
        open_config(config), tmp_path / "run", 1, on_trace=lambda *job: keeper.add(TracedJob(setup, *job))
    )
    return keeper.packed()


def without_decisions(content):
    """In the earlier form, with each part's place in a hand where `by_play` is."""
    arrays = {
        name: each
        for name, each in unpack_arrays(content).items()
        if name != "choices" and "step" not in name
    }
    splits = json.loads(str(arrays["splits"]))
    for split in splits:
        split[3] = [-1] * len(split[1]) if split[3] else None
    return pack_arrays(arrays | {"splits": np.array(json.dumps(splits))})


def test_the_first_leak_is_the_flaw_and_tells_nothing_of_the_fields_cards(sums):
    leaks = leaks_from("timid", [sums[0]], [sums[1]], 50)
    first = leaks.ranked[0]
    assert first["does"] == "folds" and first["situation"].startswith("on the river")
    shown = str([vars(section) for section in sections_on_leaks(leaks, "big blinds")])
    assert "it folds 100% of the time" in shown and "quality" not in shown


def test_sums_that_were_stored_without_decisions_open_alone_or_among_others(sums):
    old = {version: without_decisions(content) for version, content in sums.items()}
    whole, alone = (leaks_from("timid", [each[0]], [each[1]], 50) for each in (sums, old))
    assert alone.rows == [row for row in whole.rows if row["split"] != "decision"]
    assert "stored without its decisions" in conclusion(alone, "big blinds")
    mixed = leaks_from("timid", [old[0], sums[0]], [old[1], sums[1]], 50)
    assert mixed.ranked == whole.ranked and "only 1 of your matches" in mixed.notes[-1]
    assert (
        leaks_from("timid", [sums[0]], [old[1]], 50).ranked
        == leaks_from("timid", [sums[0]], [], 50).ranked
        == []
    )
