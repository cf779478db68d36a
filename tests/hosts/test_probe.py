"""Asking a bot's process where it is."""

import os
import subprocess
import sys
import tempfile
from types import SimpleNamespace

import pytest

from arena.hosts.sandbox.messages import NO_SEAT
from arena.hosts.sandbox.probe import probe

SLEEPER = """
import os, threading, time
from arena.hosts.sandbox.probe import answer_probes

def act():
    os.write(1, b"ready\\n")
    time.sleep(999)

answer_probes()
threading.Thread(target=threading.Event().wait, daemon=True).start()
act()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="a probe sends POSIX signals")
def test_a_process_with_a_second_thread_gives_the_main_threads_stack():
    command = [sys.executable, "-c", SLEEPER]
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=output) as process,
    ):
        try:
            process.stdout.readline()
            child = SimpleNamespace(
                pid=process.pid, output=output, output_size=lambda: os.fstat(output.fileno()).st_size
            )
            for _ in range(20):
                stack, seat = probe(child)
                assert "act" in [line.function for line in stack] and seat == NO_SEAT
        finally:
            process.kill()
