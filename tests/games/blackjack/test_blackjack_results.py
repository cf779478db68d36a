"""Blackjack's bots and results, against exact figures and the recorded hands."""

import json
import math
import re
import statistics

import pytest
from scipy import stats
from support import ROOT, new_table, recorded_text

import arena
from arena import DECLINE, DOUBLE, HIT, INSURE, SIT_OUT, SPLIT, STAND, ArenaError, bet
from arena.cards.deck import stack_deck
from arena.cards.notation import parse_cards
from arena.games.actions import SAFE
from arena.players.finding import find_bot
from tests.references import blackjack_edges


def by_name(run, table):
    return {row["name"]: row for row in run.rows(table)}


@pytest.mark.parametrize(("name", "bot", "rules", "exact"), blackjack_edges.CASES)
def test_the_edge_is_the_exact_one(name, bot, rules, exact):
    edge, error = blackjack_edges.simulate(bot, rules, 6_000_000, 1)
    assert error < 0.05
    assert abs(edge - exact) < 3 * error


def test_the_results_are_those_of_the_recorded_hands(play):
    rules = {"decks": 1, "natural_pays": "2:1"}
    run = play(["hi-lo"], 4000, "blackjack", record="all", rules=rules, results={"bankroll": 500})
    hands = [json.loads(line) for line in recorded_text(run).splitlines()]
    won = [hand["won"][0] / 100 for hand in hands]
    bets = [int(hand["actions"][0][1][4:-1]) / 10 for hand in hands]
    mean, deviation = statistics.mean(won), statistics.pstdev(won)
    (outcomes,), (risks,), counts = run.rows("outcomes"), run.rows("risks"), run.rows("counts")

    edge = sum(won) / sum(bets)
    error = statistics.stdev(gain - edge * size for gain, size in zip(won, bets, strict=True)) * 4000**0.5
    assert outcomes["edge"] == pytest.approx(100 * edge)
    beyond = [gain - edge * size for gain, size in zip(won, bets, strict=True)]
    by_sitting = [sum(beyond[start : start + 100]) for start in range(0, 4000, 100)]
    margins = (
        stats.t.isf(0.025, 3999) * error,
        stats.t.isf(0.025, 39) * statistics.stdev(by_sitting) * 40**0.5,
    )
    assert outcomes["high"] - outcomes["edge"] == pytest.approx(100 * max(margins) / sum(bets))
    assert outcomes["wins"] == pytest.approx(sum(each > 0 for each in won) / 40)
    assert outcomes["ties"] == pytest.approx(won.count(0) / 40)
    assert outcomes["money_won"] == pytest.approx(
        100 * sum(max(each, 0) for each in won) / sum(map(abs, won))
    )
    assert risks["win_per_100"] == pytest.approx(100 * mean) == run.rows("leaderboard")[0]["mean"]
    assert risks["deviation"] == pytest.approx(deviation)
    assert risks["n0"] == pytest.approx((deviation / mean) ** 2) == 1e6 / risks["score"]
    assert risks["risk_of_ruin"] == pytest.approx(100 * math.exp(-2 * mean * 50 / deviation**2))
    assert sum(row["frequency"] for row in counts) == pytest.approx(100)
    ramp = {count: 1 if count < 2 else min(2 * count - 2, 8) for count in range(-10, 11)}
    assert all(row["average_bet"] == ramp[row["count"]] for row in counts)


def test_a_bigger_bet_wins_more_but_scores_the_same(play):
    pool = [{"bot": "table", "name": f"{units}", "settings": {"ramp": {-999: units}}} for units in (1, 5)]
    risks = by_name(play(pool, 200_000, "blackjack", rules={"natural_pays": "2:1"}), "risks")
    assert risks["5"]["win_per_100"] == pytest.approx(5 * risks["1"]["win_per_100"])
    assert risks["5"]["score"] == pytest.approx(risks["1"]["score"])


def test_a_small_bankroll_is_ruined(play):
    (risks,) = play(["random"], 40_000, "blackjack", betting={"bankroll": 100}).rows("risks")
    assert risks["ruined"] == risks["risk_of_ruin"] == 100


@pytest.mark.slow
def test_counters_win_in_a_deep_single_deck_and_not_against_the_shuffling_dealer():
    changes = {"pool": ["ten-count", "hi-lo"], "tournament.hands": 3_000_000}
    honest, shuffling = (
        arena.tournament(preset, set=changes, workers=1, progress=False)
        for preset in ("thorp-counting", "shuffling-dealer")
    )
    assert all(row["low"] > 0 for row in honest.rows("leaderboard"))
    assert all(row["high"] < 0 for row in shuffling.rows("leaderboard"))
    edges = {row["count"]: row["edge"] for row in honest.rows("counts") if row["name"] == "hi-lo"}
    assert edges[-5] < edges[0] < edges[5]


def answer(name, earlier, hand=None, up="", decks=1, **settings):
    """What a bot does once these cards have gone: its bet, or else its answer to this hand."""
    found = find_bot(name, "blackjack", ROOT).given({}, settings)
    bot, table = found.bot(**found.settings), new_table("blackjack", 1, rules={"decks": decks})
    table.start_hand(0)
    for rank in earlier.split():
        table.common["discarded"][{"T": 10, "A": 11}.get(rank) or int(rank)] += 1
        table.common["discard_count"] += 1
    if hasattr(bot, "begin"):
        bot.begin(table.view())
    if hand:
        ranks = zip((hand[0], up, hand[1], "9"), "cdhs", strict=True)
        stack_deck(table.record["deck"], parse_cards(" ".join(map("".join, ranks))))
        table.record["ready"] = 4
        table.act(SAFE)
    return bot.act(table.view())


