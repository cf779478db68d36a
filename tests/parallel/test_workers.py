"""The number of workers, and how they are started, change nothing."""

import itertools
import json
import multiprocessing
import subprocess
import sys
import textwrap
from types import SimpleNamespace

import pytest
from support import arena_process, slow

import arena
from arena.parallel import processes
from arena.parallel import workers as workers_module

START_METHODS = [each for each in ("fork", "spawn") if each in multiprocessing.get_all_start_methods()]
CHATTY = """
    import logging
    import random
    from arena import CALL, FOLD, Bot, Gene

    class Chatty(Bot):
        nerve = Gene(0, 100)

        def begin(self, table):
            logging.getLogger(__name__).info("Chatty sits down")

        def act(self, view):
            return CALL if view.quality > self.nerve or random.random() < 0.2 else FOLD
"""
EVOLUTION = """
    seed: 5
    tables: {seats: 3, hands: 10, per_evening: 24}
    pool: [{bot: chatty.py, count: 4}, {bot: threshold, count: 4}]
    evolution: {scheme: ten-dyke, evenings: 5}
    tournament: {hands: 4000}
"""


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    (folder / "chatty.py").write_text(textwrap.dedent(CHATTY))
    (folder / "evolution.yaml").write_text(textwrap.dedent(EVOLUTION))
    return arena.evolve(folder / "evolution.yaml", workers=1, out=folder / "run", progress=False)


@pytest.mark.parametrize(
    ("method", "workers"), [slow(START_METHODS[0], 3), *((each, 2) for each in START_METHODS)]
)
@pytest.mark.slow
def test_the_same_seed_gives_the_same_result_and_the_workers_logs_are_gathered(alone, method, workers):
    config = alone.folder.parent / "evolution.yaml"
    done = arena_process("evolve", config, "--workers", workers, "--json", ARENA_START_METHOD=method)
    result = json.loads(done.stdout)
    assert result["leaderboard"] == alone.rows("leaderboard") and result["champion"] == alone.champion

    def sittings(run):
        return [line for line in (run.folder / "run.log").read_text().splitlines() if "sits down" in line]

    logged = sittings(arena.open_run(result["run"]))
    assert len(logged) == len(sittings(alone)) > 100 and not any("MainProcess" in line for line in logged)


@pytest.mark.slow
def test_a_script_with_no_guard_can_send_its_own_class_to_spawned_workers(write, monkeypatch):
    script = write(
        "script.py",
        """
        import arena
        print("script ran")
        LIMIT = 55

        class Mine(arena.Bot):
            @arena.compiled
            def act(self, view):
                return arena.CALL if view.quality > LIMIT else arena.FOLD

        config = {"seed": 1, "pool": [Mine, "random"], "tournament": {"hands": 20_000}}
        runs = [arena.tournament(config, workers=workers, progress=False) for workers in (1, 2)]
        print(runs[0].leaderboard.equals(runs[1].leaderboard))
        again = arena.tournament(runs[0].folder / "config.yaml", workers=1, progress=False)
        print(again.leaderboard.equals(runs[0].leaderboard))
        """,
    )
    monkeypatch.setenv("ARENA_START_METHOD", "spawn")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=300)
    assert done.stdout.split("\n") == ["script ran", "True", "True", ""], done.stderr


@pytest.mark.slow
def test_a_class_with_no_file_as_in_a_notebook_reaches_spawned_workers(play, monkeypatch):
    cell = {"__name__": "__main__", "arena": arena}
    exec("class Cell(arena.Bot):\n  def act(self, view):\n    return arena.RAISE", cell)
    monkeypatch.setenv("ARENA_START_METHOD", "spawn")
    means = play([cell["Cell"], "random"], workers=2).leaderboard["mean"]
    assert means.equals(play(["raiser", "random"]).leaderboard["mean"])


@pytest.mark.slow
def test_a_killed_workers_jobs_are_redone(play, write, tmp_path):
    file = write(
        "fragile.py",
        """
        import multiprocessing, os, signal
        from arena import CALL, Bot

        class Fragile(Bot):
            def act(self, view):
                mark = self.folder / "died"
                if view.hand == 7 and multiprocessing.parent_process() and not mark.exists():
                    mark.touch()
                    os.kill(os.getpid(), signal.SIGTERM)
                return CALL
        """,
    )
    shaken = play([file, "random"], 20_000, workers=2)
    assert (tmp_path / "died").exists()
    assert shaken.rows("leaderboard") == play([file, "random"], 20_000).rows("leaderboard")


@pytest.mark.slow
def test_by_default_short_evenings_stay_here_and_the_race_is_shared_in_bundles(monkeypatch, tmp_path):
    clock = itertools.count(step=0.0003)  # so every job seems to take as long as one of Ten Dyke's evenings
    monkeypatch.setattr(workers_module, "time", SimpleNamespace(perf_counter=clock.__next__))
    monkeypatch.setattr(workers_module, "core_count", lambda: 2)
    for name in ("_TIMED_SECONDS", "_WORTH_FORKING_SECONDS", "_WORTH_SPAWNING_SECONDS"):
        monkeypatch.setattr(workers_module, name, 0.002)
    shared, play_elsewhere = [], workers_module.Workers._play_elsewhere

    def noting(self, bundles, on_hands):
        bundles = list(bundles)
        shared.extend((bundle[0].stage, len(bundle)) for bundle in bundles)
        return play_elsewhere(self, bundles, on_hands)

    monkeypatch.setattr(workers_module.Workers, "_play_elsewhere", noting)
    changes = {"evolution.evenings": 40, "evolution.race_hands": 100_000, "tournament.hands": 50_000}
    alone, by_default = (
        arena.evolve("ten-dyke", set=changes, workers=count, out=tmp_path / str(count), progress=False)
        for count in (1, None)
    )
    assert alone.differences(by_default) == []
    assert shared[0][0] == "race 1" and shared[0][1] > 1


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch, caplog):
    """Python's own pool enforces the limit, and starts no process until it is given work."""
    monkeypatch.setenv("ARENA_START_METHOD", "spawn")
    for module in processes, sys.modules["concurrent.futures.process"]:
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    processes.Processes(64).close(at_once=True)
    assert "Windows allows 61 workers, so that many play, not 64." in caplog.text
