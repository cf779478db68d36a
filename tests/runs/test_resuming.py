"""Nothing is lost: a run that is stopped, killed or out of disk ends as an unbroken one does."""

import os
import random
import signal
import sqlite3
import sys
import time

import pytest
from support import arena_command, recorded_text, slow

import arena
from arena import ArenaError
from arena.runs.storage import run_folder

forking = pytest.mark.skipif(sys.platform != "linux", reason="forks a run, to kill it")
KUHN = {"game": "kuhn", "seed": 1, "record": 200, "tournament": {"hands": 200_000}}
MIXED = {"pool": [{"bot": "mixed", "count": 6}], "tables": {"hands": 50, "per_evening": 8}}
SPARRING = {
    "opponents": ["pool", "hall-of-fame", "exploiters"],
    "exploiters": {"evenings": 3},
    "evenings": 60,
}
RUNS = {
    "ten-dyke": ("evolve", KUHN | MIXED | {"evolution": {"scheme": "ten-dyke", "evenings": 1500}}),
    "generational": (
        "evolve",
        KUHN | MIXED | {"evolution": {"scheme": "generational", "plateau": 500, **SPARRING}},
    ),
    "cma-es": ("evolve", KUHN | MIXED | {"evolution": {"scheme": "cma-es", **SPARRING}}),
    "study": (
        "study",
        KUHN
        | MIXED
        | {
            "evolution": {"scheme": "ten-dyke", "evenings": 40},
            "study": {"replicates": 4, "sweep": {"evolution.sigma": [2, 9]}},
        },
    ),
    "tournament": (
        "tournament",
        {
            "seed": 1,
            "record": 200,
            "pool": ["random", "threshold", "caller", "raiser"],
            "tables": {"hands": 20},
        }
        | {"tournament": {"hands": 60_000, "schedule": "elimination", "remove_luck": True}},
    ),
}


@pytest.fixture(autouse=True)
def _save_often(monkeypatch):
    monkeypatch.setattr(run_folder, "_SAVE_SECONDS", 0.01)


def start_or_resume(kind, folder):
    command, config = RUNS[kind]
    if (folder / "run.sqlite").exists():
        return arena.resume(folder, workers=1, progress=False)
    return getattr(arena, command)(config, out=folder, workers=1, progress=False)


def in_a_child(work):
    if (pid := os.fork()) == 0:
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
            work()
            os._exit(0)
        except KeyboardInterrupt as interrupt:
            os._exit(2 if "arena resume" in "".join(getattr(interrupt, "__notes__", [])) else 3)
        except OSError:
            os._exit(4)
        finally:
            os._exit(1)
    return pid


def assert_the_same(run, unbroken):
    assert (
        run.differences(unbroken) == []
        and run.hands == unbroken.hands
        and (run.folder / "report.html").exists()
    )
    assert run.kind == "study" or recorded_text(run) == recorded_text(unbroken)


@pytest.mark.page
@forking
@pytest.mark.parametrize("kind", [kind if kind in ("tournament", "cma-es") else slow(kind) for kind in RUNS])
@pytest.mark.slow
def test_a_run_killed_at_random_moments_ends_as_an_unbroken_one(tmp_path, kind):
    unbroken, folder, rng = (
        start_or_resume(kind, tmp_path / "unbroken"),
        tmp_path / "broken",
        random.Random(1),
    )
    kills, patience = 0, 0.05
    while not (folder / "report.html").exists():
        child = in_a_child(lambda: start_or_resume(kind, folder))
        while not (folder / "run.sqlite").exists():
            time.sleep(0.001)
        time.sleep(patience * rng.random())
        os.kill(child, rng.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
        kills += os.waitpid(child, 0)[1] != 0
        patience *= 1.25
    assert kills >= 3
    assert_the_same(arena.open_run(folder), unbroken)


@pytest.mark.slow
@forking
def test_a_full_disk_leaves_a_run_that_can_be_resumed(tmp_path):
    import resource

    def with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))
        start_or_resume("ten-dyke", tmp_path / "cramped")

    unbroken = start_or_resume("ten-dyke", tmp_path / "unbroken")
    assert os.waitstatus_to_exitcode(os.waitpid(in_a_child(with_little_room), 0)[1]) == 4
    assert 0 < arena.open_run(tmp_path / "cramped").hands < unbroken.hands
    assert_the_same(start_or_resume("ten-dyke", tmp_path / "cramped"), unbroken)


