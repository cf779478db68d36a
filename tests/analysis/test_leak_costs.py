"""Where sizes are open, a leak's cost is what changing that one decision gains."""

import json
import re

import pytest
from support import arena_command

BETTOR = """
    from arena import *

    class Bettor(Bot):
        game = "holdem"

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
        run = play([first, "caller"], 20_000, betting={"structure": structure})
        leaks = run.table("leaks", bot="own", beside=second, progress=False, workers=1)
        return run, -leaks.gap[0], leaks.dropna(subset="rank")

    return compare


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit"])
@pytest.mark.slow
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


def test_costs_of_size_and_of_choice_add_up(compare):
    """Of each 4.5 pots that are missed, 2 are in the bets that are made, and 2.5 in those that aren't."""
    _, gain, leaks = compare((POT, 0.5), ("raise_to(5 * view.pot)", 1))
    expected = {"bets about the pot": gain * 2 / 4.5, "checks": gain * 2.5 / 4.5}
    assert leaks.groupby("does").cost.sum().to_dict() == pytest.approx(expected, rel=0.1)


@pytest.mark.slow
def test_a_bet_is_not_charged_with_the_stronger_hands_that_earlier_bets_leave_in(play, write):
    """Only good hands call its bet on the turn. `mended` changes nothing but the river."""

    def bot(name, answer):
        return write(f"{name}.py", BETTOR.partition("if view")[0] + f"return {answer}\n")

    river = "view.street == 3 and view.quality > 60"
    own = bot("own", f"RAISE if view.street == 2 or ({river}) else CALL")
    other = bot("other", f"RAISE if {river} and self.random() < 0.5 else CALL")
    careful = bot("careful", "FOLD if view.street == 2 and view.to_call and view.quality < 70 else CALL")
    mended = bot("mended", f"RAISE if view.street == 2 or ({river} and self.random() < 0.5) else CALL")
    run = play([own, careful], 30_000, betting={"structure": "no-limit"})
    leaks, truth = (
        run.table("leaks", bot="own", beside=each, progress=False, workers=1) for each in (other, mended)
    )
    on_the_river = leaks[leaks.situation.str.startswith("on the river", na=False)]
    assert on_the_river.gap.sum() == pytest.approx(truth.gap[0], abs=2 * (truth.gap_high[0] - truth.gap[0]))
