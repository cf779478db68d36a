"""Luck is removed by default where that saves time, and a stored run goes on as it was played."""

import pytest

import arena
from arena.config.document import open_config
from arena.ranking import competition
from arena.ranking.config import TournamentConfig
from arena.runs.plan import make_plan

BOT = """
    from arena import CALL, RAISE, Bot, compiled

    class Mine(Bot):
        {decorator}
        def act(self, view):
            return RAISE if view.quality > 60 and view.can_raise else CALL
"""
LONG = {"sandbox": True, "hands": 1_000_000}


@pytest.fixture(autouse=True)
def _bots(write):
    write("quick.py", BOT.format(decorator="@compiled"))
    write("plain.py", BOT.format(decorator=""))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pool", "seats", "rules", "is_removed"),
    [
        ("quick.py caller", 2, {}, False),
        ("plain.py caller", 2, {"hands": 1_000_000}, True),
        ("quick.py caller", 2, LONG, False),
        ("quick.py caller", 2, LONG | {"remove_luck": True}, True),
        ("quick.py caller", 2, LONG | {"hands": 200_000}, True),
        ("quick.py caller", 2, LONG | {"until": "winner"}, True),
        ("quick.py caller", 3, LONG, True),
        ("quick.py caller raiser", 2, LONG, True),
        ("plain.py caller", 2, LONG, True),
    ],
)
def test_it_follows_from_the_config_and_the_bots(pool, seats, rules, is_removed):
    config = {"game": "holdem", "pool": pool.split(), "tables": {"seats": seats}, "tournament": rules}
    plan = make_plan(open_config(config), TournamentConfig)
    assert competition.Competition(plan, plan.players, "tournament").removes_luck == is_removed


@pytest.mark.slow
def test_a_run_that_removed_luck_repeats_and_goes_on_so_under_another_default(play, monkeypatch):
    def play_by_default():
        return play(["quick.py", "caller"], 4000, tournament={"sandbox": True, "remove_luck": None})

    def removes_luck(run):
        return "luck_gain" in run.rows("leaderboard")[0]

    stored = play_by_default()
    monkeypatch.setattr(competition, "_LONG_SANDBOXED_MATCH", 1000)
    fresh = play_by_default()
    assert removes_luck(stored) and not removes_luck(fresh)
    for run in stored, fresh:
        assert run.differences(arena.rerun(run.folder, workers=1, progress=False)) == []
        assert removes_luck(arena.resume(run.folder, hands=2000, workers=1, progress=False)) == (
            run is stored
        )
