"""A bot that never answers, or that ends its process, is named with its line, and the run can be stopped."""

import json
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from support import arena_process, slow

from arena.hosts.sandbox import confinement

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these send POSIX signals")
confined = pytest.mark.skipif(bool(confinement.what_is_missing()), reason=str(confinement.what_is_missing()))

BOT = """\
import os, time
from arena import CALL, Bot, compiled
{on_import}
class Stuck(Bot):
    game = "kuhn"
    {decorator}
    def {method}(self, view):
        {body}
        return {answer}
    {act}
"""
ON_IMPORT, IN_METHOD = 3, 8
SPIN = "while self.random() < 2: pass"
HOLD_THE_LOCK = "sum(iter(int, 1))"
IMPATIENT = """
from arena.cli.main import main
from arena.dealer.stuck_bots import watchdog
watchdog.PLAY_SECONDS = watchdog.LOAD_SECONDS = 1.1
main()
"""


def stuck_bot(body="pass", on_import="", decorator="", method="act", name="stuck.py"):
    act, answer = ("", "CALL") if method == "act" else ("act = compiled(lambda self, view: CALL)", "None")
    Path(name).write_text(BOT.format(**locals()), encoding="utf-8")
    return name


@contextmanager
def running(*arguments):
    command = [sys.executable, "-c", IMPATIENT, *map(str, arguments)]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        deadline = threading.Timer(300, process.kill)
        deadline.start()
        try:
            yield process
        finally:
            deadline.cancel()
            process.kill()


def tournament(bot, workers):
    return running("tournament", "--game", "kuhn", bot, "honest", "--hands", 20_000, "--workers", workers)


def wait_for(process, pattern):
    assert any(re.search(pattern, line) for line in process.stderr), f"it never said {pattern}"


@pytest.mark.parametrize(
    ("bot", "workers", "place", "key"),
    [
        ({"body": SPIN}, 1, f"line {IN_METHOD} of stuck.py, in act", "cpu"),
        ({"body": SPIN, "decorator": "@compiled"}, 1, f"line {IN_METHOD} of stuck.py, in act", "cpu"),
        slow(
            {"body": SPIN, "decorator": "@compiled", "method": "hand_over"},
            2,
            f"line {IN_METHOD} of stuck.py, in hand_over",
            "cpu",
        ),
        ({"on_import": "time.sleep(999)"}, 1, f"loading .* line {ON_IMPORT} of stuck.py", "load"),
    ],
)
@pytest.mark.slow
def test_a_stuck_bot_is_named_with_its_line_and_ctrl_c_stops_the_run(bot, workers, place, key):
    with tournament(stuck_bot(**bot), workers) as dealer:
        wait_for(dealer, rf"stuck.* has been .*{place}.*\(sandbox\.{key}_seconds\)")
        dealer.send_signal(signal.SIGINT)
        said = dealer.stderr.read()
        assert dealer.wait() == 1 and "Stopped." in said and "Traceback" not in said
        assert workers > 1 or re.search(place, said)


@pytest.mark.slow
def test_ctrl_c_stops_a_bot_that_catches_it():
    body = "while True:\n            try: time.sleep(999)\n            except BaseException: pass"
    with tournament(stuck_bot(body), 1) as dealer:
        wait_for(dealer, "has been in one call")
        dealer.send_signal(signal.SIGINT)
        assert dealer.wait() == 1


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a worker must be able to run Python")
@pytest.mark.slow
def test_a_worker_stuck_in_native_code_does_not_outlive_a_killed_dealer():
    with tournament(stuck_bot(f"os.write(2, b'going in\\n'); {HOLD_THE_LOCK}"), 2) as dealer:
        wait_for(dealer, "going in")
        family = psutil.Process(dealer.pid).children(recursive=True)
    try:
        assert len(family) >= 2
        for _ in range(300):
            with suppress(psutil.NoSuchProcess):
                family = [each for each in family if each.is_running() and each.status() != "zombie"]
            time.sleep(0.1 * bool(family))
        assert family == []
    finally:
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.kill()


@pytest.mark.slow
def test_ctrl_backslash_tells_the_line_of_a_bot_that_is_stuck_in_native_code():
    no_core = "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
    with tournament(stuck_bot(f"os.write(2, b'going in\\n'); {HOLD_THE_LOCK}", no_core), 1) as dealer:
        wait_for(dealer, "going in")
        dealer.send_signal(signal.SIGQUIT)
        assert f'stuck.py", line {IN_METHOD} in act' in dealer.stderr.read() and dealer.wait() != 0


