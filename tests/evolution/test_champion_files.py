"""A champion is one file, or one dict, that can be handed on."""

import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from league_support import enter, needs_sandbox, new_league
from support import arena_command

import arena
from arena import ArenaError
from arena.config.document import read_document
from arena.config.yaml_text import load_yaml
from arena.evolution.exploit import rules_to_exploit
from arena.league.grading import grade_rows
from arena.league.running import play_league
from arena.league.uploads import pack_upload
from arena.players import carried_files
from arena.players.finding import find_bot

QUIETLY = {"workers": 1, "progress": False}
BOT = """
import os
from arena import CALL, FOLD, Bot, Gene, Setting
from helper import bold

os.environ["CHAMPION_WAS_LOADED"] = "here"

class Timid(Bot):
    game = "kuhn"
    def act(self, view):
        return FOLD if view.to_call else CALL

class Mine(Bot):
    game = "kuhn"
    nerve = Gene(0, 1)
    least = Setting(0)
    def act(self, view):
        assert (self.folder / "weights.bin").read_bytes() == bytes(range(256))
        return bold(view) if view.cards[0].rank >= self.least and self.random() < self.nerve else CALL
"""
HELPER = (
    "from arena import CALL, RAISE\ndef bold(view):\n\treturn RAISE if view.can_raise else CALL  # é\xa0\r\n"
)
RIVAL = "import arena\nclass Rival(arena.Bot):\n  def act(self, view): return arena.CALL  # a secret"


