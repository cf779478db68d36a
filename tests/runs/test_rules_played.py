"""A run says what was played, and a genome what it was bred for."""

import json
from pathlib import Path

import pytest
from support import arena_command, samples_for

import arena
from arena import ArenaError
from arena.config.document import open_config
from arena.evolution.exploit import exploit_config
from arena.games.conditions import Conditions
from arena.games.game import Game
from arena.games.registry import find_game, game_names
from arena.locations import BUILT_IN_BOTS
from arena.players.finding import find_bot, game_for

NO_LIMIT = "holdem at 2 seats: no-limit, blinds 1/2, stacks of 200"
SHORT = {"evolution.evenings": 1, "tournament.hands": 2000, "tables.hands": 10, "tables.per_evening": 1}


def samples_of(name):
    for sample in samples_for(name)["tables"]:
        sections = {key: value for key, value in sample.items() if key != "seats"}
        yield Conditions.read(find_game(name), sections | {"tables": {"seats": sample["seats"]}})


@pytest.mark.parametrize("name", game_names())
def test_a_games_samples_have_words_of_their_own_and_survive_being_written(name):
    samples = list(samples_of(name))
    assert len({str(each) for each in samples}) == len(samples)
    for each in samples:
        assert str(each).startswith(f"{name} at {each.seats} seat") and ": " in str(each)
        assert Conditions.read(each.game, each.as_config()) == each


def test_a_game_without_words_lists_its_settings():
    game = find_game("duel")
    settings = game.settings_type.model_validate({"rules": {"matches": 3}})
    assert Game.rules_in_words(game, settings) == "matches 3, cut True"


@pytest.mark.page
def test_every_form_of_a_run_starts_with_what_was_played(play):
    betting = {"structure": "pot-limit", "blinds": [5, 10], "ante": 1, "stack": 1500}
    run = play(["caller", "raiser"], 300, betting=betting, tables={"seats": 3})
    played = "holdem at 3 seats: pot-limit, blinds 5/10, ante 1, stacks of 1,500"
    for form in ("table", "markdown"):
        assert arena_command("leaderboard", run.folder, "--format", form).stdout.startswith(
            f"Played {played}.\n"
        )
    assert json.loads(arena_command("leaderboard", run.folder, "--json").stdout)["played"] == played
    assert f"Played {played}." in (run.folder / "report.html").read_text(encoding="utf-8")


def test_a_study_names_the_rules_under_which_its_champions_meet():
    config = {"pool": [{"bot": "threshold", "count": 2}], "evolution": {"scheme": "ten-dyke", "evenings": 1}}
    study = {"replicates": 1, "hands": 200, "sweep": {"betting.structure": ["no-limit", "limit"]}}
    assert arena.study(config | {"study": study}, seed=1, workers=1, progress=False).played == NO_LIMIT


def test_a_run_of_format_1_says_what_was_played(stored):
    played = arena.open_run(stored / "tournament").played
    assert played == "holdem at 2 seats: limit, blinds 1/2, bets 2/2/4/4, stacks of 200"
    (stored / "tournament" / "config.yaml").unlink()
    assert arena.open_run(stored / "tournament").played == "holdem"


@pytest.mark.parametrize(
    "name", [file.stem.replace("_", "-") for file in BUILT_IN_BOTS.glob("*/*champion.yaml")]
)
def test_a_built_in_champion_names_its_presets_rules_and_is_exploited_under_them(name):
    def conditions_in(config):
        sections = {"betting": config.get("betting"), "tables": {"seats": config["tables"]["seats"]}}
        return Conditions.read(find_game(config["game"]), sections)

    preset = open_config(name).data
    assert find_bot(name, preset["game"], BUILT_IN_BOTS).bred_for == conditions_in(preset)
    assert conditions_in(exploit_config(name, None, None, None).data) == conditions_in(preset)


@pytest.mark.slow
def test_an_evolved_champion_is_checked_and_exploited_under_its_own_rules():
    config = {"betting": {"structure": "no-limit", "blinds": [5, 10]}, "tables": {"seats": 3}}
    options = {"seed": 1, "workers": 1, "progress": False, "set": SHORT}
    run = arena.evolve(config | {"pool": [{"bot": "threshold", "count": 3}]}, **options)
    champion = run.folder / "champion.yaml"
    assert run.played == "holdem at 3 seats: no-limit, blinds 5/10, stacks of 1,000"
    assert arena.exploit(champion, using="threshold", **options).played == run.played
    assert arena_command("check", champion, "--hands", 200).stdout.startswith(f"Played {run.played}.")
    changed = arena_command("check", champion, "--hands", 200, "--set", "betting.structure=limit", "--json")
    assert json.loads(changed.stdout)["played"].startswith(
        "holdem at 3 seats: limit, blinds 5/10, bets 10/10/20/20"
    )
    told = arena.exploit(champion, using="threshold", rules={"game": "holdem"}, **options)
    assert told.played.startswith("holdem at 2 seats: limit") and f"({run.played})" in told.notes[-1]


def test_a_tournament_notes_a_mismatch_also_when_resumed_or_repeated(play):
    run = play(["no-limit-champion", "limit-champion"], 200)
    later = arena.resume(run.folder, hands=200, progress=False), arena.rerun(run.folder, progress=False)
    for each in (run, *later):
        notes = [note for note in each.notes if "bred for" in note]
        assert notes == [f"no-limit-champion was bred for other rules ({NO_LIMIT})."]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("{betting: {structure: nolimt}}", "betting.structure: .* Did you mean 'no-limit'"),
        ("{beting: {}}", "beting: unknown key"),
        ("{tables: {seats: 40}}", "tables.seats: holdem is played by 2 to"),
        ("{tables: 3}", "tables: should hold keys and values"),
    ],
)
def test_a_mistake_in_the_rules_bred_for_is_pointed_at(write, rules, said):
    with pytest.raises(ArenaError, match=f"line 2: bred_for: {said}"):
        find_bot(write("genome.yaml", f"bot: threshold\nbred_for: {rules}"), "holdem", Path.cwd())


@pytest.mark.parametrize(
    ("genome", "said"),
    [
        ("game: kuhn\nbot: bots/gone.py", r"line 2: bot: There is no file .*gone\.py"),
        ("game: kuhn\nbot: mixd", "There is no kuhn bot named 'mixd'. Did you mean 'mixed'"),
        ("bot: mixed\ngenes: {nerve: 1}", "genes.nerve: mixed has no such gene"),
        ("game: stud\nbot: mine.py", "There is no game named 'stud'.* --game"),
    ],
)
def test_a_genomes_mistake_is_not_blamed_on_the_game(write, genome, said):
    file = write("champion.yaml", genome)
    with pytest.raises(ArenaError, match=said) as error:
        find_bot(file, game_for(file, Path.cwd()), Path.cwd())
    for command in ("check", "exploit"):
        done = arena_command(command, file)
        assert done.returncode == 2 and str(error.value) in done.stderr
