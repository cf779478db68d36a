"""The built-in solved bots: what they play, what they refuse, and that they stay strong."""

import random

import numpy as np
import pytest
from support import ROOT, TESTS

import arena
from arena import CALL, FOLD, ArenaError, raise_to
from arena.config.document import open_config
from arena.games.conditions import Conditions
from arena.games.registry import find_game
from arena.locations import BUILT_IN_BOTS
from arena.players.bot import is_compiled
from arena.players.finding import built_ins_for, find_bot
from arena.runs.storage.run_folder import RunFolder
from arena.runs.storage.states import RunState

SOLVED = {"limit-solved": "holdem", "no-limit-solved": "holdem", "brag-solved": "brag"}
NO_LIMIT = {"structure": "no-limit"}


def solved(name):
    return find_bot(name, SOLVED[name], ROOT).bot()


@pytest.mark.parametrize("name", SOLVED)
def test_it_is_compiled_small_and_made_for_its_presets_rules(name):
    found, preset = find_bot(name, SOLVED[name], ROOT), open_config(name).data
    assert is_compiled(found.bot.act) and is_compiled(found.bot.policy)
    assert found.bred_for == Conditions.read(
        find_game(preset["game"]), {key: preset[key] for key in ("betting", "tables")}
    )
    files = list(found.bot.folder.glob("*.npz"))
    assert 0 < sum(file.stat().st_size for file in files) < 8_000_000
    for file in files:
        with np.load(file, allow_pickle=False) as arrays:
            assert all(array.size for array in arrays.values())


@pytest.mark.parametrize(
    ("name", "config", "reason"),
    [
        ("limit-solved", {"betting": NO_LIMIT}, "made for the limit structure, and can't play no-limit"),
        ("no-limit-solved", {}, "made for the no-limit structure, and can't play limit"),
        ("limit-solved", {"tables": {"seats": 3}}, "made for 2 seats, and can't play at 3"),
        ("brag-solved", {"tables": {"seats": 6}}, "made for 2, 3, 4 or 5 seats"),
        (
            "brag-solved",
            {"betting": {"structure": "traditional"}, "tables": {"seats": 7}},
            "made for 2, 3, 4, 5 or 6 seats",
        ),
    ],
)
def test_it_is_refused_with_the_reason_and_skipped_among_the_built_ins(name, config, reason, play):
    with pytest.raises(ArenaError, match=f"{name} was {reason}"):
        play([name, {"bot": "caller", "count": 6}], 100, SOLVED[name], **config)
    assert name not in built_ins_for(Conditions.read(find_game(SOLVED[name]), config))


@pytest.mark.parametrize(
    "betting",
    [{}, {"stack": 7}, {"stack": [30, 900]}, {"blinds": [50, 100], "ante": 25}, {"max_bets_per_street": 2}],
)
def test_in_no_limit_it_has_chances_for_open_actions_after_bets_of_any_size(betting):
    bot, rng = solved("no-limit-solved"), random.Random(1)
    for seed in range(150):
        state = arena.deal("holdem", seed, betting=NO_LIMIT | betting)
        while not state.over:
            view = state.view()
            chances = bot.policy(view)
            assert chances.sum() == pytest.approx(1) and chances.min() >= 0
            assert not chances[view.observation()["action_mask"] == 0].any()
            assert view.to_call or not chances[0]
            size = view.bet + view.to_call + view.pot * rng.lognormvariate(-1, 1.5)
            state.play(rng.choice([CALL, CALL, raise_to(size), bot.act(view)]))


def test_a_bet_between_two_sizes_is_answered_with_the_pseudo_harmonic_mixture():
    bot, mixed = solved("no-limit-solved"), 0
    for cards in ("Qh Jd", "9c 8c", "4h 3h", "Kh 5c", "Tc 6d"):
        half, between, pot = (
            bot.policy(
                arena.spot(
                    "holdem", cards, f"raise to 6; call; bet {bet}", board="Ks 9h 4c", betting=NO_LIMIT
                )
            )
            for bet in (6, 9, 12)
        )
        share = (1 - 0.75) * (1 + 0.5) / ((1 - 0.5) * (1 + 0.75))
        assert between == pytest.approx(share * half + (1 - share) * pot)
        mixed += not np.allclose(half, pot)
    assert mixed


