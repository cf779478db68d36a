"""Advice to a bot uses only what it could see."""

import pytest

import arena
from arena import CALL, FOLD, Bot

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


def test_compare_names_no_percentile_of_a_blind_bot():
    found = arena.compare(
        NeverLooks, FoldsBlind, ["caller"], rules=BLIND, hands=400, seed=1, workers=1, progress=False
    )
    assert {row["hands"] for row in found.spots} == {"unseen cards"}
