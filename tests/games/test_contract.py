"""What holds for every game under every sample setting, and for every built-in bot."""

import os
from collections import Counter

import pytest
from support import (
    ROOT,
    TESTS,
    as_plain_python,
    every_table,
    new_table,
    recorded_text,
    samples_for,
)

from arena.authoring.contract import check_chips_and_cards, check_hands_end
from arena.games.conditions import Conditions
from arena.games.registry import find_game, game_names
from arena.locations import BUILT_IN_BOTS
from arena.players.finding import built_in_files, built_ins_for, find_bot
from arena.runs.storage.history_reader import history_file, read_hands


def config_from(settings):
    return {
        "tables": {"seats": settings["seats"]},
        **{key: settings[key] for key in settings if key != "seats"},
    }


@every_table
@pytest.mark.parametrize("check", [check_hands_end, check_chips_and_cards])
def test_hands_end_and_conserve_chips_and_cards(game, settings, check):
    check(new_table(game, **settings)._ruleset, 300)


@pytest.mark.parametrize("game", game_names())
def test_the_starter_bot_plays_without_faults(game, play):
    starter = BUILT_IN_BOTS / game.replace("-", "_") / "_starter.py"
    assert play([starter, starter], 600, game).rows("faults") == []


@every_table
def test_built_in_bots_make_no_faults_and_their_hands_replay(game, settings, play):
    run = play(None, 6000, game, record=300, **config_from(settings))
    assert run.rows("faults") == []
    statuses = Counter((checked.status, checked.problem) for checked in map(check, recorded_hands(run)))
    assert list(statuses) == [("matched", "")]


@pytest.mark.parametrize("game", game_names())
def test_built_in_bots_play_the_same_hands_as_plain_python(game, play):
    table = config_from(samples_for(game)["tables"][0])
    found = [find_bot(name, game, ROOT) for name in built_ins_for(Conditions.read(find_game(game), table))]

    def hands_played(convert):
        pool = [
            {"bot": convert(each.bot), "name": each.name, "genes": each.genes, "settings": each.settings}
            for each in found
        ]
        return recorded_text(play(pool, 3000, game, record="all", **table))

    assert hands_played(as_plain_python) == hands_played(lambda bot: bot)


@pytest.mark.parametrize("game", game_names())
def test_built_in_bots_use_only_the_public_api(game):
    find_game(game)
    for file in {each for path in built_in_files(game).values() for each in path.parent.rglob("*.py")}:
        text = file.read_text(encoding="utf-8")
        assert "from arena." not in text and "import arena." not in text and "view._" not in text, file


@pytest.mark.parametrize("game", game_names())
def test_the_playthrough_is_unchanged(game, play):
    """This pins the deals of one seed. After a deliberate change: ARENA_REWRITE_PLAYTHROUGHS=1 pytest"""
    samples = samples_for(game)
    config = config_from(samples["tables"][0])
    config["tables"]["hands"] = 8
    run = play(samples["playthrough"], 800, game, record="all", **config)
    hands = list(recorded_hands(run))[:8]
    text = "\n\n".join("\n".join([f"Hand {hand.label}", *hand.check().narration()]) for hand in hands) + "\n"
    file = TESTS / "playthroughs" / f"{game}.txt"
    if os.environ.get("ARENA_REWRITE_PLAYTHROUGHS"):
        file.write_text(text, encoding="utf-8")
    assert text == file.read_text(encoding="utf-8")


def recorded_hands(run):
    return read_hands(history_file(run.folder))


def check(hand):
    return hand.check()
