"""Advice to a bot uses only what it could see."""

import pytest

import arena
from arena import CALL, FOLD, Bot, compiled

BLIND = {"betting": {"structure": "traditional", "start_blind": True}}


class NeverLooks(Bot):
    game = "brag"

    def act(self, view):
        return CALL


class FoldsBlind(NeverLooks):
    def act(self, view):
        return FOLD


@pytest.mark.slow
def test_exploit_names_no_percentile_to_a_blind_bot():
    changes = {f"betting.{key}": value for key, value in BLIND["betting"].items()}
    changes |= {"tables.seats": 2, "exploit.hands": 30_000, "tournament.hands": 4000}
    rows = arena.exploit(NeverLooks, seed=1, workers=1, progress=False, set=changes).rows("weaknesses")
    assert rows and all(row["spot"].endswith("while blind") and row["hands"] == "" for row in rows)


class AlwaysStays(Bot):
    game = "brag"

    @compiled
    def act(self, view):
        return CALL


def exploited(bot, **betting):
    changes = {f"betting.{key}": value for key, value in (BLIND["betting"] | betting).items()}
    changes |= {"tables.seats": 2, "exploit.hands": 60_000, "tournament.hands": 8000}
    return arena.exploit(bot, game="brag", seed=1, workers=1, progress=False, set=changes)


@pytest.mark.slow
def test_the_advice_speaks_of_staying_blind():
    rows = exploited(AlwaysStays).rows("weaknesses")
    assert {row["does"] for row in rows} == {"stays blind"}
    assert {"see", "look", "look and drop weak hands"} >= {row["instead"] for row in rows}


@pytest.mark.slow
def test_no_raise_is_advised_which_the_reply_has_never_met():
    rows = exploited("rounds", start_blind=False).rows("weaknesses")
    assert rows and not [row for row in rows if "raise" in row["instead"] or "forced" in row["spot"]]


@pytest.mark.slow
def test_a_learned_reply_raises_to_the_limit_with_its_best_hands():
    """A raise to 10 for ten rounds, with the better half of the hands, wins 25 antes a hand from a caller."""
    run = exploited(AlwaysStays, start_blind=False)
    assert run.exploitability["value"] > 0.9 * 2500


def test_compare_names_no_percentile_of_a_blind_bot():
    found = arena.compare(
        NeverLooks, FoldsBlind, ["caller"], rules=BLIND, hands=400, seed=1, workers=1, progress=False
    )
    assert {row["hands"] for row in found.spots} == {"unseen cards"}
