"""Traditional brag is solved over groups of lines, and `brag-solved` plays it."""

import random

import numpy as np
import pytest
from support import ROOT, arena_command, as_plain_python, new_table, stopped_at_step

import arena
from arena import CALL, FOLD, LOOK, ArenaError, raise_to
from arena.authoring.contract import play_random_action
from arena.players.finding import find_bot
from arena.solving.equilibria.grouped import GroupedCfr
from tests.references.brag_attackers import PLAIN_ATTACKS, Attacker
from tests.references.brag_reply import best_reply

TRADITIONAL = {"structure": "traditional"}
BLIND = TRADITIONAL | {"start_blind": True}


def solved():
    return find_bot("brag-solved", "brag", ROOT).bot


def alone(play, bot, others, betting, seats=4, hands=40_000):
    """The first bot's row, from a table of the other's copies."""
    pool, rules = [{"name": "alone"} | bot, others], {"schedule": "gauntlet"}
    run = play(pool, hands, "brag", rules, betting=betting, tables={"seats": seats})
    assert not run.rows("faults")
    return next(row for row in run.rows("leaderboard") if row["name"] == "alone")


def solve(betting, passes, hands=2000, out=None, **solving):
    config = {
        "game": "brag",
        "betting": betting,
        "tables": {"seats": 2},
        "solving": {"passes": passes, **solving},
    }
    config |= {"exploit": {"hands": hands}, "tournament": {"hands": hands}}
    return arena.solve(config, seed=1, workers=1, progress=False, out=out)


def ruleset_of(betting, seats):
    return new_table("brag", seats, 0, betting=betting)._ruleset


def test_the_parts_of_a_covered_pot_go_to_those_whom_the_rules_pay():
    rng, covered = random.Random(1), 0
    for seed in range(300):
        table = new_table("brag", 4, seed, betting=BLIND | {"stack": [6, 11, 17, 40]})
        table.start_hand(0)
        while not table.over:
            play_random_action(table, rng)
        values = table.record["values"][:4]
        view = table._ruleset.view_over(table._view_bytes())
        won = -np.array(view.paid)
        for chips, contenders in map(view._pot_part, range(view._pot_parts)):
            won[max((seat for seat in range(4) if contenders >> seat & 1), key=values.__getitem__)] += chips
        if len(set(values)) == 4:
            assert won.tolist() == list(table.won)
            covered += view._pot_parts > 2
    assert covered > 10


@pytest.mark.parametrize(
    ("betting", "seats"),
    [
        *((each, seats) for each in (TRADITIONAL, BLIND) for seats in range(2, 7)),
        (BLIND | {"stack": 15}, 3),
        (BLIND | {"ante": 5, "min_bet": 7, "max_bet": 301, "rounds": 14}, 3),
    ],
)
def test_it_plays_only_open_actions_after_bets_of_any_size(betting, seats):
    bot, rng = solved()(), random.Random(1)
    for seed in range(12):
        state = arena.deal("brag", seed, seats=seats, betting=betting)
        while not state.over:
            view = state.view()
            chances = bot.policy(view)
            assert chances.sum() == pytest.approx(1)
            assert not chances[
                ~np.array([1, 1, 0, 0, 0, view.can_raise, view.can_see, view.blind], bool)
            ].any()
            state.play(rng.choice([CALL, raise_to(view.to_call + rng.randint(1, 8)), bot.act(view)]))


def test_it_does_not_drop_later_to_a_player_who_only_stays_blind():
    state = arena.deal("brag", 1, seats=2, betting=BLIND)
    for action in (LOOK, CALL, CALL, CALL, CALL):
        state.play(action)
    assert solved()().policy(state.view()).tolist() == [0, 1, 0, 0, 0, 0, 0, 0]


def test_it_drops_rags_to_a_raise_and_keeps_a_prile():
    rags, prile = (
        arena.spot("brag", cards, "raise to 10", seats=4, betting=TRADITIONAL)
        for cards in ("2c 4d 7h", "3c 3d 3h")
    )
    assert solved()().policy(rags)[0] > 0.8 and solved()().act(prile) != FOLD


@pytest.mark.slow
@pytest.mark.parametrize("attack", PLAIN_ATTACKS)
@pytest.mark.parametrize("betting", [TRADITIONAL, BLIND], ids=["open", "blind"])
@pytest.mark.parametrize("seats", [2, 4, 6])
def test_plain_attacks_lose_to_it(attack, betting, seats, play):
    attacker = {"bot": Attacker, "genes": PLAIN_ATTACKS[attack]}
    assert alone(play, attacker, "brag-solved", betting, seats, 200_000)["high"] < 0


@pytest.mark.slow
def test_it_plays_the_same_as_plain_python_and_in_the_sandbox(play):
    bots = [("brag-solved", False), (as_plain_python(solved()), False), (str(solved().folder), True)]
    runs = [
        play([{"bot": bot, "name": "it"}, "random"], 800, "brag", {"sandbox": boxed}, betting=BLIND)
        for bot, boxed in bots
    ]
    assert len({(run.rows("leaderboard")[0]["mean"], len(run.rows("faults"))) for run in runs}) == 1


