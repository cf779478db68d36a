"""A figure is called exact only for a bot whose play can't depend on earlier hands."""

import io
import json
from fractions import Fraction
from functools import cache

import pytest
from support import arena_command

import arena
from arena import CALL, FOLD, HEADS, RAISE, TAILS, Bot, Gene, Memory

LATE = """
from arena import CALL, FOLD, RAISE, Bot

class Late(Bot):
    game = "leduc"
    def act(self, view):
        if view.records[1 - view.seat].hands >= 400 and view.to_call:
            return FOLD
        if view.quality > 70 and view.can_raise:
            return RAISE
        return CALL if view.quality > 35 or view.to_call == 0 else FOLD
"""
ASKED = [0]


def folds_if(is_late, view):
    return FOLD if is_late and view.to_call else CALL


# None of these changes within 100,000 hands, so watching their play would show nothing.
class Records(Bot):
    patience = Gene(10**5, 10**6)

    def act(self, view):
        return folds_if(view.records[0].hands > self.patience, view)


class Hand(Bot):
    def act(self, view):
        return folds_if(getattr(view, "ha" + "nd") > 10**5, view)


class Length(Bot):
    def begin(self, table):
        self.is_long = table.hands > 10**5

    def act(self, view):
        return folds_if(self.is_long, view)


class Module(Bot):
    def act(self, view):
        ASKED[0] += 1
        return folds_if(ASKED[0] > 10**6, view)


class Policy(Bot):
    asked = 0

    def policy(self, view):
        self.asked += 1
        return [1, 0, 0] if self.asked > 10**6 and view.to_call else [0, 1, 0]


class Library(Bot):
    def begin(self, table):
        self.notes = io.StringIO()

    def act(self, view):
        self.notes.write("x")
        return folds_if(self.notes.tell() > 10**6, view)


class Picks(Bot):
    def act(self, view):
        return TAILS if list(view.opponent_picks) == [HEADS, TAILS, TAILS, HEADS] * 4 else HEADS


def exploit(bot, game):
    changes = {"tournament.hands": 400, "tables.hands": 20}
    return arena.exploit(bot, game=game, method="exact", seed=1, workers=1, progress=False, set=changes)


@pytest.mark.page
@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (Records, "it reads view.records"),
        (Hand, "it reads view.hand"),
        (Length, "it reads table.hands"),
        (Module, "it changes ASKED"),
        (Policy, "it changes self.asked"),
        (Library, "it changes self.notes"),
        (Picks, "it reads view.opponent_picks"),
    ],
)
def test_a_bot_that_could_change_late_is_not_exact_and_is_told_why(bot, reason):
    run = exploit(bot, "pennies" if bot is Picks else "kuhn")
    assert not run.exploitability["exact"] and ASKED == [0]
    arena_command("report", run.folder)
    page = (run.folder / "report.html").read_text(encoding="utf-8")
    for text in (arena_command("leaderboard", run.folder).stdout, page):
        assert reason in " ".join(text.split()) and "That is exact" not in text


def test_tables_a_cache_and_an_unused_memory_leave_it_exact():
    @cache
    def least(card):
        return Fraction(card.rank, 1)

    class Steady(Bot):
        unused = Memory(0, size=3)

        def begin(self, table):
            self.calls_from = {"rank": [Fraction(0)]}

        def act(self, view):
            return CALL if least(view.cards[0]) > self.calls_from["rank"][0] + self.unused[0] else RAISE

    found = exploit(Steady, "leduc").exploitability
    assert found["exact"] and found == exploit("caller", "leduc").exploitability


def test_an_evolutions_distance_is_not_called_exact_for_such_a_bot(tmp_path):
    class Steady(Bot):
        patience = Gene(10**5, 10**6)

        def act(self, view):
            return CALL

    def is_called_exact(bot):
        config = {
            "game": "kuhn",
            "seed": 1,
            "pool": [{"bot": bot, "count": 4}],
            "evolution": {"scheme": "ten-dyke", "evenings": 2},
        }
        config["tournament"] = {"hands": 400}
        run = arena.evolve(config, out=tmp_path / bot.__name__, workers=1, progress=False)
        return "exact best reply" in " ".join(arena_command("leaderboard", run.folder).stdout.split())

    assert is_called_exact(Steady) and not is_called_exact(Records)


@pytest.mark.slow
def test_a_bot_that_changes_late_is_met_in_long_sittings_by_the_stronger_of_two_replies(write):
    arguments = ["--seed", "1", "--workers", "1", "--set", "exploit.hands=100000", "--json"]
    printed = json.loads(arena_command("exploit", write("late.py", LATE), *arguments).stdout)
    found = printed["exploitability"]
    assert not found["exact"] and found["low"] > 60  # which is what a best reply wins in its first hands
    assert "sittings of 1,000 hands" in " ".join(arena_command("leaderboard", printed["run"]).stdout.split())
    done = arena_command("replay", printed["run"], "--hand", 1500)
    assert done.returncode == 0 and "didn't end as they did" not in done.stderr
