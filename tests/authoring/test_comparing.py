"""`arena compare`, what `arena check` says of compiling, and the built-in bot that searches."""

import json

import numpy as np
import pytest
from support import arena_command, slow

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Bot, compiled, raise_to
from arena.authoring.checking import Check


def compare(first, second, against="caller", **keywords):
    return arena.compare(first, second, against, **{"seed": 1, "workers": 1, "progress": False} | keywords)


class Steady(Bot):
    game = "holdem"

    @compiled
    def act(self, view):
        return RAISE if view.quality > 70 else CALL


class Leaky(Bot):
    game = "holdem"

    @compiled
    def act(self, view):
        if view.street == 3 and view.to_call and 40 < view.quality <= 70:
            return FOLD
        return RAISE if view.quality > 70 else CALL


@pytest.mark.slow
def test_it_stops_when_it_knows_and_names_the_planted_leak(play):
    found = compare(Leaky, Steady, ["raiser", "caller"])
    assert found.better == "Steady" and found.conclusion.startswith("Steady is better than Leaky by")
    assert found.hands < 50_000
    (spot,) = (row for row in found.spots if row["spot"] == "On the river, facing a bet")
    assert (spot["first"], spot["second"]) == ("folds", "calls") and spot["hands"].startswith("quality 4")
    assert {row["spot"].split(",")[0] for row in found.spots} == {"On the river"}

    def won(bot):
        return {row["name"]: row["mean"] for row in play([bot, "raiser"], 200_000).rows("leaderboard")}[
            "raiser"
        ]

    raiser, caller = found.by_opponent
    assert raiser["low"] < won(Steady) - won(Leaky) < raiser["high"] and caller["mean"] == 0


@pytest.mark.slow
def test_equal_bots_are_seldom_told_apart_despite_the_many_looks():
    class Early(Bot):
        @compiled
        def act(self, view):
            return RAISE if self.random() < 0.5 else CALL

    class Late(Bot):
        @compiled
        def act(self, view):
            return RAISE if self.random() > 0.5 else CALL

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("arena.authoring.comparing.disagreements", lambda *arguments: [])
        found = [compare(Early, Late, "honest", game="kuhn", hands=400_000, seed=seed) for seed in range(100)]
    assert sum(each.better is not None for each in found) <= 8
    assert np.median([each.hands for each in found]) == 400_000


def test_answers_that_the_rules_make_the_same_are_no_difference():
    class Shover(Bot):
        def act(self, view):
            return raise_to(10**6) if view.quality > 70 else CALL

    found = compare(Steady, Shover, hands=2000)
    assert "won exactly the same" in found.conclusion and found.spots == []
    sized = compare(Steady, Shover, hands=2000, set={"betting.structure": "no-limit"})
    assert {row["second"] for row in sized.spots} <= {"bets more", "raises more"} and sized.spots


@pytest.mark.parametrize(
    ("arguments", "better"),
    [
        ("basic mimic --game blackjack", "basic"),
        ("caller rounds --game brag --against position --against caller", "rounds"),
        ("mixed honest --against equilibrium --game kuhn", "honest"),
    ],
)
@pytest.mark.slow
def test_the_command_compares_at_any_table(arguments, better):
    command = "compare", *arguments.split(), "--seed", 1, "--workers", 1
    found = json.loads(arena_command(*command, "--json").stdout)
    assert found["gap"]["low"] < found["gap"]["mean"] < found["gap"]["high"] and found["spots"]
    assert found["better"] == better
    assert found["conclusion"] in " ".join(arena_command(*command).stdout.split())


def test_faults_are_noted_and_mistakes_refused():
    class Broken(Bot):
        def act(self, view):
            return 1 / 0

    assert "ZeroDivisionError" in "".join(compare(Broken, Steady, hands=400).notes)
    with pytest.raises(ArenaError, match="too few"):
        compare(Steady, Leaky, hands=3)
    with pytest.raises(ArenaError, match="Did you mean 'betting'"):
        compare(Steady, Leaky, rules={"bettin": {}})
    assert "no-limit" in compare(Steady, Leaky, rules="no-limit-champion", hands=4000).played
    with pytest.raises(ArenaError, match="no opponents"):
        compare("basic", "mimic", "basic", game="blackjack")


PLAIN = """
from arena import CALL, RAISE, Bot

class Plain(Bot):
    game, bold = "kuhn", False

    def act(self, view):
        return RAISE if self.bold or {} else CALL
"""


@pytest.mark.parametrize(
    ("condition", "more", "gains"),
    [
        ("view.cards[0].rank > 12", "", True),
        ("sorted(view.cards, key=str)[0].rank > 12", "", False),
        ("view.cards[0].rank > 12", "    def __init__(self):\n        self.bold = True\n", False),
    ],
)
@pytest.mark.slow
def test_check_says_when_a_plain_bot_would_compile_and_play_the_same(condition, more, gains, write, tmp_path):
    file = write("plain.py", PLAIN.format(condition) + more)
    checked = Check({"bot": file}, "kuhn", tmp_path / "check", hands=400).run()
    assert checked.passed and (checked.compiled_gain is not None) == gains


@pytest.mark.slow
def test_a_bot_that_would_loop_for_ever_if_compiled_still_gets_its_check(write, tmp_path, monkeypatch):
    monkeypatch.setattr("arena.authoring.compiling_gain._MOST_SECONDS", 6)
    doubling = (
        "    def large(self):\n        n = 1\n        while n < 1e30:\n            n *= 2\n        return n\n"
    )
    file = write("plain.py", PLAIN.format("self.large() > 0") + doubling)
    checked = Check({"bot": file}, "kuhn", tmp_path / "check", hands=400).run()
    assert checked.passed and checked.compiled_gain is None


@pytest.mark.parametrize(("game", "seats"), [("leduc", 2), slow("brag", 3)])
@pytest.mark.slow
def test_the_searcher_beats_a_caller_and_plays_only_where_it_is_named(game, seats, play):
    searcher = {"bot": "searcher", "settings": {"deals": 30}}
    run = play([searcher, "caller"], 600, game, {"schedule": "gauntlet"}, tables={"seats": seats})
    (own,) = (row for row in run.rows("leaderboard") if row["name"] == "searcher")
    assert own["low"] > 0 and not own["faults"]
    assert "searcher" not in [row["name"] for row in play(None, 4000, game).rows("leaderboard")]
