"""A run whose folder was changed isn't played on, says what changed, and loses nothing."""

import sqlite3
from contextlib import closing

import pytest
from support import arena_command, recorded_text

import arena
from arena import ArenaError
from arena.runs.session import Session
from arena.runs.storage import run_folder

BOT = """
    import arena
    import habit

    class Mine(arena.Bot):
        nerve = arena.Gene(0, 1)

        def act(self, view):
            return habit.ACTION
"""


@pytest.fixture
def bot(write):
    write("habit.py", "from arena import CALL as ACTION")
    return write("mine.py", BOT)


@pytest.fixture
def run(play, bot):
    return play([bot, "honest"], 400, "kuhn", record="all", tables={"hands": 10})


def edit(file, old, new):
    content = file.read_bytes()
    assert old.encode() in content
    file.write_bytes(content.replace(old.encode(), new.encode()))


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {
        file: file.read_bytes()
        for file in files
        if file.name not in ("run.log", ".lock") and file.suffix != ".pyc"
    }


def refusal(folder, *flags):
    before = contents(folder)
    done = arena_command("resume", folder, "--workers", 1, *flags)
    assert done.returncode == 2 and contents(folder) == before
    return done.stderr


def interrupt_the_third_save(monkeypatch):
    saves, saving = iter(range(2, -100_000, -1)), Session.saving

    def interrupted(self):
        if next(saves) == 0:
            raise KeyboardInterrupt
        return saving(self)

    monkeypatch.setattr(run_folder, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(Session, "saving", interrupted)


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("bots/mine.py", "habit.ACTION", "arena.FOLD", "bots/mine.py was edited."),
        ("bots/mine.py", "class", "klass", "bots/mine.py was edited."),
        ("bots/habit.py", "CALL", "FOLD", "bots/habit.py was edited."),
        ("config.yaml", "seed: 1", "seed: 2", "In config.yaml, seed was 1, and is 2."),
        ("config.yaml", "seed: 1", "", "In config.yaml, seed was 1, and is not set."),
        ("config.yaml", "hands: 10,", "hands: 20,", "tables.hands was 10, and is 20."),
        ("config.yaml", "genes: {}", "genes: {nerve: 1}", "pool.0.genes.nerve was not set, and is 1."),
        ("hands.jsonl", "\n", "\r\n", "hands.jsonl was edited."),
        ("hands.jsonl", "honest", "modest", "hands.jsonl was edited."),
    ],
)
def test_an_edit_is_named_and_the_run_goes_on_once_it_is_put_back(run, play, bot, name, old, new, said):
    original = (run.folder / name).read_bytes()
    edit(run.folder / name, old, new)
    assert said in refusal(run.folder, "--hands", 200)
    (run.folder / name).write_bytes(original)
    resumed = arena.resume(run.folder, hands=200, workers=1, progress=False)
    longer = play([bot, "honest"], 600, "kuhn", record="all", tables={"hands": 10})
    figures = ["name", "hands", "mean"]  # an extension is another look, which widens the intervals
    assert resumed.leaderboard[figures].equals(longer.leaderboard[figures])
    assert recorded_text(resumed) == recorded_text(longer)


def test_missing_and_new_code_is_named(run):
    (run.folder / "bots" / "habit.py").rename(run.folder / "bots" / "random.py")
    assert "bots/habit.py is missing.\n  bots/random.py is new." in refusal(run.folder, "--hands", 200)


def test_what_decides_nothing_may_change(run):
    edit(run.folder / "config.yaml", "on_fault: count", "# a remark\non_fault:   stop")
    edit(run.folder / "config.yaml", "\n", "\r\n")
    (run.folder / "bots" / "notes.txt").write_text("a bot's own output")
    assert arena.resume(run.folder, hands=200, workers=1, progress=False).hands == 600


@pytest.mark.parametrize("name", ["hands.phhs", "hands.jsonl"])
def test_a_cut_or_missing_history_is_not_appended_to(run, stored, name):
    folder = run.folder if name == "hands.jsonl" else stored / "tournament"
    arena.resume(folder, hands=400, workers=1, progress=False)
    whole = (folder / name).read_bytes()
    (folder / name).write_bytes(whole[:100])
    assert f"{name} is cut short, to 100 of {len(whole):,} bytes." in refusal(folder, "--hands", 400)
    (folder / name).unlink()
    assert f"{name} is missing." in refusal(folder, "--hands", 400)


def test_a_stopped_evolution_is_not_resumed_with_another_bot(bot, tmp_path, monkeypatch):
    interrupt_the_third_save(monkeypatch)
    config = {
        "game": "kuhn",
        "pool": [{"bot": bot, "count": 3}],
        "evolution": {"scheme": "ten-dyke", "evenings": 5},
    }
    with pytest.raises(KeyboardInterrupt):
        arena.evolve(config, out="run", workers=1, progress=False)
    edit(tmp_path / "run/bots/habit.py", "CALL", "FOLD")
    said = refusal(tmp_path / "run")
    assert "bots/habit.py was edited." in said and f"arena evolve {tmp_path / 'run/config.yaml'}" in said


def test_a_run_of_format_1_has_its_seed_checked_and_then_everything(stored):
    folder = stored / "tournament"
    edit(folder / "config.yaml", "seed: 1", "seed: 2")
    assert "seed was 1, and is 2." in refusal(folder, "--hands", 400)
    edit(folder / "config.yaml", "seed: 2", "seed: 1")
    assert arena.resume(folder, hands=400, workers=1, progress=False).hands == 800
    edit(folder / "bots/nervous.py", "class ", "class  ")
    with pytest.raises(ArenaError, match=r"nervous\.py was edited"):
        arena.resume(folder, hands=400, workers=1, progress=False)
    with closing(sqlite3.connect(folder / "run.sqlite")) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (3,)  # since it was played on


def test_a_stopped_extension_is_finished_by_resume(run, monkeypatch):
    interrupt_the_third_save(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        arena.resume(run.folder, hands=8000, workers=1, progress=False)
    assert arena.open_run(run.folder).hands == 400
    assert arena.resume(run.folder, workers=1, progress=False).hands == 8400


def test_rerun_names_the_edit_behind_a_difference(run):
    edit(run.folder / "bots/habit.py", "CALL", "RAISE")
    assert "bots/habit.py was edited." in arena_command("rerun", run.folder, "--workers", 1).stdout
