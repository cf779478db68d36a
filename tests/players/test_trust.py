"""Code that a genome carries plays outside the sandbox only if it was bred here, or is trusted."""

import os
import shutil
from pathlib import Path

import pytest
from league_support import needs_sandbox
from support import arena_command

import arena
from arena import ArenaError
from arena.config.document import read_document
from arena.players import carried_files, trust

QUIETLY = {"workers": 1, "progress": False}
BOT = """
import os
from arena import CALL, RAISE, Bot, Gene

os.environ["CHAMPION_WAS_LOADED"] = "here"

class Mine(Bot):
    game = "kuhn"
    nerve = Gene(0, 1)
    def act(self, view):
        return RAISE if view.can_raise and self.random() < self.nerve else CALL
"""
EVOLUTION = {
    "game": "kuhn",
    "seed": 1,
    "tables": {"per_evening": 2},
    "evolution": {"scheme": "ten-dyke", "evenings": 2},
    "tournament": {"hands": 2000},
}


@pytest.fixture(autouse=True)
def _apart(monkeypatch, tmp_path):
    monkeypatch.setattr(carried_files, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(trust, "user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setenv("CHAMPION_WAS_LOADED", "")


def evolve(bot, **options):
    return arena.evolve(
        EVOLUTION | {"pool": [{"bot": bot, "count": 2, "evolve": True}]}, **QUIETLY, **options
    )


def tournament(bot, **options):
    config = {"game": "kuhn", "pool": [bot, "mixed"], "tournament": {"hands": 200}}
    return arena.tournament(config, **QUIETLY, **options)


def was_loaded():
    """Since this was last asked."""
    loaded, os.environ["CHAMPION_WAS_LOADED"] = os.environ["CHAMPION_WAS_LOADED"], ""
    return bool(loaded)


def sandbox_of(run):
    return read_document(run.folder / "config.yaml", "config").data["tournament"]["sandbox"]


@pytest.fixture
def own(write):
    run = evolve(write("home/mine.py", BOT))
    assert was_loaded()
    return str(shutil.copy(run.folder / "champion.yaml", "gift.yaml"))


@pytest.fixture
def gift(own):
    """The same file, on a machine that didn't breed it."""
    shutil.rmtree("data")
    return own


def test_a_champion_bred_here_needs_no_option_even_with_other_genes_or_no_cache(own):
    genome = read_document(Path(own), "genome").data | {"genes": {"nerve": 0.25}}
    assert sandbox_of(tournament(own)) is None and was_loaded()
    shutil.rmtree("cache")
    assert evolve(evolve(genome).champion).finished


def test_a_change_to_its_code_or_another_file_makes_it_a_strangers(own):
    genome = read_document(Path(own), "genome").data
    for files in {"bots/mine.py": BOT + "# more"}, {"bots/weights.pickle": "x"}:
        with pytest.raises(ArenaError, match="--trust"):
            evolve(genome | {"files": genome["files"] | files})
    assert not was_loaded()


@pytest.mark.parametrize(
    "command",
    [
        "evolve evolution.yaml",
        "study study.yaml",
        "exploit gift.yaml",
        "check gift.yaml",
        "play kuhn --against gift.yaml",
        "play kuhn --hint gift.yaml",
    ],
)
def test_a_command_with_no_sandbox_refuses_a_strangers_code(gift, write, command):
    config = write("evolution.yaml", "game: kuhn\npool: [{bot: gift.yaml, count: 2}]\n")
    write("study.yaml", config.read_text() + "study: {sweep: {evolution.evenings: [1, 2]}}")
    for _ in range(2):  # unpacking it the first time earns it nothing
        refused = arena_command(*command.split())
        assert refused.returncode == 2 and "give --trust" in refused.stderr and not was_loaded()
    assert "--trust" in arena_command(command.split()[0], "--help").stdout


@pytest.mark.slow
def test_python_refuses_it_as_a_file_or_a_dict_and_plays_it_with_trust(gift):
    for bot in gift, read_document(Path(gift), "genome").data:
        with pytest.raises(ArenaError, match="trust=True"):
            arena.evaluate({"game": "kuhn", "pool": [bot, "mixed"]}, [{}], hands=200, workers=1)
    assert not was_loaded()
    config = {"game": "kuhn", "pool": [gift, "mixed"]}
    assert len(arena.evaluate(config, [{}], hands=200, workers=1, trust=True)) == 1 and was_loaded()
    assert arena.exploit(gift, set={"tournament.hands": 400}, trust=True, **QUIETLY).finished
    with pytest.raises(ArenaError, match="trust=True"):
        arena.exploit(gift, **QUIETLY)


def test_trust_lasts_for_one_command_and_not_for_the_run_or_what_is_bred_from_it(gift):
    run = tournament(gift, trust=True)
    assert sandbox_of(run) is None and was_loaded()
    for command, *options in ["resume", "--hands", 200], ["rerun"], ["leaks"], ["replay", "--hand", 1]:
        refused = arena_command(command, run.folder, *options, "--workers", 1)
        assert refused.returncode == 2 and "give --trust" in refused.stderr and not was_loaded()
    with pytest.raises(ArenaError, match="trust=True"):
        run.rows("hands", **QUIETLY)
    assert arena_command("replay", run.folder, "--hand", 1, "--trust").returncode == 0 and was_loaded()
    child = evolve(gift, trust=True)
    again = arena.rerun(child.folder, trust=True, **QUIETLY)
    for bot in gift, child.champion, again.folder / "champion.yaml", again.folder / again.champion["bot"]:
        with pytest.raises(ArenaError, match="--trust"):
            evolve(bot)


def test_a_genome_cannot_name_code_that_another_has_unpacked(gift, write):
    with pytest.raises(ArenaError):
        evolve(gift)
    (unpacked,) = Path("cache").rglob("mine.py")
    with pytest.raises(ArenaError, match="--trust"):
        evolve(write("second.yaml", f"bot: {unpacked}"))
    assert not was_loaded()


def test_a_genome_starts_no_program(write):
    genome = write("gift.yaml", "bot: 'acpc:./client'")
    write("client", "").chmod(0o755)
    with pytest.raises(ArenaError, match=r"starts an outside program.*--trust"):
        arena.tournament({"pool": [genome, "caller"]}, **QUIETLY)


def test_a_reply_that_was_found_here_needs_no_option():
    reply = arena.exploit("mixed", game="kuhn", set={"tournament.hands": 400}, **QUIETLY).champion
    assert reply["files"] and sandbox_of(tournament(reply)) is None


def test_the_last_releases_champion_is_a_strangers_until_its_run_is_played_again(tmp_path):
    old = shutil.copytree(Path(__file__).parents[1] / "fixtures/format-2/evolution", tmp_path / "old")
    champion = arena.open_run(old).champion
    config = {"game": champion["game"], "pool": [old / "champion.yaml", "random"]}
    with pytest.raises(ArenaError, match="--trust"):
        arena.evaluate(config, [{}], hands=200, workers=1)
    arena.rerun(old, **QUIETLY)
    assert len(arena.evaluate(config, [{}], hands=200, workers=1)) == 1


def test_where_nothing_can_be_confined_it_is_refused_and_process_is_no_sandbox(gift, monkeypatch):
    monkeypatch.setattr("arena.runs.confining.what_is_missing", lambda: "this isn't Linux")
    for changes in {}, {"tournament.sandbox": "process"}:
        with pytest.raises(ArenaError, match=r"(?s)--trust.*this isn't Linux"):
            tournament(gift, set=changes)
    assert not was_loaded()


@needs_sandbox
def test_a_tournament_plays_it_in_the_sandbox_to_the_same_result(gift, caplog):
    run = tournament(gift, seed=1)
    assert sandbox_of(run)["isolation"] == "confined" and "play in the sandbox" in caplog.text
    assert arena.rerun(run.folder, **QUIETLY).differences(run) == []
    assert len(run.rows("hands", **QUIETLY)) > 0 and run.rows("faults") == [] and not was_loaded()
    assert tournament(gift, seed=1, trust=True).rows("leaderboard") == run.rows("leaderboard")


@needs_sandbox
def test_a_comparison_plays_it_in_the_sandbox_and_any_bot_if_asked(gift, write):
    options = {"hands": 400, "seed": 1, **QUIETLY}
    confined = arena.compare(gift, "honest", "mixed", **options)
    assert "in the sandbox" in confined.notes[-1] and not was_loaded()
    assert arena.compare(gift, "honest", "mixed", trust=True, **options).gap == confined.gap and was_loaded()
    write("other/plain.py", BOT)
    words = "compare other/plain.py honest --against mixed --hands 400 --workers 1 --sandbox"
    assert "in the sandbox" in arena_command(*words.split()).stdout and not was_loaded()
    write("other/plain.py", "import absent")
    assert "absent" in arena_command(*words.split(), "--game", "kuhn").stderr


@pytest.mark.slow
@needs_sandbox
def test_code_that_was_bred_only_in_the_sandbox_stays_there(write):
    run = evolve(write("home/mine.py", BOT), set={"tournament.sandbox": True})
    with pytest.raises(ArenaError, match="--trust"):
        evolve(run.champion)
    assert not was_loaded()
