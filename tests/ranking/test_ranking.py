"""Schedules, intervals, luck removal, stopping and Nash averaging."""

import csv
import io
import json
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from support import arena_command

import arena
from arena import CALL, Bot
from arena.ranking.comparison import Comparison
from arena.ranking.intervals import Estimate, alpha_for_look, holm
from arena.ranking.nash import nash_averages, nash_ranks
from arena.ranking.schedules import Schedule, Timetable
from tests.references import equal_bots, luck


def threshold(level):
    return {"bot": "threshold", "name": f"t{level}", "genes": {"thresholds": level}}


def sittings(kind, players, seats, rounds=6):
    timetable = Timetable(Schedule(kind, range(players), seats), 10, rounds, True, False)
    return np.concatenate([lineups for _, lineups, _ in timetable.batches(1, "test", 0)])


@pytest.mark.parametrize(
    ("kind", "players", "seats"),
    [
        ("round-robin", 6, 2),
        ("round-robin", 6, 4),
        ("balanced", 300, 6),
        ("balanced", 7, 3),
        ("balanced", 2, 5),
    ],
)
def test_every_bot_gets_each_seat_equally_often(kind, players, seats):
    lineups = sittings(kind, players, seats)
    counts = Counter((player, seat) for lineup in lineups.tolist() for seat, player in enumerate(lineup))
    assert len(counts) == players * seats and len(set(counts.values())) == 1
    assert players < seats or all(len(set(lineup)) == seats for lineup in lineups.tolist())


def test_neighbours_change():
    lineups = sittings("round-robin", 4, 4, rounds=300)
    on_the_left = Counter(lineup[1] for lineup in lineups.tolist() if lineup[0] == 0)
    assert sorted(on_the_left) == [1, 2, 3] and min(on_the_left.values()) > 70


def test_a_gauntlet_seats_the_first_bot_at_every_table(play):
    run = play(["random", "caller", "raiser", "folder"], 6000, tournament={"schedule": "gauntlet"})
    hands = dict(zip(run.leaderboard["name"], run.leaderboard["hands"], strict=True))
    assert hands["random"] == run.hands == 3 * hands["caller"]


def test_elimination_drops_the_worst_stage_by_stage(play):
    pool = [threshold(level) for level in (45, 50, 55, 60, 92, 94, 96, 98)]
    run = play(pool, 300_000, tournament={"schedule": "elimination"})
    assert list(run.leaderboard["stage"]) == [3, 3, 2, 2, 1, 1, 1, 1]
    assert set(run.leaderboard["name"][4:]) == {"t92", "t94", "t96", "t98"}


def test_a_small_pool_fills_the_table_and_says_so(play):
    run = play(["caller", "raiser"], 6000, tables={"seats": 6})
    assert any("2 bots filled 6 seats" in note for note in run.notes)
    assert list(run.leaderboard["hands"]) == [3 * run.hands] * 2


def test_duplicate_play_cancels_the_cards_and_uses_fresh_instances(play):
    class Once(Bot):
        def begin(self, table):
            assert not hasattr(self, "begun")
            self.begun = True

        def act(self, view):
            return CALL

    rows = play([Once, "caller"]).rows("leaderboard")
    assert [(row["mean"], row["faults"]) for row in rows] == [(0, 0)] * 2 and rows[0]["high"] < 3
    assert play([Once, "caller"], tournament={"duplicate": False}).rows("leaderboard")[0]["high"] > 5


def test_partners_share_their_winnings(play):
    pool = [{"bot": "threshold", "team": "us"}, {"bot": "folder", "team": "us"}, "random"]
    together = play(pool, 30_000, tables={"seats": 3}).leaderboard.set_index("name")["mean"]
    apart = play(["threshold", "folder", "random"], 30_000, tables={"seats": 3}).leaderboard.set_index(
        "name"
    )["mean"]
    assert together["folder"] == pytest.approx((apart["threshold"] + apart["folder"]) / 2, abs=0.2)
    assert together["folder"] == together["threshold"]
    assert together["random"] == apart["random"]


def test_intervals_and_verdicts_are_students():
    winnings = np.random.default_rng(0).normal([0, 0.2, 3], 1, (25, 3))
    estimate = Estimate.of(winnings, np.ones_like(winnings))
    low, high = stats.ttest_1samp(winnings, 0).confidence_interval()
    assert estimate.margins(0.05) == pytest.approx((high - low) / 2)
    paired = stats.ttest_rel(winnings[:, 0], winnings[:, 1])
    gap = estimate.means[0] - estimate.means[1]
    assert gap / estimate.difference_variances()[0, 1] ** 0.5 == pytest.approx(paired.statistic)
    assert Comparison.of_totals(estimate, 0.05).leads.tolist() == [
        [False] * 3,
        [False] * 3,
        [True, True, False],
    ]


def test_holms_method_stops_at_the_first_failure():
    assert holm(np.array([0.01, 0.04, 0.03, 0.005]), 0.05).tolist() == [True, False, False, True]