@pytest.fixture(autouse=True)
def _apart(monkeypatch, tmp_path):
    monkeypatch.setattr(carried_files, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("CHAMPION_WAS_LOADED", "")


def evolve(pool, **evolution):
    config = {"game": "kuhn", "seed": 1, "pool": pool, "tables": {"per_evening": 2}}
    keys = {"evolution": {"scheme": "ten-dyke", "evenings": 2, **evolution}, "tournament": {"hands": 2000}}
    return arena.evolve(config | keys, **QUIETLY)


@pytest.fixture
def bred(write, tmp_path):
    write("home/mine.py", BOT)
    (tmp_path / "home/helper.py").write_bytes(HELPER.encode())
    (tmp_path / "home/weights.bin").write_bytes(bytes(range(256)))
    rival = write("home/rival.py", RIVAL)
    return evolve([{"bot": "home/mine.py:Mine", "count": 2, "settings": {"least": 12}}, rival])


def handed_on(run):
    """With nothing else left."""
    file = Path(shutil.copy(run.folder / "champion.yaml", "gift.yaml")).resolve()
    shutil.rmtree(run.folder), shutil.rmtree("home", ignore_errors=True)
    os.environ["CHAMPION_WAS_LOADED"] = ""
    return file


@pytest.mark.slow
def test_the_file_and_the_dict_play_as_the_bot_did_at_home(bred, play):
    champion = bred.champion
    at_home = {key: champion[key] for key in ("name", "genes", "settings")} | {"bot": "home/mine.py:Mine"}
    expected = play([at_home, "mixed"], game="kuhn").rows("leaderboard")
    assert "files" not in json.loads(arena_command("leaderboard", bred.folder, "--json").stdout)["champion"]
    file = handed_on(bred)
    assert "    class Mine(Bot):\n" in file.read_text() and "a secret" not in file.read_text()
    assert read_document(file, "genome").data["files"]["bots/helper.py"] == HELPER
    for entry in (file, champion, {"bot": champion}, json.loads(json.dumps(champion))):
        run = play([entry, "mixed"], game="kuhn")
        assert run.rows("leaderboard") == expected and run.rows("faults") == []
    shutil.rmtree("cache")
    assert arena.rerun(run.folder, **QUIETLY).differences(run) == []


@pytest.mark.slow
def test_it_starts_an_evolution_and_is_bred_on(bred):
    champion, file = bred.champion, handed_on(bred)
    for start in (str(file), champion, [champion]):
        run = evolve([{"bot": file, "count": 2, "evolve": True}], start=start)
        assert run.rows("genomes")[0]["genes"] == champion["genes"]
    again = evolve([run.champion | {"count": 2, "evolve": True}], start="defaults")
    assert again.rows("faults") == [] and again.champion["settings"] == {"least": 12}
    assert find_bot(handed_on(again), "kuhn", Path()).bot.__name__ == "Mine"


@pytest.mark.slow
def test_the_dict_can_be_exploited(bred):
    run = arena.exploit(bred.champion, method="exact", set={"tournament.hands": 400}, **QUIETLY)
    assert run.exploitability["value"] > 0 and bred.champion["name"] in set(run.leaderboard["name"])


def test_the_dict_knows_the_rules_that_it_was_bred_for():
    config = {"game": "brag", "seed": 1, "betting": {"rounds": 2}, "tables": {"seats": 3, "per_evening": 2}}
    run = arena.evolve(
        config | {"evolution": {"scheme": "ten-dyke", "evenings": 1}, "tournament": {"hands": 9000}},
        **QUIETLY,
    )
    rules = rules_to_exploit(run.champion, None, None)
    assert rules["betting"]["rounds"] == 2 and rules["tables"] == {"seats": 3}


@given(st.text() | st.text(" \t\n\r\xa0#:.-a1e\"'"))
def test_any_text_is_read_back_as_it_was(text):
    files = {"a.py": text, "b.py": text}
    assert load_yaml(carried_files.genome_text({"bot": "a.py", "genes": {}}, files))[0]["files"] == files


def test_a_damaged_copy_in_the_cache_is_mended(bred):
    file = handed_on(bred)
    unpacked = find_bot(file, "kuhn", Path()).source.file
    unpacked.write_text("damaged")
    assert find_bot(file, "kuhn", Path()).bot.__name__ == "Mine"


def test_a_class_from_a_script_is_carried(play):
    class Scripted(arena.Bot):
        game = "kuhn"
        nerve = arena.Gene(0, 1)

        def act(self, view):
            return arena.CALL if self.random() < self.nerve else arena.FOLD

    assert (
        play([handed_on(evolve([{"bot": Scripted, "count": 2}])), "mixed"], game="kuhn").rows("faults") == []
    )


@pytest.mark.slow
def test_a_built_in_or_released_champion_goes_into_a_pool(stored, play):
    champion = evolve([{"bot": "mixed", "count": 2}]).champion
    assert set(champion) == {"bot", "game", "name", "genes", "settings", "bred_for"}
    assert champion["name"] in set(play([champion, "honest"], game="kuhn").leaderboard["name"])
    with pytest.raises(ArenaError, match="this genome is for kuhn, not leduc"):
        play([champion, "caller"], game="leduc")
    released = arena.open_run(stored / "evolution").champion
    assert "nervous-8" in set(play([released, "caller"], 200).leaderboard["name"])


def test_a_champion_too_large_to_carry_names_its_bot(monkeypatch, request):
    monkeypatch.setattr(carried_files, "MAX_BYTES", 500)
    file = request.getfixturevalue("bred").folder / "champion.yaml"
    assert "too large for champion.yaml to carry" in (file.parent / "run.log").read_text()
    assert find_bot(file, "kuhn", Path()).source.file == file.parent / "bots" / "mine.py"


@needs_sandbox
@pytest.mark.slow
def test_in_a_league_or_a_sandboxed_tournament_its_code_runs_only_in_the_sandbox(bred, play, tmp_path):
    file = handed_on(bred)
    league = new_league(tmp_path / "club", game="kuhn")
    enter(league, "by command", *reversed(pack_upload(file)))
    enter(league, "by browser", file.read_bytes(), "champion.yaml")
    enter(league, "broken", file.read_bytes().replace(b"import os", b"import absent"), "champion.yaml")
    play_league(league, workers=1)
    grades = {row["name"]: row for row in grade_rows(league)}
    assert [grades[name]["status"] for name in ("by command", "by browser")] == ["ranked", "ranked"]
    assert "absent" in grades["broken"]["note"] and str(tmp_path) not in grades["broken"]["note"]
    run = play([file, "mixed"], 200, "kuhn", {"sandbox": True})
    run = arena.resume(run.folder, hands=200, **QUIETLY)
    assert [row["hands"] for row in run.rows("leaderboard")] == [400, 400] and run.rows("faults") == []
    assert not os.environ["CHAMPION_WAS_LOADED"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ("b/../../out.py: x", "should be a plain path within the bot's folder"),
        ("elsewhere/out.py: x", "should be a plain path"),
        ("b/data: {base64: '!'}", "b/data can't be read"),
        ("b/data: 7", "it should be text"),
        ("b/data: x, b/data/inner: x", "a file and to a folder"),
        (f"b/0: &a {'x' * 20_000}, " + ", ".join(f"b/{n}: *a" for n in range(1, 600)), "more than the 10 MB"),
    ],
    ids=range(6),
)
def test_bad_files_are_refused_before_any_is_written(write, tmp_path, files, message):
    file = write("gift.yaml", f"{{bot: b/bot.py, files: {{b/bot.py: x, {files}}}}}")
    with pytest.raises(ArenaError, match=message):
        find_bot(file, "kuhn", Path())
    assert not (tmp_path / "cache").exists()
