"""Every evolution ends by playing its champion and the unevolved bot against a panel."""

import json

import pytest
from support import arena_command

import arena
from arena import CALL, FOLD, RAISE, Bot, Gene, compiled
from arena.config.document import open_config
from arena.evolution.config import EvolutionConfig
from arena.evolution.evolve import prepare
from arena.evolution.outsiders import panel_of
from arena.games.registry import find_game, game_names
from arena.runs.plan import make_plan

QUIETLY = {"seed": 1, "workers": 1, "progress": False}


class Nervy(Bot):
    game = "leduc"
    folds_below = Gene(0, 101, default=30)

    @compiled
    def act(self, view):
        if view.to_call and view.quality < self.folds_below:
            return FOLD
        return RAISE if view.can_raise and view.quality > 70 else CALL


class Timid(Nervy):
    folds_below = Gene(0, 101, default=101)


def frozen_at(bot, value, *others, **config):
    """An evolution whose champion has this value, since nothing mutates."""
    keys = {"scheme": "ten-dyke", "evenings": 2, "sigma": 0, "start": start_at(value)}
    pool = [{"bot": bot, "count": 2}, *others]
    return arena.evolve({"game": "leduc", "pool": pool, "evolution": keys} | config, **QUIETLY)


def start_at(value):
    return {"bot": "any", "genes": {"folds_below": value}}


def printed(run, *options):
    return arena_command("leaderboard", run.folder, *options).stdout


@pytest.mark.parametrize(
    ("bot", "value", "opening"),
    [
        (Timid, 30, "The champion is better than the unevolved bot, by "),
        (Nervy, 101, "The champion is worse than the unevolved bot, by "),
        (Nervy, 30, "It is unclear whether the champion is better than the unevolved bot"),
    ],
)
def test_the_output_opens_with_the_verdict(bot, value, opening):
    run = frozen_at(bot, value)
    assert printed(run).startswith(opening) and run.verdict.startswith(opening)
    champion, unevolved, gain = json.loads(printed(run, "--json"))["panel"].values()
    assert gain["mean"] == pytest.approx(champion["mean"] - unevolved["mean"])
    assert gain["low"] < gain["mean"] < gain["high"]
    assert "loses -" not in printed(run) and "wins -" not in printed(run)


def test_its_figure_against_an_opponent_is_what_a_tournament_gives():
    (row,) = (row for row in frozen_at(Timid, 30).rows("panel") if row["opponent"] == "raiser")
    for name, bot in (("champion", Nervy), ("unevolved", Timid)):
        match = arena.tournament(
            {"game": "leduc", "pool": [bot, "raiser"]}, set={"tournament.hands": 400_000}, **QUIETLY
        )
        (own,) = (each for each in match.rows("leaderboard") if each["name"] != "raiser")
        assert row[f"{name}_low"] < own["high"] and own["low"] < row[f"{name}_high"]


def test_it_says_whom_the_champion_still_loses_to():
    run = frozen_at(Nervy, 101)
    losses = " ".join(printed(run).split()).partition("It still loses to")[2].partition(".")[0]
    assert "raiser" in losses and "caller" not in losses


def test_opponents_that_it_trained_on_are_set_apart():
    run = frozen_at(Timid, 30, {"bot": "raiser", "name": "wild"})
    rows, gain = run.rows("panel"), json.loads(printed(run, "--json"))["panel"]["gain"]["mean"]
    assert [row["opponent"] for row in rows if row["trained_on"]] == ["raiser"]
    others = [row["gain_mean"] for row in rows if not row["trained_on"]]
    assert gain == pytest.approx(sum(others) / len(others))
    assert "raiser (trained on)" in printed(run)


def test_a_genome_is_compared_with_itself_and_is_told_from_others_of_its_class():
    keys = {"scheme": "ten-dyke", "evenings": 2, "sigma": 0}
    run = arena.evolve("honest", game="kuhn", set={"pool.0.count": 2, "evolution": keys}, **QUIETLY)
    assert [row["gain_mean"] for row in run.rows("panel")] == [0, 0, 0]
    assert [row["opponent"] for row in run.rows("panel") if row["trained_on"]] == ["honest"]


class Brittle(Bot):
    game = "leduc"
    folds_below = Gene(0, 101, default=0)

    def act(self, view):
        return CALL if 1 / self.folds_below else FOLD


def test_faults_of_the_unevolved_bot_are_told_and_cost_no_champion():
    assert "The unevolved bot made" in " ".join(printed(frozen_at(Brittle, 30)).split())
    run = frozen_at(Brittle, 30, on_fault="stop")
    assert printed(run).startswith("The panel gave no verdict") and (run.folder / "champion.yaml").exists()


@pytest.mark.parametrize(("seats", "is_there"), [(6, True), (3, False)])
def test_the_six_seat_champion_is_on_the_panel_of_its_own_table(seats, is_there):
    config = {"game": "holdem", "betting": {"structure": "no-limit"}, "tables": {"seats": seats}}
    plan = prepare(make_plan(open_config(config), EvolutionConfig)).plan
    assert ("six-seat-champion" in panel_of(plan).names) == is_there


def test_a_bot_that_only_measures_progress_is_not_set_apart():
    run = frozen_at(Timid, 30, {"bot": "raiser", "field": True})
    assert not any(row["trained_on"] for row in run.rows("panel"))


@pytest.mark.slow
@pytest.mark.parametrize("game", [name for name in game_names() if not find_game(name).against_house])
def test_every_game_has_a_panel_at_each_of_its_tables(game):
    for table in find_game(game).awkward_tables():
        config = {"game": game, **table, "evolution": {"scheme": "ten-dyke"}}
        config["tables"] = {"seats": config.pop("seats")}
        assert len(panel_of(prepare(make_plan(open_config(config), EvolutionConfig)).plan).names) >= 2


@pytest.mark.slow
def test_a_studys_variants_get_the_same_figure():
    study = {"replicates": 3, "hands": 4000, "sweep": {"evolution.start": [start_at(30), start_at(101)]}}
    evolution = {"scheme": "ten-dyke", "evenings": 1, "sigma": 0}
    config = {"game": "leduc", "pool": [{"bot": Timid, "count": 2}], "evolution": evolution, "study": study}
    run = arena.study(config, **QUIETLY)
    better, same = json.loads(printed(run, "--json"))["panel"]
    assert better["gain_low"] > 0 and same["gain_mean"] == 0
    assert "Against the panel" in printed(run)
