"""Kernels' machine code: what is made of it, and how a later process loads it."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import arena.games.kuhn.game as kuhn
from arena import FOLD, RAISE, Bot
from arena.cards.poker import poker_value
from arena.compiling.cache import _read
from arena.hosts import call_loop

KERNELS = """
    from arena.compiling.kernel import inlined, kernel

    @inlined
    def halved(number):
        return number // 2

    @kernel
    def digits(number):
        return 1 + digits(halved(number)) if number > 1 else 1

    @kernel
    def quotient(first, second):
        if not second:
            raise ValueError("no quotient")
        return max(first, 0) // second

    @kernel
    def checked(first, second):
        return quotient(first, second)
"""


@pytest.fixture
def run(write, tmp_path):
    """Runs a program beside those kernels, with a cache of its own."""
    write("kernels.py", KERNELS)

    def output_of(program):
        environment = os.environ | {"ARENA_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, "-c", f"import sys; from kernels import *; {program}"]
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        return (done.stdout + done.stderr).splitlines()[-1]

    return output_of


@pytest.mark.slow
def test_only_what_python_calls_becomes_machine_code_and_loads_without_the_compiler(run, tmp_path):
    program = "print(digits(255), checked(7, 2), checked(7.5, 2), 'numba.np.arraymath' in sys.modules)"
    assert [run(program), run(program)] == ["8 3 3.0 True", "8 3 3.0 False"]
    stored = sorted(file.name.partition("-")[0] for file in (tmp_path / "cache").rglob("*.bin"))
    assert stored == ["checked", "checked", "digits"]
    assert run("checked(7, 0)") == "ValueError: no quotient"


@pytest.mark.slow
def test_an_edited_callee_is_compiled_again(run, write):
    assert run("print(digits(255))") == "8"
    write("kernels.py", KERNELS.replace("// 2", "// 10"))
    assert run("print(digits(255))") == "4"


@pytest.mark.slow
def test_stored_code_gets_the_parts_of_numba_that_it_needs(run, write):
    """Allocating needs its runtime, and hashing a string a module that only the compiler imports."""
    write(
        "kernels.py",
        """
        import numba, numpy as np
        from arena.compiling.stored_code import stored_c_function

        def allocating(size):
            return np.ones(size).sum()

        def hashing(size):
            return hash("a" * size) == hash("aaa")

        def call(function):
            return stored_c_function(function, numba.int64(numba.int64), "tried").ctypes(3)
        """,
    )
    for program, answer in ("print(call(allocating))", "3"), ("print(call(hashing))", "1"):
        assert [run(program), run(program)] == [answer, answer]


def test_a_kernel_is_pickled_by_its_name():
    assert pickle.loads(pickle.dumps(poker_value)) is poker_value


@pytest.mark.slow
def test_a_damaged_file_is_compiled_again(run, tmp_path):
    assert run("print(digits(255))") == "8"
    (file,) = (tmp_path / "cache").rglob("*.bin")
    file.write_bytes(file.read_bytes()[:100])
    assert run("print(digits(255))") == "8" and file.stat().st_size > 100


def test_a_module_that_is_imported_from_its_package_counts_in_the_digest():
    assert "python_api.py" in [Path(file).name for file in _read(call_loop.__file__)[1]]


@pytest.mark.slow
def test_a_game_that_is_edited_plays_its_new_rules_in_the_same_process(play, tmp_path):
    class Bold(Bot):
        def act(self, view):
            return RAISE

    class Folder(Bot):
        def act(self, view):
            return FOLD

    source, file = Path(kuhn.__file__).read_text(encoding="utf-8"), tmp_path / "edited.py"
    for ante in (1, 5):
        edited = source.replace('"kuhn"', '"edited"').replace("ANTE = BET = 1", f"ANTE = BET = {ante}")
        file.write_text(edited, encoding="utf-8")
        assert play([Bold, Folder], 200, str(file)).rows("leaderboard")[0]["mean"] == 100