@pytest.mark.slow
def test_os_exit_is_a_fault_that_check_reports():
    done = arena_process("check", stuck_bot("os._exit(0)"), "--hands", 200, "--json")
    fault = json.loads(done.stdout)["faults"][0]
    assert done.returncode == 1 and "os._exit(0)" in fault["problem"]
    assert f'stuck.py", line {IN_METHOD}' in fault["traceback"]


@pytest.mark.slow
def test_os_exit_at_import_is_a_failure_to_load():
    done = arena_process("tournament", "--game", "kuhn", stuck_bot(on_import="os._exit(0)"), "honest")
    assert done.returncode == 2 and f"line {ON_IMPORT}" in done.stderr and "os._exit(0)" in done.stderr


@pytest.mark.slow
def test_os_exit_counts_the_same_on_any_number_of_workers(play):
    bot = stuck_bot("view.hand == 3 and os._exit(3)")
    one, two = (play([bot, "honest"], 400, "kuhn", workers=workers).rows("leaderboard") for workers in (1, 2))
    assert one == two and any(row["faults"] for row in one)


def test_a_process_that_a_bot_forks_can_still_exit(play):
    bot = stuck_bot("assert os.waitpid(os.fork() or os._exit(7), 0)[1] == 7 << 8")
    assert play([bot, "honest"], 2, "kuhn", tables={"hands": 1}).rows("faults") == []


def sandboxed(play, bot, hands=400, sitting=10, **limits):
    rules = {"sandbox": {"restarts": 0, "decision_ms": 1} | limits}
    return play([bot, "honest"], hands, "kuhn", rules, tables={"hands": sitting})


@pytest.mark.parametrize(
    ("bot", "key", "place", "isolation"),
    [
        pytest.param(
            {"body": SPIN, "name": "zaseknutý.py"}, "cpu", "8 of zaseknutý.py", "confined", marks=confined
        ),
        pytest.param({"body": HOLD_THE_LOCK}, "cpu", "8 of stuck.py, in act()", "confined", marks=confined),
        pytest.param({"on_import": "time.sleep(999)"}, "load", "3 of stuck.py", "confined", marks=confined),
        ({"body": "time.sleep(999)"}, "wall", "8 of stuck.py, in act()", "process"),
    ],
)
@pytest.mark.slow
def test_a_stuck_sandboxed_bot_is_named_with_its_line_and_the_key(play, bot, key, place, isolation):
    run = sandboxed(play, stuck_bot(**bot), isolation=isolation, **{f"{key}_seconds": 0.5})
    assert f"(sandbox.{key}_seconds), stuck at line {place}" in run.rows("leaderboard")[-1]["disqualified"]
    assert run.rows("output") == []


@confined
@pytest.mark.parametrize("misdeed", ["time.sleep(999)", "os._exit(1)"])
def test_another_sittings_spot_is_not_given_as_the_cause(play, misdeed):
    """Of the sittings that wait for a process, only those that hold the king are at fault."""
    bot = stuck_bot(f"view.cards[0].rank == 13 and view.seat == 0 and not view.moves and {misdeed}")
    run = sandboxed(play, bot, 60, 1, wall_seconds=0.3, restarts=100)
    faults = run.rows("faults")
    assert len(faults) == len(run.rows("breaches")) > 0
    assert sum(row["faults"] for row in run.rows("leaderboard")) > len(faults)
    for fault in faults:
        if "sleep" in misdeed:
            assert re.search(r"\bK[shdc]\b", fault["spot"]) and not fault["traceback"]
        else:
            assert not fault["spot"] and "Any of them" in fault["traceback"]


@confined
@pytest.mark.parametrize(("hands", "sitting"), [(400, 200), (400, 1)], ids=["many batches", "one batch"])
@pytest.mark.slow
def test_a_slow_bot_is_told_its_mean_time_and_the_key(play, hands, sitting):
    burn = "end = time.process_time() + 0.02\n        while time.process_time() < end: pass"
    run = sandboxed(play, stuck_bot(burn), hands, sitting, cpu_seconds=0.4, wall_seconds=600)
    said = run.rows("leaderboard")[-1]["disqualified"]
    mean = re.search(r"used ([\d.]+) ms of CPU time for each request.* is 1 ms \(sandbox.decision_ms\)", said)
    assert mean and 15 < float(mean[1]) < 25, said
