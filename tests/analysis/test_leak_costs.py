"""Where sizes are open, a leak's cost is what changing that one decision gains."""

import json
import re

import pytest
from support import arena_command

BETTOR = """
    from arena import *

    class Bettor(Bot):
        game = "holdem"

        @compiled
        def act(self, view):
            if view.street == 3 and view.quality >= 80 and view.to_call == 0 and self.random() < {often}:
                return {bet}
            return CALL
"""
POT = "raise_to(view.pot)"


@pytest.fixture
def compare(play, write):
    """Against a caller, every chip that a strong hand bets on the river gains."""

    def compare(own, other, structure="no-limit"):
        first, second = (
            write(f"{name}.py", BETTOR.format(bet=bet, often=often))
            for name, (bet, often) in {"own": own, "other": other}.items()
        )
        run = play([first, "caller"], 40_000, betting={"structure": structure})
        leaks = run.table("leaks", bot="own", beside=second, progress=False, workers=1)
        return run, -leaks.gap[0], leaks.dropna(subset="rank")

    return compare


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit"])
def test_a_flaw_of_size_alone_is_a_leak_of_size(compare, structure):
    run, gain, leaks = compare(("RAISE", 1), (POT, 1), structure)
    assert set(leaks.does) == {"bets about half the pot"} and set(leaks.instead) == {"bets about the pot"}
    assert leaks.cost.sum() == pytest.approx(gain, rel=0.05)
    for part in (leaks.part.iloc[0], leaks.part.iloc[0].replace(" about half the pot", "")):
        chosen = arena_command("replay", run.folder, "--bot", "own", "--part", part, "--json")
        hands = json.loads(chosen.stdout)["hands"]
        assert hands and all(re.search("River.*own bets 2", "\n".join(hand["lines"])) for hand in hands)


def test_betting_more_often_is_not_charged_with_the_size(compare):
    _, gain, leaks = compare(("RAISE", 1), (POT, 0.7))
    assert gain > 0 and set(leaks.does) == {"bets about half the pot"}
