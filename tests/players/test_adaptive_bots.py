"""Extending a built-in bot, the adaptive bots, and the styles that change."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
from support import arena_command, recorded_text, slow

import arena
from arena import ArenaError, built_in, compiled
from arena.evolution.fitness import diminishing
from arena.hosts.sandbox.admission import require_apart
from arena.hosts.sandbox.confinement import what_is_missing
from arena.hosts.sandbox.settings import Sandbox
from arena.locations import BUILT_IN_BOTS

Solved = built_in("limit-solved")
CONFINED = pytest.mark.skipif(bool(what_is_missing()), reason="no sandbox here")
EXTENDING = """
    from arena import built_in, compiled

    Solved = built_in("limit-solved")

    class Mine(Solved):
        @compiled
        def policy(self, view):
            return {}
"""
TABLES = {
    "limit": ("holdem", 2, "limit", "tight-passive"),
    "no-limit": ("holdem", 2, "no-limit", "caller"),
    "bell": ("brag", 4, "brag", "position"),
    "traditional": ("brag", 4, "brag", "position"),
}


def hands_of(play, bot, sandbox=False):
    pool = [{"bot": bot, "name": "first"}, "loose-aggressive"]
    run = play(pool, 200, record="all", tables={"seats": 2, "hands": 50}, tournament={"sandbox": sandbox})
    assert run.rows("faults") == []
    return recorded_text(run)


@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=[pytest.mark.slow, CONFINED])])
def test_a_bot_that_extends_a_built_in_one_and_passes_on_its_chances_plays_the_same(play, write, sandbox):
    file = write("mine.py", EXTENDING.format("Solved.policy(self, view)"))
    assert hands_of(play, file, sandbox) == hands_of(play, "limit-solved")


def test_a_config_among_the_built_in_bots_is_refused_since_a_sandboxed_bot_could_read_its_seed():
    with pytest.raises(ArenaError, match="among the built-in bots"):
        require_apart(Sandbox(), [], [BUILT_IN_BOTS / "secret.yaml"])


def test_super_in_compiled_code_is_refused_with_the_way_to_write_it(play, write):
    with pytest.raises(ArenaError, match=r"line 8: .*can't use super\(\)\. Name the class"):
        hands_of(play, write("mine.py", EXTENDING.format("super().policy(view)")))


def test_a_built_in_genome_has_its_own_genes_as_defaults(play, write):
    file = write("mine.py", 'import arena\nclass Mine(arena.built_in("limit-champion")): pass')
    assert hands_of(play, file) == hands_of(play, "limit-champion")
    assert hands_of(play, built_in("tactician")) != hands_of(play, "limit-champion")


def test_a_run_that_seats_such_a_class_stores_the_same_bot(play):
    run = play([built_in("limit-champion"), "raiser"], 200)
    assert run.differences(arena.rerun(run.folder, workers=1, progress=False)) == []


@pytest.mark.slow
def test_compiled_code_follows_a_change_of_the_class_that_it_names(play, write):
    text = """
        from arena import CALL, RAISE, Bot, compiled

        class _Caller(Bot):
            def answer(self): return CALL

        class _Raiser(_Caller):
            def answer(self): return RAISE

        Chosen = {}

        class Mine(_Raiser):
            @compiled
            def act(self, view):
                _Caller.answer(self), _Raiser.answer(self)
                return Chosen.answer(self)
    """
    for chosen, twin in (("_Caller", "caller"), ("_Raiser", "raiser")):
        assert hands_of(play, write("mine.py", text.format(chosen))) == hands_of(play, twin)


def test_the_adaptive_bot_leans_less_while_it_is_losing():
    leanings = []
    for winnings in (100, 0, -100):
        bot, view = built_in("limit-adaptive")(caution=0.5), arena.spot("holdem", cards="9c 8c")
        shown = {name: getattr(view, name) for name in dir(view) if name[0] != "_"}
        records = [SimpleNamespace(winnings=winnings)] * 2
        leanings.append(bot.leanings(SimpleNamespace(**shown | {"records": records, "hand": 75})))
    # 50 big blinds behind, after 75 hands, are 5 of its units.
    assert leanings[0].any() and np.allclose(leanings, leanings[0] / [[1], [1], [3.5]])


def test_a_name_is_looked_up_in_holdem_first_and_a_wrong_one_gets_a_suggestion():
    assert (built_in("pot-odds").game, built_in("pot-odds", "brag").game) == ("holdem", "brag")
    assert built_in("brag-solved").game == "brag"
    with pytest.raises(ArenaError, match=r"no built-in bot named 'limit-solvd'.*limit-solved"):
        built_in("limit-solvd")


def test_with_no_weights_the_adaptive_bot_has_the_solved_bots_chances():
    bot, view = built_in("limit-adaptive")(weights=0), arena.spot("holdem", cards="9c 8c", actions="raise")
    bot.flaws[:] = 1
    assert bot.policy(view) == pytest.approx(Solved().policy(view))
    bot = built_in("limit-adaptive")()
    bot.flaws[:] = 1
    assert bot.policy(view) != pytest.approx(Solved().policy(view))


@pytest.mark.parametrize("structure", ["limit", *map(slow, ["no-limit", "bell", "traditional"])])
def test_an_adaptive_bot_wins_half_as_much_again_as_the_solved_one_from_a_flawed_player(structure):
    game, seats, name, flawed = TABLES[structure]
    config = {"game": game, "betting": {"structure": structure}, "tables": {"seats": seats, "hands": 1000}}
    adaptive, solved = (
        arena.evaluate(config | {"pool": [bot, flawed]}, [{}], hands=100_000, seed=1, workers=1)[0]
        for bot in (f"{name}-adaptive", f"{name}-solved")
    )
    assert adaptive > 1.5 * solved > 0


def test_a_changing_style_plays_by_its_first_genes_and_then_by_its_later_ones(play):
    (style,) = arena.styles(1, seed=1, changing=True)
    style["genes"] |= {"steady_hands": 100, "first_entering": 0.15, "later_entering": 1.2}
    style["genes"] |= {"first_nerve": 0, "first_thrift": 0, "first_moods": 1, "later_moods": 1.5}
    run = play([style, "raiser"], 4000, tables={"seats": 2, "hands": 200})
    decisions = run.table("decisions", bot="style-1", progress=False)
    is_early = (decisions["hand"] - 1) % 200 < 100
    folds = (decisions["action"] == "FOLD") & decisions["spot"].str.startswith("Before the flop")
    assert folds[is_early].sum() > 3 * folds[~is_early].sum() and folds.sum() > 1000


@pytest.mark.parametrize(("game", "name"), [("holdem", "limit-adaptive"), slow("brag", "brag-adaptive")])
def test_a_person_plays_an_adaptive_bot_by_default(game, name, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda *_: "q")
    assert name in arena_command("play", game, "--seed", 1).stdout


class Counting(Solved):
    hands_seen = arena.Memory(0)

    @compiled
    def policy(self, view):
        self.explain("It has seen", self.hands_seen, "hands, or", self.hands_seen / 8, "eighths")
        return Solved.policy(self, view)

    @compiled
    def hand_over(self, result):
        self.hands_seen += 1


def test_replay_and_leaks_show_what_a_compiled_bot_believed(play):
    run = play([Counting, "raiser"], 400, tables={"seats": 2, "hands": 50})
    shown = arena_command("replay", run.folder, "--hand", 62, "--workers", 1).stdout
    assert "| It has seen 11 hands, or 1.38 eighths" in shown
    said = arena_command("leaks", run.folder, "--bot", "Counting", "--workers", 1).stdout
    assert "What it believed late in a sitting with raiser: It has seen 49 hands" in " ".join(said.split())


class Gambling(arena.Bot):
    def act(self, view):
        self.explain("It drew", random.random())
        return arena.CALL


def test_reasons_that_cannot_be_repeated_are_withheld(play):
    shown = arena_command("replay", play([Gambling, "raiser"], 40).folder, "--hand", 1, "--workers", 1).stdout
    assert "Its reasons can't be shown" in shown and "It drew" not in shown


def test_the_chances_of_the_adaptive_bot_add_up_whatever_it_has_read():
    bot = built_in("no-limit-adaptive")()
    bot.flaws[:] = np.random.default_rng(1).uniform(-4, 4, bot.flaws.shape)
    for seed in range(40):
        state = arena.deal("holdem", seed, betting={"structure": "no-limit"})
        while not state.over:
            chances = bot.policy(view := state.view())
            assert chances.sum() == pytest.approx(1) and all(map(view.is_open, np.flatnonzero(chances)))
            state.play(bot.act(view))


def test_the_diminishing_fitness_prefers_a_gain_from_a_hard_opponent_to_a_larger_one_from_an_easy_one():
    assert diminishing(np.array([20, 1000]), 50) > diminishing(np.array([0, 1200]), 50)
    assert diminishing(np.array([-2, 4]), 50) == pytest.approx(1, abs=0.01)
