"""A real Dask cluster, on loopback."""

import json

import pytest
from distributed import LocalCluster
from league_support import needs_sandbox
from support import arena_command

import arena
from arena import ArenaError

BOT = """
    import os, tempfile
    from pathlib import Path
    from arena import CALL, FOLD, Bot, Gene
    from helper import MARGIN

    class Mine(Bot):
        nerve = Gene(0, 100)

        def begin(self, table):
            self.margin = MARGIN + int((self.folder / "data.txt").read_text())
            {extra}

        def act(self, view):
            return CALL if view.quality + self.margin * self.random() > self.nerve else FOLD
"""


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as local:
        yield local.scheduler_address


@pytest.fixture
def folder_bot(write):
    def write_bot(extra=""):
        write("mine/helper.py", "MARGIN = 10")
        write("mine/data.txt", "5")
        return write("mine/bot.py", BOT.format(extra=extra)).parent

    return write_bot


def config_of(bot, **tournament):
    return {"seed": 1, "pool": [str(bot), "random", "pot-odds"], "tournament": {"hands": 6000, **tournament}}


def test_results_equal_a_local_runs_and_bots_travel_with_the_jobs(cluster, folder_bot, tmp_path):
    local = arena.tournament(config_of(folder_bot()), workers=1, progress=False)
    bot = folder_bot(f"assert not self.folder.is_relative_to({str(tmp_path)!r})")
    remote = arena.tournament(config_of(bot), cluster=cluster, progress=False)
    assert remote.rows("faults") == [] and remote.differences(local) == []


def test_a_study_and_an_evolution_equal_local_ones(cluster, folder_bot, write):
    config = {"seed": 2, "pool": [{"bot": str(folder_bot()), "count": 4}], "evolution": {"evenings": 3}}
    study = config | {"study": {"replicates": 2, "sweep": {"evolution.sigma": [1, 9]}, "hands": 1000}}
    assert (
        arena.study(study, cluster=cluster, progress=False).differences(
            arena.study(study, workers=1, progress=False)
        )
        == []
    )
    done = arena_command(
        "evolve", write("evolution.yaml", json.dumps(config)), "--cluster", cluster, "--json"
    )
    assert json.loads(done.stdout)["champion"] == arena.evolve(config, workers=1, progress=False).champion


def test_a_killed_workers_jobs_are_redone(cluster, folder_bot, tmp_path):
    local = arena.tournament(config_of(folder_bot()), workers=1, progress=False)
    bot = folder_bot(f"mark = Path({str(tmp_path / 'died')!r}); mark.exists() or (mark.touch(), os._exit(1))")
    remote = arena.tournament(config_of(bot), cluster=cluster, progress=False)
    assert (tmp_path / "died").exists() and remote.differences(local) == []


@needs_sandbox
def test_a_sandboxed_bot_stays_sandboxed(cluster, folder_bot, tmp_path):
    bot = folder_bot(f"open({str(tmp_path / 'escaped')!r}, 'w')")
    run = arena.tournament(config_of(bot, sandbox=True, hands=600), cluster=cluster, progress=False)
    assert {fault["problem"][:22] for fault in run.rows("faults")} == {"raised PermissionError"}
    assert not (tmp_path / "escaped").exists()


def test_a_wrong_address_is_explained_and_leaves_no_folder(tmp_path):
    with pytest.raises(ArenaError, match="Can't reach a Dask scheduler"):
        arena.tournament({"pool": ["caller", "raiser"]}, cluster="nonsense://here")
    assert not (tmp_path / "runs").exists()
