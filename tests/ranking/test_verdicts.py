"""A run has one verdict on each pair, which is true, and the same wherever it is shown."""

import json
import re

import numpy as np
import pytest
from scipy import stats
from support import arena_command

import arena
from arena.ranking.comparison import Comparison
from arena.ranking.intervals import Estimate
from arena.ranking.ledger import HeadToHead

GAUNTLET = {"schedule": "gauntlet"}


def chooser(name, least):
    """Bets, and calls a bet, with a card of at least this rank."""

    def act(self, view):
        if view.cards[0].rank < least:
            return arena.FOLD if view.to_call else arena.CALL
        return arena.RAISE if view.can_raise else arena.CALL

    return {"bot": type(name.title(), (arena.Bot,), {"act": act}), "name": name}


BOLD, SOUND, TIMID = chooser("bold", 0), chooser("sound", 12), chooser("timid", 99)
"""Bold takes every ante from timid, and loses to sound."""


def gauntlet(play, pool, hands=12_000, **rules):
    return play(pool, hands, "kuhn", GAUNTLET | rules)


def pairs_of(run):
    return {(row["name"], row["other"]): row for row in run.rows("pairs")}


@pytest.mark.page
def test_a_challenger_that_loses_to_one_bot_does_not_win_by_fleecing_another(play):
    run = gauntlet(play, [BOLD, SOUND, TIMID | {"count": 3}])
    rows, pairs = {row["name"]: row for row in run.rows("leaderboard")}, pairs_of(run)
    assert rows["bold"]["low"] > rows["sound"]["high"] and pairs["bold", "sound"]["high"] < 0
    assert run.winner is None and list(rows)[:2] == ["sound", "bold"]
    assert (rows["bold"]["best_rank"], rows["bold"]["worst_rank"]) == (2, 2)
    assert (pairs["bold", "sound"]["verdict"], pairs["sound", "bold"]["verdict"]) == ("worse", "better")
    verdict = "There is no winner: bold beats timid-1, timid-2, timid-3; loses to sound."
    text = arena_command("leaderboard", run.folder).stdout
    assert re.search(r"^sound .* worse", text, re.MULTILINE)
    as_json = arena_command("leaderboard", run.folder, "--json").stdout
    for shown in text, as_json, (run.folder / "report.html").read_text(encoding="utf-8"):
        assert shown.count(verdict) == 1 and "clearly ahead" not in shown


def test_a_challenger_that_beats_every_bot_wins(play):
    run = gauntlet(play, [SOUND, BOLD, TIMID])
    assert run.winner == "sound" and run.notes.count("sound is clearly ahead on winnings.") == 1


def test_a_challenger_is_not_ahead_of_its_own_twin(play):
    run = gauntlet(play, [BOLD, BOLD | {"name": "twin"}, TIMID], duplicate=False)
    assert run.winner is None and pairs_of(run)["bold", "twin"]["verdict"] == "unclear"


def test_until_stops_a_gauntlet_whose_challenger_is_beaten(play):
    run = gauntlet(play, [BOLD, SOUND, TIMID | {"count": 3}], 400_000, until="winner")
    assert run.winner is None and run.hands < 200_000
    assert any(note.startswith("Stopped on reaching a clear verdict") for note in run.notes)


def test_a_heads_up_gauntlets_margins_are_students():
    won = np.random.default_rng(0).normal(0, 1, (30, 3))
    won += [5, -0.9, 0.1] - won.mean(axis=0)
    met = [np.zeros((4, 4)) for _ in range(4)]
    met[0][0, 1:], met[0][1:, 0] = won.mean(axis=0), -won.mean(axis=0)
    met[1][0, 1:] = met[1][1:, 0] = stats.sem(won) ** 2
    totals = np.column_stack([won.sum(axis=1), -won])
    estimate = Estimate.of(totals, np.tile([3, 1, 1, 1], (30, 1)))
    comparison = Comparison.of_gauntlet(estimate, HeadToHead(*met), 0.05)
    low, high = stats.ttest_1samp(2 * won, 0).confidence_interval()
    assert comparison.margins[0, 1:] == pytest.approx((high - low) / 2)
    assert [comparison.verdict(0, other) for other in (1, 2, 3)] == ["better", "worse", "unclear"]


def test_at_a_larger_table_a_challenger_is_compared_where_both_sat(play):
    pool = ["loose-aggressive", "tight-aggressive", {"bot": "folder", "count": 3}, "random"]
    run = play(pool, 30_000, tournament=GAUNTLET, tables={"seats": 3})
    pairs = pairs_of(run)
    for other in ("tight-aggressive", "folder-1", "random"):
        own, theirs = pairs["loose-aggressive", other], pairs[other, "loose-aggressive"]
        assert own["gap_mean"] == pytest.approx(own["mean"] - theirs["mean"])
    assert all(row["best_rank"] <= row["rank"] <= row["worst_rank"] for row in run.rows("leaderboard"))


def test_an_eliminations_pairs_are_from_the_last_stage_that_both_reached(play):
    pool = [SOUND, BOLD, chooser("tight", 13), TIMID, "mixed", "equilibrium"]
    run = play(pool, 30_000, "kuhn", {"schedule": "elimination"})
    (first, second, *rest), pairs = run.rows("leaderboard"), pairs_of(run)
    final = pairs[first["name"], second["name"]]
    assert first["stage"] == 3 and len(pairs) == 30
    assert (final["hands"], final["mean"]) == (first["hands"], pytest.approx(first["mean"]))
    assert (final["verdict"] == "better") == (run.winner == first["name"])
    for row in rest:
        met = [pairs[row["name"], other["name"]] for other in run.rows("leaderboard") if other != row]
        assert row["stage"] > 1 or sum(each["hands"] for each in met) == row["hands"]


@pytest.mark.slow
def test_blackjacks_paired_table_shows_the_corrected_verdicts():
    command = "tournament blackjack --hands 60000 --set tables.hands=250 --seed 3 --workers 1 --out run"
    text, run = arena_command(*command.split()).stdout, arena.open_run("run")
    pairs = pairs_of(run)
    shown = re.findall(r"^([a-z-]+) +([a-z-]+) +[+-][\d.]+ +±[\d.]+ +([a-z 0]+?) *$", text, re.MULTILINE)
    assert len(shown) == 5 and all(pairs[own, other]["verdict"] == verdict for own, other, verdict in shown)
    assert any(pairs[own, other]["gap_low"] > 0 and verdict == "unclear" for own, other, verdict in shown)
    assert "clear gain" not in (run.folder / "report.html").read_text(encoding="utf-8")


def test_check_gives_its_tournaments_verdicts():
    done = arena_command(
        "check", "honest", "--game", "kuhn", "--hands", 2000, "--seed", 1, "--out", "c", "--json"
    )
    pairs = pairs_of(arena.open_run("c/built-ins"))
    verdicts = {row["against"]: row["verdict"] for row in json.loads(done.stdout)["results"]}
    assert verdicts == {
        other: pairs["your bot", other]["verdict"] for other in ("equilibrium", "honest", "mixed")
    }
    assert verdicts["mixed"] == "better" and verdicts["honest"] == "unclear"