@forking
@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_ctrl_c_stops_an_endless_run_and_says_how_to_go_on(tmp_path, workers):
    config, folder = (
        KUHN | {"pool": ["mixed", "honest"], "record": 0, "tournament": {"hands": 10**12}},
        tmp_path / "run",
    )
    child = in_a_child(lambda: arena.tournament(config, out=folder, workers=workers, progress=False))
    while not (folder / "run.sqlite").exists() or not arena.open_run(folder).rows("highlights"):
        time.sleep(0.05)
    with pytest.raises(ArenaError, match="still being played"):
        arena.resume(folder, workers=1, progress=False)
    os.kill(child, signal.SIGINT)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 2


def test_ctrl_c_halfway_through_saving_an_array_is_still_a_stop(tmp_path, monkeypatch):
    def as_zipfile_does(*arguments, **arrays):
        try:
            raise KeyboardInterrupt
        finally:
            raise ValueError("Can't close the ZIP file")

    config = KUHN | {"pool": ["mixed", "honest"], "tournament": {"hands": 2000}}
    unbroken = arena.tournament(config, workers=1, progress=False)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt, match="arena resume"):
        patch.setattr("numpy.savez", as_zipfile_does)
        arena.tournament(config, out=tmp_path / "run", workers=1, progress=False)
    assert arena.resume(tmp_path / "run", workers=1, progress=False).differences(unbroken) == []


@pytest.mark.slow
def test_rerun_repeats_a_timed_and_extended_tournament_and_reports_a_difference(play, write):
    bot = write("mine.py", "import arena\nclass Mine(arena.Bot):\n  def act(self, view): return arena.CALL")
    timed = play([bot, "random"], None, tournament={"seconds": 0.05, "remove_luck": True})
    run = arena.resume(timed.folder, hands=3000, progress=False)
    bot.unlink()
    assert arena_command("rerun", run.folder).stdout.startswith("The results are the same.")
    copy = run.folder / "bots" / "mine.py"
    copy.write_text(copy.read_text().replace("CALL", "RAISE"))
    done = arena_command("rerun", run.folder)
    assert done.returncode == 1 and "In leaderboard, row 1 (mine): mean is" in done.stdout


def test_hands_are_added_to_a_rerun_that_was_stopped(play, monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    run = play(["honest", "equilibrium"], 6000, game="kuhn")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("arena.ranking.playing._play_stage", interrupt)
        arena.rerun(run.folder, out=tmp_path / "again", workers=1, progress=False)
    longer = arena.resume(tmp_path / "again", hands=6000, workers=1, progress=False)
    assert longer.hands == 2 * run.hands
    assert not longer.differences(arena.resume(run.folder, hands=6000, workers=1, progress=False))


def test_a_run_is_never_overwritten_and_two_can_start_at_once(play, monkeypatch):
    run = play(["caller", "raiser"])
    config = {"pool": ["caller", "raiser"], "tournament": {"hands": 100}}
    with pytest.raises(ArenaError, match="never overwrites"):
        arena.tournament(config, out=run.folder)
    monkeypatch.setattr(run_folder.time, "strftime", lambda _: "-now")
    assert len({arena.tournament(config, progress=False).folder for _ in range(2)}) == 2


def test_a_damaged_or_newer_run_says_which(play):
    run = play(["caller", "raiser"])
    with sqlite3.connect(run.folder / "run.sqlite") as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(ArenaError, match="written by a newer Arena, in format 99"):
        arena.open_run(run.folder)
    (run.folder / "run.sqlite").write_bytes(b"junk" * 500)
    with pytest.raises(ArenaError, match="is damaged"):
        arena.open_run(run.folder)


def test_a_stopped_study_advises_resuming_only_its_own_folder(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("arena.evolution.studies.tasks.breed_champion", interrupt)
    with pytest.raises(KeyboardInterrupt) as stopped:
        start_or_resume("study", folder := tmp_path / "a study")
    assert stopped.value.__notes__ == [f"What was played is saved. Go on with: arena resume '{folder}'"]