@pytest.mark.parametrize("stack", [20, 200, 1000])
def test_it_calls_an_all_in_with_aces_and_not_with_seven_deuce(stack):
    aces, rags = (
        arena.spot("holdem", cards, "all in", betting=NO_LIMIT | {"stack": stack})
        for cards in ("As Ad", "7c 2d")
    )
    assert (solved("no-limit-solved").act(aces), solved("no-limit-solved").act(rags)) == (CALL, FOLD)


def test_with_stacks_deeper_than_its_tree_it_calls_a_shove_only_with_a_good_hand():
    deep = {"board": "8s 7s 6s", "betting": NO_LIMIT | {"stack": 2000}}
    flush, nothing = (
        arena.spot("holdem", cards, "raise to 200; call; all in", **deep) for cards in ("As Ks", "Ah Kh")
    )
    assert (solved("no-limit-solved").act(flush), solved("no-limit-solved").act(nothing)) == (CALL, FOLD)


@pytest.mark.parametrize(
    ("name", "betting", "seats"),
    [("limit-solved", {}, 2), ("no-limit-solved", NO_LIMIT, 2), ("brag-solved", {}, 4)],
)
def test_it_beats_the_evolved_champion(name, betting, seats, play):
    pool, rules = [name, name.replace("solved", "champion")], {"schedule": "gauntlet", "remove_luck": None}
    run = play(pool, 200_000, SOLVED[name], rules, betting=betting, tables={"seats": seats})
    (row,) = (row for row in run.rows("leaderboard") if row["name"] == name)
    assert row["low"] > 0 and not row["faults"]


@pytest.mark.slow
def test_two_seat_brag_is_solved_exactly():
    changes = {"tables.seats": 2, "tournament.hands": 2000}
    found = arena.exploit("brag-solved", seed=1, workers=1, progress=False, set=changes).exploitability
    assert found["exact"] and found["value"] < 0.001


@pytest.mark.slow
def test_a_copy_of_a_solved_bot_plays_the_same_in_the_sandbox_and_in_spawned_workers(play, monkeypatch):
    pool = [str(BUILT_IN_BOTS / "holdem" / "_limit_solution"), "tight-aggressive"]
    runs = [play(pool, 800), play(pool, 800, tournament={"sandbox": True})]
    monkeypatch.setenv("ARENA_START_METHOD", "spawn")
    runs.append(play(pool, 800, workers=2))
    assert len({(run.rows("leaderboard")[0]["mean"], len(run.rows("faults"))) for run in runs}) == 1


@pytest.mark.parametrize(
    "folder", sorted((TESTS / "fixtures").glob("strategies-*/*/")), ids=lambda each: each.name
)
def test_a_stored_strategy_of_any_format_plays_as_it_did(folder, play):
    """They depend on views' keys and buckets, which mustn't change under them."""
    expected = open_config(folder / "expected.yaml").data
    mean = expected.pop("mean")
    rows = play([str(folder), "random"], 2000, **expected).rows("leaderboard")
    assert {row["name"]: row["mean"] for row in rows}[folder.name] == pytest.approx(mean)


def test_a_run_of_an_earlier_strategy_opens_but_isnt_mixed_with_the_new_one(play):
    run = arena.resume(play(["limit-solved", "caller"], 400).folder, hands=400, progress=False)
    with RunFolder(run.folder).database() as database:
        RunState(database).versions = {"card-arena": "0.2.0"}
    with pytest.raises(ArenaError, match=r"limit-solved has been made again since Arena 0\.2\.0"):
        arena.resume(run.folder, hands=400, progress=False)
    assert arena.Run(run.folder).rows("leaderboard") == run.rows("leaderboard")