def test_all_looks_together_spend_five_percent():
    assert 0.0499 < sum(map(alpha_for_look, range(1, 10_000))) <= 0.05


@pytest.mark.slow
def test_intervals_cover_zero_between_equal_learners():
    covered = equal_bots.covering_zero(equal_bots.Moody, {"remove_luck": True}, range(80))
    assert stats.binomtest(covered, 80, 0.95).pvalue > 0.001


@pytest.mark.slow
def test_luck_removal_agrees_with_a_longer_raw_run_and_is_tighter():
    pair = luck.PAIRS[0]
    removed, raw = (
        luck.measure(pair, "both", 100_000),
        luck.measure(pair, "raw", 2_000_000, seed=1),
    )
    assert abs(removed.mean - raw.mean) < 1.5 * np.hypot(removed.margin, raw.margin)
    assert removed.margin**2 * removed.hands < raw.margin**2 * raw.hands / 3


def test_luck_removal_takes_all_the_luck_out_of_all_ins(play):
    class Shover(Bot):
        def act(self, view):
            return arena.raise_to(200)

    rules = {"remove_luck": True, "duplicate": False}
    # The first rounds are played before any multiple is fitted, so it takes many for the gain to show.
    sections = {"betting": {"structure": "no-limit"}, "tables": {"hands": 100}, "tournament": rules}
    row = play([Shover, "caller"], 80_000, **sections).rows("leaderboard")[0]
    assert row["luck_gain"] > 20 and row["raw_high"] - row["raw_mean"] > 30


def test_until_stops_at_a_clear_winner_or_a_precision(play):
    run = play(["threshold", "folder"], 10_000_000, tournament={"until": "winner"})
    assert run.winner == "threshold" and run.hands < 200_000
    run = play(["threshold", "random"], 10_000_000, tournament={"until": 3})
    assert 1 < (run.leaderboard["high"] - run.leaderboard["mean"]).max() <= 3 and run.hands < 5_000_000
    run = play([{"bot": "random", "count": 2}], 20_000, tournament={"until": "winner"})
    assert run.winner is None and any("ran out before a clear winner" in note for note in run.notes)


def test_a_time_budget_ends_an_endless_tournament(play):
    run = play(["random", "caller"], None, tournament={"seconds": 0.2})
    assert "Stopped at the time limit." in run.notes


def test_an_extended_tournament_equals_a_longer_one(play):
    short, long = (play(["random", "threshold"], hands, tables={"hands": 50}) for hands in (4000, 10_000))
    extended = arena.resume(short.folder, hands=6000, progress=False)
    columns = ["name", "hands", "mean", "faults"]
    assert extended.leaderboard[columns].equals(long.leaderboard[columns])


PAYOFFS = np.array(
    [[0, 2, -1, 9, 1], [-2, 0, 3, 1, 2], [1, -3, 0, 2, -1], [-9, -1, -2, 0, -4], [-1, -2, 1, 4, 0]], float
)


def test_nash_averaging_solves_a_cycle():
    weights, ratings = nash_averages(PAYOFFS[:4, :4])
    assert weights == pytest.approx([3 / 6, 1 / 6, 2 / 6, 0])
    assert ratings == pytest.approx([0, 0, 0, -32 / 6])


@pytest.mark.parametrize("cloned", range(len(PAYOFFS)))
def test_five_copies_of_an_entrant_leave_the_nash_ranking_unchanged(cloned):
    entrants = [*range(len(PAYOFFS)), *[cloned] * 5]
    before, after = nash_averages(PAYOFFS)[1], nash_averages(PAYOFFS[np.ix_(entrants, entrants)])[1]
    assert after[:5] == pytest.approx(before, abs=1e-6)
    assert nash_ranks(after)[:5].tolist() == nash_ranks(before).tolist()


def test_a_bot_that_only_fleeces_the_weak_is_pointed_out(play):
    class Trapper(Bot):
        def act(self, view):
            return arena.RAISE if view.street and view.to_call and view.quality > 70 else CALL

    run = play(["raiser", {"bot": "folder", "count": 12}, Trapper], 200_000)
    assert run.leaderboard["name"][0] == "raiser" and run.leaderboard["nash_rank"][0] > 1
    assert any(note.startswith("The rankings disagree: raiser tops the totals") for note in run.notes)


def test_results_come_in_every_form_and_a_name_stays_text(play):
    name = "=1+1 | [b]\x1b"
    run = play([{"bot": "raiser", "name": name}, "folder"])

    def printed(form):
        return arena_command("leaderboard", run.folder, "--format", form).stdout

    assert json.loads(printed("json"))["leaderboard"] == run.rows("leaderboard")
    assert next(csv.DictReader(io.StringIO(printed("csv"))))["name"] == "'" + name
    assert "=1+1 \\| \\[b\\]" in printed("markdown")
    assert "=1+1 | [b]\\x1b" in printed("table") and "big blinds per 100 hands" in printed("table")
    assert run.leaderboard["mean"].tolist() == [75, -75]