@pytest.mark.slow
def test_a_best_reply_over_ranges_wins_what_a_learned_one_does_and_little_once_it_is_solved():
    """The learned reply plays real cards, so it checks the sums over ranges."""
    betting, figures = TRADITIONAL | {"rounds": 6}, []
    for passes in (3, 1500):
        run = solve(betting, passes, 1_000_000)
        bot = find_bot("solved", "brag", run.folder).bot()
        figures.append((run.exploitability["value"], best_reply(ruleset_of(betting, 2), bot.keys, bot.roots)))
    (learned, best), (learned_later, best_later) = figures
    assert 100 < 0.85 * best < learned < 1.05 * best
    assert learned_later < 5 and best_later < 5


@pytest.mark.slow
@pytest.mark.parametrize("more", [0, 1], ids=["the sizes that it was solved against", "a chip more"])
def test_at_four_seats_a_best_reply_wins_under_15(more):
    bot = solved()()
    assert 0 < best_reply(ruleset_of(TRADITIONAL, 4), bot.keys, bot.roots, more) < 15


@pytest.mark.slow
def test_a_stopped_solution_ends_as_it_would_have(monkeypatch):
    monkeypatch.setattr("arena.solving.equilibria.group_rows._FEWEST_ROWS", 1024)  # so that the rows grow
    whole = solve(TRADITIONAL, 8)
    with stopped_at_step(GroupedCfr, 5):
        solve(TRADITIONAL, 8, out="stopped")
    runs = whole, arena.resume("stopped", progress=False)
    one, other = (find_bot("solved", "brag", run.folder).bot() for run in runs)
    assert len(one.keys) > 1024 and np.array_equal(one.roots, other.roots)


def test_a_blind_start_with_too_many_rounds_is_refused():
    with pytest.raises(ArenaError, match=r"lower betting\.rounds to 20"):
        solve(BLIND | {"rounds": 21}, 1)


@pytest.mark.slow
def test_a_solution_says_how_it_plays_and_refuses_a_start_that_it_lacks(play):
    run = solve(BLIND | {"stack": 30}, 20)
    first = run.rows("strategy")[0]
    assert sum(first[each] for each in ("fold", "call", "raise to the limit", "see")) == pytest.approx(100)
    with pytest.raises(ArenaError, match=r"wasn't made for betting\.start_blind: false"):
        play([run.folder / "solved", "caller"], 100, "brag", betting=TRADITIONAL, tables={"seats": 2})


def test_two_tables_that_a_bot_could_not_tell_apart_are_refused():
    with pytest.raises(ArenaError, match="must differ from the other tables"):
        solve(BLIND, 100, also=[{"betting": {"max_bet": 6}}])


def test_only_a_solution_of_each_structure_can_be_loaded_together():
    file = solved().folder / "strategy.npz"
    with pytest.raises(ArenaError, match="can be loaded together"):
        arena.load_strategy(file, file)


@pytest.mark.parametrize(
    ("change", "problem"),
    [(lambda roots: roots[:, :3], "should be 4 by 32"), (np.zeros_like, "no action for some hands")],
)
def test_damaged_chances_are_refused(change, problem, tmp_path):
    with np.load(solved().folder / "traditional.npz") as saved:
        roots = change(np.ones((3, 4, 32), np.uint8))
        np.savez(tmp_path / "strategy.npz", about=saved["about"], keys=np.arange(3), roots=roots)
    with pytest.raises(ArenaError, match=problem):
        _ = arena.load_strategy(tmp_path / "strategy.npz")().roots


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "opponent"), [(3, "brag-adaptive"), (7, "rounds")])
def test_a_person_plays_it_where_it_fits(seats, opponent, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: "fold")
    changes = "--set", "betting.structure=traditional", "--set", f"tables.seats={seats}"
    result = arena_command("play", "brag", "--hands", 2, "--seed", 1, *changes)
    assert opponent in result.stdout and "other rules" not in result.stdout + result.stderr


def test_it_is_refused_under_another_limit_but_not_under_larger_chips(play):
    with pytest.raises(ArenaError, match="was made for bets of 2 to 10 antes"):
        play(["brag-solved", "caller"], 100, "brag", betting=TRADITIONAL | {"max_bet": 1000})
    run = play(["brag-solved", "caller"], 100, "brag", betting=TRADITIONAL | {"ante": 5})
    assert not run.rows("faults") and "other rules" not in " ".join(run.notes)


@pytest.mark.slow
def test_leaks_are_set_beside_it(play):
    run = play(["threshold", "rounds"], 4000, "brag", betting=BLIND)
    assert "brag-solved" in arena_command("leaks", run.folder, "--bot", "threshold").stdout


@pytest.mark.slow
@pytest.mark.parametrize("blind_bot", ["caller", "raiser"])
@pytest.mark.parametrize("seats", [2, 4])
def test_sized_threshold_beats_a_bot_that_never_looks(blind_bot, seats, play):
    assert alone(play, {"bot": blind_bot}, "sized-threshold", BLIND, seats)["high"] < 0
    assert alone(play, {"bot": "sized-threshold"}, blind_bot, BLIND, seats)["low"] > 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_the_presets_champion_beats_a_bot_that_never_looks(seed, play):
    run = arena.evolve("traditional-brag", seed=seed, workers=1, progress=False)
    champion = str(run.folder / "champion.yaml")
    assert alone(play, {"bot": "caller"}, champion, BLIND | {"stack": 60})["high"] < 0
