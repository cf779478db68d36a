"""`arena solve`, and the bots that it makes."""

import json
import zipfile

import numpy as np
import pytest
from support import arena_command, stopped_at_step

import arena
from arena import ArenaError
from arena.games.registry import find_game
from arena.games.ruleset import find_ruleset
from arena.players.finding import find_bot
from arena.runs import training
from arena.solving.betting_tree import Sizes, build_tree
from arena.solving.equilibria.sampled import SampledCfr
from arena.solving.equilibria.solution import solution_from
from arena.solving.strategy_files import TREE, save_strategy

BRIEFLY = {"exploit": {"hands": 3000, "method": "ranges"}, "tournament": {"hands": 2000}, "seed": 1}
SHORT_STACKS = {
    "betting": {"structure": "no-limit", "stack": 16},
    "solving": {"deals": 20_000, "sees": "hand"},
}


def solve(config, workers=1, **keywords):
    return arena.solve(config, workers=workers, progress=False, **keywords)


def exactly(bot, game, **changes):
    changes |= {"tournament.hands": 400}
    found = arena.exploit(bot, game=game, seed=1, workers=1, progress=False, set=changes).exploitability
    assert found["exact"]
    return found["value"]


@pytest.mark.parametrize("game", ["kuhn", "leduc", "pennies"])
def test_a_small_game_is_solved_and_its_champion_is_as_hard_to_beat_as_is_said(game):
    printed = json.loads(arena_command("solve", game, "--json", "--out", "run").stdout)["exploitability"]
    assert printed["exact"] and printed["value"] < 0.1
    assert exactly("run/champion.yaml", game) == pytest.approx(printed["value"], abs=1e-9)


def test_kuhns_solution_is_the_published_one():
    run = solve({"game": "kuhn", "solving": {"exploitability": 0.001}})
    rows = {row["spot"]: row for row in run.rows("strategy")}
    assert rows["Seat 1 holds Js, and is checked to."]["raise"] == pytest.approx(100 / 3, abs=0.1)
    assert rows["Seat 1 holds Qs, and faces a bet."]["call"] == pytest.approx(100 / 3, abs=0.1)
    bluff, value = (rows[f"Seat 0 holds {card}, and acts first."]["raise"] for card in ("Js", "Ks"))
    assert value == pytest.approx(3 * bluff, abs=0.3)


@pytest.mark.slow
def test_sampled_cfr_converges_in_leduc_by_the_exact_measure(tmp_path):
    ruleset = find_ruleset(find_game("leduc"), 2, {})
    tree = build_tree(ruleset, Sizes())
    cfr, figures = SampledCfr(ruleset, tree, 1, 0, 1), []
    for step in range(1, 401):
        cfr.step(step, training.NO_THREADS)
        if step in (20, 400):
            arrays = solution_from(tree, 1, 0, cfr.averages(step))._asdict()
            save_strategy(tmp_path / f"after{step}", TREE, arrays, [ruleset], "Solved", "")
            figures.append(exactly(tmp_path / f"after{step}", "leduc"))
    assert figures[1] < figures[0] / 3 < 237 / 6  # even play gives 237


def test_heads_up_limit_has_its_published_number_of_decisions():
    assert build_tree(find_ruleset(find_game("holdem"), 2, {}), Sizes()).decisions == 6378


def test_workers_a_stop_and_a_rerun_change_nothing(tmp_path):
    config = {"game": "holdem", **SHORT_STACKS, **BRIEFLY}
    whole = solve(config, workers=2)
    assert whole.exploitability["method"] == "ranges" and not whole.exploitability["exact"]
    with stopped_at_step(SampledCfr, 5):
        solve(config, out="stopped")
    assert (tmp_path / "stopped" / "checkpoints" / "solving-0.npz").exists()
    for other in (
        arena.resume("stopped", workers=1, progress=False),
        arena.rerun(whole.folder, workers=3, progress=False),
    ):
        assert whole.differences(other) == [] and other.exploitability == whole.exploitability
        files = [run.folder / "solved" / "strategy.npz" for run in (whole, other)]
        assert files[0].read_bytes() == files[1].read_bytes()


def test_a_time_limit_ends_it_and_a_rerun_ends_at_the_same_place():
    run = solve({"game": "leduc", "solving": {"exploitability": 0, "iterations": 10**9, "seconds": 0.2}})
    assert run.differences(arena.rerun(run.folder, progress=False)) == []


@pytest.mark.slow
def test_the_grid_shows_which_hands_call_an_all_in():
    solving = {"deals": 400_000, "sees": "hand", "bets": "all in", "raises": "all in"}
    run = solve(
        {"game": "holdem", "betting": {"structure": "no-limit", "stack": 20}, "solving": solving, **BRIEFLY}
    )
    assert run.rows("strategy")[0]["after"] == "no actions"
    grid = {
        row["hand"]: row
        for row in run.rows("starting_hands")
        if "raises to 20" in row["name"] and "calls" not in row["name"]
    }
    assert grid["A"]["A"] == grid["A"]["K"] == grid["K"]["A"] == "C" and grid["2"]["7"] == "F"
    report = (run.folder / "report.html").read_text(encoding="utf-8")
    assert "Starting hands" in report and "Regret" in report


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ({"tables": {"seats": 6}}, "more than 400,000 lines.*tables.seats"),
        (
            {
                "betting": {"structure": "no-limit"},
                "solving": dict.fromkeys(("bets", "raises", "reraises"), ("least", "half pot", "pot")),
            },
            "solving.raises",
        ),
        ({"solving": {"buckets": 5000}}, "GB.*solving.buckets"),
        ({"betting": {"carry": "rebuy"}}, "betting.carry"),
        ({"exploit": {"method": "local"}}, "local can't measure"),
        ({"tournament": {"sandbox": True}}, "runs no user's bot"),
        ({"pool": ["caller"]}, "leave the pool out"),
        ({"game": "draw", "tables": {"seats": 2}}, "draw can't be solved"),
        ({"game": "blackjack"}, "arena learn blackjack"),
        (
            {"solving": {"also": [{"betting": {"structure": "pot-limit", "stack": 8}}]}},
            "only the seats and the stakes",
        ),
    ],
)
def test_what_cannot_be_solved_is_refused_with_what_to_change(config, said, tmp_path):
    with pytest.raises(ArenaError, match=said):
        solve(config)
    assert not (tmp_path / "runs").exists()


def test_a_solved_champion_without_its_folder_says_what_is_missing(tmp_path):
    (tmp_path / "copy.yaml").write_bytes((solve("kuhn").folder / "champion.yaml").read_bytes())
    with pytest.raises(ArenaError, match=r"'solved'.*has to lie beside copy\.yaml"):
        find_bot("copy.yaml", "kuhn", tmp_path)


def test_a_damaged_or_newer_strategy_file_is_refused(tmp_path):
    file = solve("kuhn").folder / "solved" / "strategy.npz"
    with zipfile.ZipFile(tmp_path / "newer.npz", "w") as archive, archive.open("about.npy", "w") as stream:
        np.lib.format.write_array(stream, np.array('{"format": 99}'))
    with pytest.raises(ArenaError, match="newer Arena"):
        arena.load_strategy("newer.npz")
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(ArenaError, match="damaged"):
        find_bot(file.parent, "kuhn", tmp_path)
