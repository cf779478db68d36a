"""A worker may be killed at any moment, such as halfway through a message. Nothing then waits for it."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sends signals to its workers")
STALLING = """
    import logging, os, pathlib, signal
    from multiprocessing.connection import Connection
    from arena.parallel.task_pool import TaskPool

    stalled = pathlib.Path("stalled")

    def stall_in_the_next_message(then):
        def send_half(self, data):
            os.write(self.fileno(), data[: len(data) // 2])
            stalled.touch()
            then()
        Connection._send = send_half

    def stall_in_a_result(payload, task):
        stall_in_the_next_message(then=signal.pause)

    def stall_in_the_log(payload, task):
        stall_in_the_next_message(then=signal.pause)
        logging.getLogger("arena").info("A line")
        signal.pause()

    def die_once_in_a_result(payload, task):
        if task == 3 and not stalled.exists():
            stall_in_the_next_message(then=lambda: os.kill(os.getpid(), signal.SIGKILL))
        return task * task

    def interrupt_once_stalled(*_):
        if stalled.exists():
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    def run(function):
        signal.signal(signal.SIGALRM, interrupt_once_stalled)
        if function is not die_once_in_a_result:
            signal.setitimer(signal.ITIMER_REAL, 0.2, 0.2)
        pool = TaskPool(4, b"")
        try:
            print([result for _, result in pool.map(function, range(12))])
        except KeyboardInterrupt:
            print("stopped")
        pool.close(at_once=True)
"""


@pytest.mark.parametrize(
    ("task", "printed"),
    [
        ("stall_in_a_result", "stopped"),
        ("stall_in_the_log", "stopped"),
        ("die_once_in_a_result", str([number * number for number in range(12)])),
    ],
)
@pytest.mark.slow
def test_the_pool_ends_or_goes_on_without_the_rest_of_a_message(write, task, printed):
    write("stalling.py", STALLING)
    command = [sys.executable, "-c", f"from stalling import *; run({task})"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.stdout.strip() == printed and "Traceback" not in done.stderr, done.stderr
