"""Intervals allow for big pots that haven't come up yet."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from support import arena_command

import arena
from arena import Bot, Gene, bet
from arena.games.registry import find_game
from arena.ranking.intervals import ALPHA, Estimate
from tests.references.rare_pots import ACES, ALWAYS, DEEP, AcesOnly, matches, shover

ACES_DEALT, ACES_WIN = 6 / 1326, 0.852
"""The second is their share against a random hand."""
CALLED = ACES_DEALT * (2 * ACES_WIN - 1) * 1000
ALWAYS_WINS = 1.5 * (1 - ACES_DEALT) - CALLED
"""In chips a hand. It takes the blinds, but for the hands in which it is called."""


def test_with_nothing_seen_an_interval_reaches_poissons_exact_limit():
    estimate = Estimate.of(np.zeros((10_000, 1)), np.ones((10_000, 1)), at_risk=500)
    most_pots = stats.chi2.ppf(0.975, 2) / 2
    assert estimate.margins(ALPHA) == pytest.approx(most_pots * 500 / 10_000, rel=1e-3)


@pytest.mark.parametrize("hands", [200, 1000])
@pytest.mark.parametrize(
    ("pool", "truth"), [([ALWAYS, ACES], ALWAYS_WINS), ([shover("aces", 84, 0), "caller"], CALLED)]
)
def test_intervals_hold_the_truth_whether_the_call_or_the_shove_is_rare(pool, truth, hands):
    stages = list(matches({"pool": pool, "betting": DEEP, "tournament": {"hands": hands}}, 100))
    estimates = [stage.estimate() for stage in stages]
    assert sum(abs(each.means[0] - truth) <= each.margins(ALPHA)[0] for each in estimates) >= 93
    assert sum(stage.winner() == int(truth > 0) for stage in stages) < 5


def test_in_limit_an_unseen_raising_war_is_allowed_for():
    """With aces the betting is capped at 48 chips, where any other hand costs 14."""
    truth = ACES_DEALT * (2 * ACES_WIN - 1) * (48 - 14)
    stages = matches({"pool": [AcesOnly, "raiser"], "tournament": {"hands": 640}}, 60)
    unseen = [each for each in (stage.estimate() for stage in stages) if not each.seen_variances[0]]
    assert unseen and all(each.margins(ALPHA)[0] > truth for each in unseen)


def test_until_does_not_stop_for_a_bot_that_has_yet_to_be_called():
    config = {"pool": [ALWAYS, ACES], "betting": DEEP, "tournament": {"hands": 1000, "until": "winner"}}
    assert sum(stage.winner() == 0 for stage in matches(config, 40)) < 2


def test_an_ordinary_long_run_is_hardly_wider():
    config = {"pool": ["tight-aggressive", "tight-passive"], "betting": {"structure": "no-limit"}}
    (stage,) = matches(config | {"tournament": {"hands": 50_000}}, 1)
    estimate = stage.estimate()
    assert (estimate.margins(ALPHA) < 1.1 * replace(estimate, unseen=0.0).margins(ALPHA)).all()


def test_every_table_of_a_run_has_the_allowance(play):
    run = play([ALWAYS, shover("never", 100, 100)], 1000, betting=DEEP)
    assert run.winner is None and run.leaderboard["mean"].tolist() == [75, -75]
    assert all(row["low"] < -75 and row["high"] > 75 for row in run.rows("leaderboard") + run.rows("pairs"))
    assert any("allowance for big pots" in note for note in run.notes)


class Martingale(Bot):
    """Doubles its bet after each loss, so that it nearly always ends a little ahead."""

    stake = 1

    def act(self, view):
        if view.decision == "bet":
            return bet(self.stake)
        if view.decision == "insurance":
            return arena.DECLINE
        return arena.HIT if view.total < 17 else arena.STAND

    def hand_over(self, result):
        self.stake = min(2 * self.stake, 100_000) if result.won < 0 else 1 if result.won else self.stake


def test_where_the_rules_name_no_risk_the_largest_hand_stands_for_it(play):
    rules = {"betting": {"min_bet": 1, "max_bet": 100_000}, "tables": {"hands": 500}}
    run = play([Martingale, "basic"], 10_000, "blackjack", **rules)
    rows = {row["name"]: row for row in run.rows("leaderboard")}
    assert rows["Martingale"]["low"] < 0 and run.winner is None
    assert rows["basic"]["high"] - rows["basic"]["mean"] < 10
    assert all(row["low"] < 0 for row in run.rows("outcomes"))


@pytest.mark.parametrize(
    ("game", "betting", "chips"),
    [
        ("holdem", {}, 2 + 2 * (2 + 2 + 4 + 4)),
        ("holdem", {"structure": "no-limit", "stack": [50, 900, 300]}, 300),
        ("holdem", {"structure": "pot-limit", "cap": 60}, 60),
        ("holdem", {"structure": "doubling"}, 128),
        ("draw", {"structure": "no-limit"}, 200),
        ("brag", {"rounds": 3}, 5),
    ],
)
def test_what_the_rules_put_at_risk(game, betting, chips):
    found = find_game(game)
    assert found.most_at_risk(found.settings_type.model_validate({"betting": betting})) == chips


def test_compare_does_not_prefer_a_bot_that_has_yet_to_be_called():
    rules = {"game": "holdem", "betting": DEEP}
    timid, never = shover("timid", 100, 100), shover("never", 100, 100)
    found = arena.compare(ALWAYS, timid, [never], rules=rules, hands=1000, seed=1, workers=1, progress=False)
    assert found.gap["mean"] > 0 and found.better is None


class Folder(Bot):
    unused = Gene(0, 1)

    def act(self, view):
        return arena.FOLD if view.to_call else arena.CALL


def test_evaluate_has_the_allowance():
    config = {"game": "holdem", "betting": DEEP, "pool": [Folder, ALWAYS]}
    (row,) = arena.evaluate(config, [{}], hands=1000, seed=1, workers=1, details=True).overall.itertuples()
    assert row.mean == -75 and row.high > 0


def test_a_person_who_only_folds_is_not_told_that_his_result_is_exact(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("fold\n" * 200))
    printed = arena_command("play", "holdem", "--against", "raiser", "--hands", 40, "--seed", 1).stdout
    assert float(re.search(r"That is \S+ ± ([\d.]*\d)", printed)[1]) > 50


def test_each_extension_is_another_look(play):
    short, long = (play(["random", "threshold"], hands, tables={"hands": 50}) for hands in (4000, 10_000))
    extended = arena.resume(short.folder, hands=6000, workers=1, progress=False)
    wide, plain = (run.rows("leaderboard")[0] for run in (extended, long))
    second_look = 0.05 * 5 / (6 * 7)
    ratio = stats.t.isf(second_look / 2, 99) / stats.t.isf(0.025, 99)
    assert wide["high"] - wide["mean"] == pytest.approx(ratio * (plain["high"] - plain["mean"]))
    assert any("this is look 2" in note for note in extended.notes)
    assert arena.rerun(extended.folder, workers=1, progress=False).rows("leaderboard")[0] == wide
