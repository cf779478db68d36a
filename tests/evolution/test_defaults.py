"""With no scheme named, Arena chooses how to evolve a bot."""

import inspect

import pytest
from support import arena_command

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Bot, Gene, compiled
from arena.config.document import open_config
from arena.evolution.config import EvolutionConfig
from arena.evolution.evolve import prepare
from arena.runs.plan import make_plan

QUIETLY = {"seed": 1, "workers": 1, "progress": False}
BRIEFLY = {"evolution.evenings": 6, "tables.per_evening": 8, "tables.hands": 10, "tournament.hands": 4000}


class Timid(Bot):
    game = "leduc"
    folds_below = Gene(0, 100, default=95)
    raises_above = Gene(0, 100, default=100)

    @compiled
    def act(self, view):
        if view.can_raise and view.quality > self.raises_above:
            return RAISE
        return FOLD if view.to_call and view.quality < self.folds_below else CALL


def chosen(pool, game="holdem", **config):
    return prepare(
        make_plan(open_config({"game": game, "pool": pool, **config}), EvolutionConfig)
    ).plan.config


@pytest.mark.parametrize(
    ("pool", "evolution", "scheme"),
    [
        (["threshold"], {}, "es"),
        (["network"], {}, "es"),
        (["tree"], {}, "generational"),
        (["threshold", "sized-threshold"], {}, "generational"),
        ([{"bot": "threshold", "count": 3}], {}, "generational"),
        (["threshold"], {"mutation": "polynomial"}, "generational"),
    ],
)
def test_the_scheme_suits_the_genome_and_the_keys_that_are_given(pool, evolution, scheme):
    assert chosen(pool, evolution=evolution).evolution.scheme == scheme


def test_what_the_config_gives_is_kept():
    config = chosen(["threshold", "caller"], tables={"hands": 30}, evolution={"evenings": 7, "sigma": 3})
    assert (config.tables.hands, config.evolution.evenings, config.evolution.sigma) == (30, 7, 3)
    assert {"styles", "fixed", "exploiters"} == set(config.evolution.opponents)
    assert chosen(["threshold"], evolution={"opponents": ["pool"]}).evolution.opponents == ["pool"]


def test_a_small_budget_of_hands_is_kept_to():
    run = arena.evolve(Timid, set={"evolution.hands": 20_000, "tournament.hands": 4000}, **QUIETLY)
    assert 10_000 < run.hands <= 20_000


class Switched(Bot):
    game = "leduc"
    always_folds = Gene.flag(default=True)
    raises_above = Gene(0, 100, default=70, size=2)

    @compiled
    def act(self, view):
        if view.can_raise and view.quality > self.raises_above[view.street]:
            return RAISE
        return FOLD if view.to_call and (self.always_folds or view.quality < 30) else CALL


def test_a_flag_among_real_genes_evolves_too():
    run = arena.evolve(
        Switched, set=BRIEFLY | {"evolution.evenings": 30, "evolution.opponents": "styles"}, **QUIETLY
    )
    assert run.champion["genes"]["always_folds"] is False


def test_a_budget_of_hands_is_shared_among_the_evenings_that_are_given():
    config = {"game": "leduc", "pool": [Timid], "evolution": {"evenings": 10, "hands": 10_000_000}}
    assert 9_000_000 < prepare(make_plan(open_config(config), EvolutionConfig)).expected_hands <= 10_000_000


def test_a_bot_named_alone_gets_the_games_usual_table():
    assert chosen(["threshold"], game="brag").tables.seats == 4


def test_a_key_that_does_not_suit_the_chosen_scheme_says_who_chose_it():
    with pytest.raises(ArenaError, match="Arena chose the scheme es"):
        chosen(["threshold"], evolution={"sigma": 0})


def test_progress_is_measured_against_styles_and_not_against_exploiters():
    conclusion = arena.evolve(Timid, set=BRIEFLY, **QUIETLY).conclusion
    assert "against fresh styles" in conclusion and "understates" not in conclusion


@pytest.mark.slow
def test_a_study_says_and_stores_what_was_chosen():
    study = {"replicates": 2, "hands": 2000, "sweep": {"evolution.sigma": [4, 8]}}
    run = arena.study({"game": "leduc", "pool": [Timid], "study": study}, set=BRIEFLY, **QUIETLY)
    assert "Arena chose the scheme es" in arena_command("leaderboard", run.folder).stdout
    stored = open_config(run.folder / "config.yaml").data["evolution"]
    assert stored["opponents"][0] == "styles" and "sigma" not in stored
    assert run.differences(arena.rerun(run.folder, workers=1, progress=False)) == []


@pytest.mark.slow
def test_a_bot_alone_gets_better_and_its_config_repeats_the_run(write):
    file = write("timid.py", "from arena import *\n" + inspect.getsource(Timid))
    changes = [word for key, value in BRIEFLY.items() for word in ("--set", f"{key}={value}")]
    said = arena_command("evolve", file, "--seed", 1, "--out", "bred", *changes)
    assert said.stdout.startswith("The champion is better") and "Arena chose the scheme es" in said.stdout
    run = arena.open_run("bred")
    assert open_config(run.folder / "config.yaml").data["evolution"]["opponents"][0] == "styles"
    assert run.differences(arena.evolve(run.folder / "config.yaml", workers=2, progress=False)) == []


@pytest.mark.slow
def test_a_plain_bot_is_told_how_long_it_will_take(write):
    source = inspect.getsource(Timid).replace("@compiled", "")
    changes = [word for key, value in BRIEFLY.items() for word in ("--set", f"{key}={value}")]
    said = arena_command("evolve", write("plain.py", f"from arena import *\n{source}"), *changes)
    assert (
        "plain is plain Python, so its evenings will take" in said.stderr and "With @compiled" in said.stderr
    )


def test_each_evening_has_styles_of_its_own():
    scheme = prepare(make_plan(open_config({"game": "leduc", "pool": [Timid]}), EvolutionConfig))
    first, again, second = (scheme.opponents.roster(evening).players[-1].genes for evening in (1, 1, 2))
    assert first == again != second


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("holdem", {"tables": {"seats": 2}}),
        ("holdem", {"tables": {"seats": 6}, "betting": {"structure": "no-limit"}}),
        ("holdem", {"tables": {"seats": 7}, "betting": {"structure": "doubling"}}),
        ("brag", {}),
        ("brag", {"betting": {"structure": "traditional", "start_blind": True}}),
        ("draw", {}),
        ("leduc", {}),
    ],
)
def test_styles_play_without_faults_and_differ(game, rules, play):
    run = play(arena.styles(24, game=game, seed=1), 40_000, game, **rules)
    means = [row["mean"] for row in run.rows("leaderboard")]
    assert not run.rows("faults") and len(set(means)) == 24
    assert run.rows("leaderboard")[0]["low"] > 0 > run.rows("leaderboard")[-1]["high"]


def test_a_game_without_styles_says_so():
    with pytest.raises(ArenaError, match="pennies has no styles"):
        arena.evolve({"game": "pennies", "evolution": {"opponents": ["styles"]}})


def test_rules_are_for_a_bot_and_not_for_a_config():
    with pytest.raises(ArenaError, match="are for a bot"):
        arena.evolve("kuhn", rules="no-limit")
