"""Compiled bots in the sandbox."""

import json

import pytest
from league_support import needs_sandbox
from support import recorded_text

from arena.hosts.compiled.portable import PortableCode
from arena.hosts.sandbox import machine_code
from arena.hosts.sandbox.process import BotProcess

pytestmark = needs_sandbox

BOT = """
    from arena import CALL, FOLD, RAISE, Bot, Gene, Memory, compiled

    class Mine(Bot):
        nerve = Gene(40, 60)
        losses = Memory(0)

        @compiled
        def act(self, view):
            {extra}
            if view.quality > 75 and view.can_raise:
                return RAISE
            return CALL if view.quality + 20 * self.random() > self.nerve + self.losses % 7 else FOLD

        {hook}
        def hand_over(self, result):
            self.losses += result.won < 0
"""


@pytest.fixture
def bot(write):
    return lambda extra="pass", hook="@compiled": write("mine.py", BOT.format(extra=extra, hook=hook))


@pytest.fixture(autouse=True)
def compilations(tmp_path, monkeypatch):
    """Each test starts with no stored code, and is given the list of the compilations."""
    monkeypatch.setattr(machine_code, "cache_folder", lambda: tmp_path)
    made, compile_there = [], BotProcess.compile
    monkeypatch.setattr(BotProcess, "compile", lambda process: made.append(1) or compile_there(process))
    return made


def sandboxed(play, file, **limits):
    rules = {"sandbox": limits or True, "duplicate": False}
    return play([file, "pot-odds"], 2000, tournament=rules, record="all")


@pytest.mark.parametrize("hook", ["@compiled", ""])
def test_it_plays_the_hands_that_it_plays_in_the_dealer(play, bot, hook):
    run = sandboxed(play, bot(hook=hook))
    assert run.rows("faults") == run.rows("output") == []
    outside = play([bot(hook=hook), "pot-odds"], 2000, tournament={"duplicate": False}, record="all")
    assert recorded_text(run) == recorded_text(outside)


def test_it_runs_as_machine_code_which_the_dealer_never_loads(play, bot, monkeypatch):
    monkeypatch.delattr(PortableCode, "__init__")
    wraps_round = "assert (view.hand + 2) * 2**62 * 4 == 0"  # only in machine integers
    assert sandboxed(play, bot(wraps_round)).rows("faults") == []


def test_it_is_compiled_once_for_each_version(play, bot, compilations):
    sandboxed(play, bot())
    sandboxed(play, bot())
    assert len(compilations) == 1
    changed = sandboxed(play, bot("return FOLD"))
    assert len(compilations) == 2 and changed.rows("styles")[-1]["enters"] == 0


def test_a_fault_has_its_line_and_the_bot_plays_on(play, bot):
    run = sandboxed(play, bot("assert view.hand != 3, 'the fourth hand'"))
    fault = run.rows("faults")[0]
    assert "the fourth hand" in fault["problem"] and "line 9" in fault["traceback"]
    assert run.rows("breaches") == []


def test_an_endless_loop_is_ended_and_named_with_its_line(play, bot):
    run = sandboxed(play, bot("while view.hand > 2: self.losses += 1"), cpu_seconds=0.3, restarts=0)
    reason = run.rows("leaderboard")[-1]["disqualified"]
    assert "sandbox.cpu_seconds" in reason and "line 9 of mine.py" in reason


@pytest.mark.parametrize(
    ("extra", "limits", "cause"),
    [("import os", {}, "can't compile Mine"), ("pass", {"compile_seconds": 0.01}, "sandbox.compile_seconds")],
)
def test_one_that_does_not_compile_plays_as_python_and_says_why(play, bot, extra, limits, cause):
    run = sandboxed(play, bot(extra), **limits)
    (output,) = run.rows("output")
    assert run.rows("faults") == [] and "plays as plain Python" in output["text"] and cause in output["text"]


def test_stored_code_that_is_damaged_harms_nothing(play, bot, tmp_path):
    first = sandboxed(play, bot())
    (stored,) = (tmp_path / "sandboxed").glob("*.json")
    stored.write_text(json.dumps(["bm90IGNvZGU=", ""]))
    again = sandboxed(play, bot())
    assert recorded_text(again) == recorded_text(first) and "plain Python" in again.rows("output")[0]["text"]