@pytest.mark.parametrize(
    ("name", "earlier", "hand", "up", "action"),
    [
        ("hi-lo", "2", None, "", bet(10)),
        ("hi-lo", "2 3 4", None, "", bet(40)),
        ("hi-lo", "2", "T6", "T", STAND),
        ("hi-lo", "", "T6", "T", HIT),
        ("hi-lo", "2 3", "88", "T", SPLIT),
        ("hi-lo", "2 3 4", "55", "T", DOUBLE),
        ("hi-lo", "2 3 4 5 6", "TT", "6", STAND),
        ("hi-lo", "2 3 4 5 6 2", "TT", "6", SPLIT),
        ("hi-lo", "2 3 4", "87", "A", DECLINE),
        ("hi-lo", "2 3 4 5", "87", "A", INSURE),
        ("ten-count", "2 3 4", None, "", bet(10)),
        ("ten-count", "2 3 4 5", None, "", bet(20)),
        ("ten-count", "2 3 4 5 6 7 8 9", None, "", bet(20)),
        ("ten-count", "2 3 4 5 6 7 8 9 2", None, "", bet(40)),
        ("ten-count", "2 3 4 5 6 7 8 9 2 3", None, "", bet(50)),
        ("ten-count", "2", "87", "A", DECLINE),
        ("ten-count", "2 3", "87", "A", INSURE),
        ("fives", "5 5 5", None, "", bet(10)),
        ("fives", "5 5 5 5", None, "", bet(100)),
        ("fives", "5 5 5", "T5", "T", STAND),
        ("fives", "5 5", "T5", "T", HIT),
        ("never-bust", "", "T2", "T", STAND),
        ("assume-ten", "", "T9", "T", HIT),
        ("assume-ten", "", "T2", "2", STAND),
    ],
)
def test_a_bot_follows_its_system(name, earlier, hand, up, action):
    assert answer(name, earlier, hand, up) == action


@pytest.mark.parametrize(
    ("earlier", "settings", "count"),
    [
        ("2 2 2", {}, 1),  # 3 for 101 cards is 1.54
        ("2 2 2", {"rounding": "nearest"}, 2),
        ("T T T", {}, -2),
        ("T T T", {"rounding": "truncate"}, -1),
        ("2 2 2 2", {"deck_step": 1.5}, 2),
        ("2 2 2 2 2 2", {"deck_step": 1.5}, 4),
        (
            "7 7",
            {"count": "running", "values": [1] * 6 + [0, 0, -1, -1], "start": 4, "start_per_deck": -4},
            -2,
        ),
    ],
)
def test_a_count_is_given_as_data(earlier, settings, count):
    ramp = {at: at + 10 for at in range(-9, 10)}
    assert answer("table", earlier, decks=2, ramp=ramp, **settings) == bet(10 * (count + 10))


def test_a_counter_sits_out_a_poor_shoe(play):
    assert answer("table", "T T", indices=["sit out below -1"]) == SIT_OUT
    run = play([{"bot": "table", "settings": {"indices": "Sit out below 1"}}], 20_000, "blackjack")
    assert all((row["edge"] is None) == (row["count"] < 1) for row in run.rows("counts"))
    assert 50 < run.rows("risks")[0]["sat_out"] < 90


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"values": [1, 1]}, "should be ten numbers"),
        ({"ramp": [1, 2]}, "as in {2: 4}"),
        ({"indices": ["stand 16 at 0"]}, "can't read 'stand 16 at 0'"),
        ({"indices": ["split 16 v 10 at 0"]}, "names no such hand"),
        ({"chart": {"hard 16": "S S"}}, "hard 16 has 2 plays"),
        ({"chart": "mine.csv"}, "name it as the bot"),
    ],
)
def test_a_bad_system_is_named(play, settings, message):
    with pytest.raises(ArenaError, match=re.escape(message)):
        play([{"bot": "table", "settings": settings}], 100, "blackjack")


@pytest.mark.slow
def test_a_genome_evolves_from_a_random_start():
    changes = {"evolution.evenings": 20, "tournament.hands": 400_000, "tables.per_evening": 4}
    run = arena.evolve("blackjack-evolution", set=changes, workers=1, progress=False)
    first = [row["genes"] for row in run.rows("genomes")[:16]]
    pool = [{"bot": "genome", "genes": genes} for genes in first]
    config = {"game": "blackjack", "seed": 1, "rules": {"decks": 1, "shuffle": "every-round"}, "pool": pool}
    start = arena.tournament(config, workers=1, progress=False)
    assert run.leaderboard.set_index("name")["low"][run.champion["name"]] > start.leaderboard["mean"].max()


@pytest.mark.parametrize("name", ["blackjack", "burke", "thorp-drawing"])
def test_a_preset_plays(name):
    run = arena.tournament(name, set={"tournament.hands": 120_000}, workers=1, progress=False)
    assert run.rows("faults") == [] and len(run.rows("outcomes")) > 1
