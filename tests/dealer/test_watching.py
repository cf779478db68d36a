"""What the watchdog blames on a bot, where it watches, and what a stopped command advises."""

import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from filelock import FileLock
from support import arena_command

import arena
from arena.compiling import stored_code
from arena.dealer.stuck_bots import watchdog

BOT = """
    import os, time
    from arena import CALL, Bot, compiled
    {on_import}
    class Mine(Bot):
        game = "kuhn"
        {decorator}
        def act(self, view):
            {body}
            return CALL
"""


@pytest.fixture
def bot(write):
    return lambda body="pass", on_import="", decorator="": str(write("mine.py", BOT.format(**locals())))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "_LOOK_SECONDS", 0.02)
    monkeypatch.setattr(watchdog, "PLAY_SECONDS", 1.0)
    monkeypatch.setattr(watchdog, "LOAD_SECONDS", 0.1)


@pytest.mark.parametrize("is_arenas", [True, False])
@pytest.mark.slow
def test_a_wait_for_the_compile_lock_is_not_the_bots_time(
    play, bot, impatient, monkeypatch, caplog, tmp_path, is_arenas
):
    def busy_lock(file=None):
        held = threading.Event()

        def hold():
            with FileLock(tmp_path / "lock"):
                held.set()
                time.sleep(2)

        threading.Thread(target=hold).start()
        held.wait()
        return FileLock(tmp_path / "lock")

    arena.deal("kuhn").view().imagine()
    monkeypatch.setattr(watchdog, "LOAD_SECONDS", 20)
    play([bot("pass"), "honest"], 4, "kuhn")  # so that nothing else is left to compile
    monkeypatch.setattr(stored_code, "FileLock", busy_lock)
    monkeypatch.setattr(stored_code, "code_folder", lambda name: tmp_path / name)
    wait = "engine._compiled.__wrapped__(engine.take_turn)" if is_arenas else "with stored_code.FileLock(): 0"
    imports = "from arena.compiling import stored_code; from arena.games import engine; ONCE = [1]"
    file = bot(f"if ONCE and ONCE.pop():\n                {wait}", imports)
    assert play([file, "honest"], 4, "kuhn").rows("faults") == []
    assert ("has been in one call" in caplog.text) != is_arenas


CALLS = {
    "tournament": 'arena.tournament({"game": "kuhn", "pool": ["mine.py", "honest"]})',
    "exploit": 'arena.exploit("mine.py")',
    "opponent": 'arena.pettingzoo_env("kuhn", ["mine.py"])',
    "game": 'arena.tournament({"game": "mine.py"})',
    "environment": 'arena.pettingzoo_env("mine.py")',
    "operator": 'arena.evolve({"game": "kuhn", "evolution": {"mutation": {"use": "mine.py:mutate"}}})',
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_os_exit_at_import_is_a_failure_to_load_from_python_too(bot, call, monkeypatch):
    monkeypatch.setattr("os._exit", lambda status: pytest.fail("the process would have ended"))
    bot(on_import="os._exit(0)")
    with pytest.raises(arena.ArenaError, match=r"(?s)Can't load.*line 3.*os._exit\(0\) would have ended"):
        eval(call)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.slow
def test_a_file_that_is_slow_to_import_is_named_from_python_too(bot, call, impatient, caplog):
    bot(on_import="time.sleep(0.6); 1 / 0")
    with pytest.raises(arena.ArenaError, match="ZeroDivisionError"):
        eval(call)
    assert re.search(r"mine.py has been loading .* line 3 of mine.py", caplog.text)


def test_an_interrupted_check_does_not_advise_resuming(bot):
    done = arena_command("check", bot("raise KeyboardInterrupt"), "--hands", 200)
    assert done.returncode == 1 and "Stopped." in done.stderr and "resume" not in done.stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize("command", ["check", "tournament --workers 1 --game kuhn honest"])
def test_a_stuck_compiled_bot_is_named_by_its_file_and_only_a_run_is_to_be_resumed(bot, command):
    # The trial against its plain self ends before this hand.
    file = bot("while view.hand == 101 and self.random() < 2: pass", decorator="@compiled")
    code = (
        "from arena.cli.main import main; from arena.dealer.stuck_bots import watchdog; "
        "watchdog.PLAY_SECONDS = 1; main()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, *command.split(), file],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        deadline = threading.Timer(300, process.kill)
        deadline.start()
        try:
            warning = next(line for line in process.stderr if "has been in one call" in line)
            process.send_signal(signal.SIGINT)
            said = process.stderr.read()
        finally:
            deadline.cancel()
            process.kill()
    assert f"The compiled bot in {Path(file).resolve()} has been" in warning
    assert "Stopped." in said and ("arena resume" in said) == (command != "check")
