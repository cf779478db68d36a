"""A real Dask cluster, on loopback."""

import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys

import pytest
from distributed import LocalCluster
from league_support import needs_sandbox, wait_until
from support import ROOT, arena_command

import arena
from arena import ArenaError
from arena.parallel import cluster as cluster_module
from arena.parallel.cluster import Cluster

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


@pytest.mark.slow
def test_a_study_and_an_evolution_equal_local_ones(cluster, folder_bot, write):
    config = {
        "seed": 2,
        "pool": [{"bot": str(folder_bot()), "count": 4}],
        "evolution": {"scheme": "ten-dyke", "evenings": 3},
    }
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
    local = arena.evolve(config, workers=1, progress=False).champion
    assert json.loads(done.stdout)["champion"]["genes"] == local["genes"]


@pytest.mark.slow
def test_dasks_own_threads_draw_nothing_from_the_generator_that_bots_and_breeding_use(cluster, folder_bot):
    waits = (
        "import random, time; before = random.getstate(); time.sleep(0.6); assert random.getstate() == before"
    )
    config = {"seed": 1, "pool": [str(folder_bot(waits)), "caller"], "tables": {"hands": 2}}
    run = arena.tournament(config | {"tournament": {"hands": 8}}, cluster=cluster, progress=False)
    assert run.rows("faults") == []


@pytest.mark.slow
def test_a_killed_workers_jobs_are_redone(cluster, folder_bot, tmp_path):
    local = arena.tournament(config_of(folder_bot()), workers=1, progress=False)
    bot = folder_bot(f"mark = Path({str(tmp_path / 'died')!r}); mark.exists() or (mark.touch(), os._exit(1))")
    remote = arena.tournament(config_of(bot), cluster=cluster, progress=False)
    assert (tmp_path / "died").exists() and remote.differences(local) == []


@pytest.mark.slow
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


@pytest.mark.parametrize("accepts", [False, True])
def test_a_port_with_no_scheduler_behind_it_is_named(monkeypatch, accepts):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        if accepts:
            unused.listen()
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(ArenaError, match=f"Can't reach a Dask scheduler at {address}"):
            Cluster(address, b"")


@pytest.fixture
def scheduler(tmp_path):
    """Its address and its process. It has no workers, so jobs wait."""
    file = tmp_path / "scheduler.json"
    where = ["--host", "127.0.0.1", "--port", "0", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    command = [sys.executable, "-m", "distributed.cli.dask_scheduler", *where, "--scheduler-file", file]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: file.exists() and file.read_text().endswith("}"))
            yield json.loads(file.read_text())["address"], process
        finally:
            process.kill()


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_run_whose_scheduler_dies_says_so_and_can_be_resumed(scheduler, ending, write, tmp_path):
    address, process = scheduler
    config = write("kuhn.yaml", "{game: kuhn, seed: 1, pool: [honest, mixed], tournament: {hands: 2000}}")
    command = [sys.executable, "-m", "arena", "tournament", config, "--cluster", address, "--out", "run"]
    log = tmp_path / "run/run.log"
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        try:
            wait_until(lambda: log.exists() and "no workers yet" in log.read_text())
            process.send_signal(ending)
            said = run.communicate(timeout=240)[1]
        finally:
            run.kill()
    assert f"arena: Lost the connection to the Dask scheduler at {address}" in said
    assert "Traceback" not in said and f"arena resume {log.parent}" in said
    resumed = arena.resume("run", workers=1, progress=False)
    assert resumed.differences(arena.tournament(config, workers=1, progress=False)) == []


def test_a_scheduler_that_died_between_jobs_is_named(scheduler):
    address, process = scheduler
    connection = Cluster(address, b"")
    process.kill()
    wait_until(lambda: connection._client.status != "running")
    with pytest.raises(ArenaError, match="Lost the connection"):
        next(connection.map(max, [b""]))


def test_a_tasks_own_error_is_not_blamed_on_the_scheduler(cluster):
    connection = Cluster(cluster, b"")
    with pytest.raises(FileNotFoundError):
        next(connection.map(lambda payload, name: open(name), ["no such file"]))  # noqa: SIM115, PTH123
    connection.close(at_once=True)


@pytest.mark.slow
def test_the_manuals_worker_command_starts_a_process_for_each_core():
    """Dask's own command reads the options, as on 16 cores. Its workers are replaced, so none starts."""
    program = """if True:
        import distributed.cli.dask_worker as command, distributed.deploy.utils as utils
        command.CPU_COUNT, utils.nprocesses_nthreads.__defaults__ = 16, (16,)
        command.Nanny = lambda *_, nthreads, **__: print(nthreads)
        command.main()
    """
    manual = (ROOT / "docs/how-to/use-a-cluster.md").read_text(encoding="utf-8")
    options = shlex.split(re.search(r"dask worker \S+ (.*)", manual)[1], comments=True)
    command = [sys.executable, "-c", program, "nonsense://here", *options]
    assert subprocess.run(command, capture_output=True, text=True, timeout=240).stdout.split() == ["1"] * 16


def test_what_a_bot_logs_on_a_worker_reaches_the_runs_log(cluster, folder_bot):
    bot = folder_bot(
        "import logging, threading; extra = {'lock': threading.Lock()}; "
        "logging.getLogger(__name__).info('sat down in %s', os.getpid(), extra=extra)"
    )
    run = arena.tournament(config_of(bot, hands=600), cluster=cluster, progress=False)
    local = arena.tournament(config_of(bot, hands=600), workers=1, progress=False)
    lines, expected = (
        re.findall(r"(\[.*\]) sat down in (\d+)", (each.folder / "run.log").read_text())
        for each in (run, local)
    )
    assert [caller for caller, _ in lines] == [caller for caller, _ in expected] != []
    assert str(os.getpid()) not in {process for _, process in lines}


def test_short_tasks_go_several_to_a_bundle_and_come_back_in_order_up_to_an_error(cluster, monkeypatch):
    sizes, submit = [], Cluster._submit
    monkeypatch.setattr(Cluster, "_submit", lambda *given: sizes.append(len(given[2])) or submit(*given))
    connection, results = Cluster(cluster, b""), []
    with pytest.raises(ZeroDivisionError):
        results.extend(connection.map(lambda payload, number: 1 / (900 - number), range(1000)))
    connection.close()
    assert results == [(number, 1 / (900 - number)) for number in range(900)]
    assert sizes[0] == 1 and max(sizes) > 10 and len(sizes) < 200


@pytest.mark.parametrize(
    "config",
    [
        {"pool": [{"bot": "threshold", "count": 5}], "tables": {"seats": 3}},
        {"pool": [{"bot": "threshold", "count": 40}], "tournament": {"hands": 200_000}},
        {"game": "blackjack", "pool": ["basic", "hi-lo"], "tables": {"seats": 1}},
    ],
)
def test_sums_made_on_the_workers_equal_those_made_here(cluster, config):
    config = {"seed": 1, "tournament": {"hands": 60_000}} | config
    local = arena.tournament(config, workers=1, progress=False)
    assert arena.tournament(config, cluster=cluster, progress=False).differences(local) == []


@pytest.mark.parametrize(("kind", "has_traceback"), [(ArenaError, False), (OSError, False), (KeyError, True)])
def test_only_an_unexpected_error_brings_a_workers_traceback(cluster, kind, has_traceback):
    def fail(payload, task):
        raise kind("the cause")

    connection = Cluster(cluster, b"")
    with pytest.raises(kind) as raised:
        next(connection.map(fail, [0]))
    connection.close()
    assert ("Traceback" in "".join(getattr(raised.value, "__notes__", []))) == has_traceback
