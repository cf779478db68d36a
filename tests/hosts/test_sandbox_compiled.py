"""Compiled bots in the sandbox."""

import json
from textwrap import dedent

import pytest
from league_support import enter, needs_sandbox, new_league
from support import recorded_text

from arena.hosts.compiled.portable import PortableCode
from arena.hosts.sandbox import machine_code
from arena.hosts.sandbox.process import BotProcess
from arena.league.grading import grade_rows
from arena.league.running import play_league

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


@pytest.mark.slow
def test_it_runs_as_machine_code_which_the_dealer_never_loads(play, bot, monkeypatch):
    monkeypatch.delattr(PortableCode, "__init__")
    overflows = "if view.hands != 100: self.losses += view.hands * 2**62 % 2"  # but not in its trial
    run = play([bot(overflows), "pot-odds"], 80, tournament={"sandbox": True}, tables={"hands": 20})
    assert "stopped at mine.py, line 9: a whole number needs more" in run.rows("faults")[0]["problem"]


@pytest.mark.slow
def test_it_is_compiled_once_for_each_version(play, bot, compilations):
    sandboxed(play, bot())
    sandboxed(play, bot())
    assert len(compilations) == 1
    changed = sandboxed(play, bot("return FOLD"))
    assert len(compilations) == 2 and changed.rows("styles")[-1]["enters"] == 0


@pytest.mark.slow
def test_one_that_plays_otherwise_in_its_trial_plays_as_python_and_says_where(play, bot):
    file = bot("if ~(view.hand > 0) == -2: return FOLD")
    run = sandboxed(play, file)
    assert recorded_text(run) == recorded_text(sandboxed(play, file, compile_seconds=0))
    (note,) = (note for note in run.notes if note.startswith("mine played as plain Python."))
    assert "mine.py, line 9" in note and "The spot: Preflop" in note


@pytest.mark.slow
def test_it_is_tried_again_under_other_rules_but_not_compiled_again(play, bot, monkeypatch):
    file, announced = bot("if view.seats == 3 and ~(view.hand > 0) == -2: return FOLD"), []
    monkeypatch.setattr(machine_code, "announce", announced.append)
    for seats in (2, 3):
        pool = [file, "caller", "raiser"]
        run = play(pool, 60, tournament={"sandbox": True}, tables={"seats": seats})
        assert any("in a trial" in note for note in run.notes) == (seats == 3)
    assert len(announced) == 1


@pytest.mark.slow
def test_a_fault_has_its_line_and_the_bot_plays_on(play, bot):
    run = sandboxed(play, bot("assert view.hand != 3, 'the fourth hand'"))
    fault = run.rows("faults")[0]
    assert "the fourth hand" in fault["problem"] and "line 9" in fault["traceback"]
    assert run.rows("breaches") == []


@pytest.mark.slow
def test_an_endless_loop_is_ended_and_named_with_its_line(play, bot):
    run = sandboxed(play, bot("while view.hand > 2: self.losses += 1"), cpu_seconds=0.3, restarts=0)
    reason = run.rows("leaderboard")[-1]["disqualified"]
    assert "sandbox.cpu_seconds" in reason and "line 9 of mine.py" in reason


@pytest.mark.parametrize(
    ("extra", "limits", "cause"),
    [("import os", {}, "can't compile Mine"), ("pass", {"compile_seconds": 0.01}, "sandbox.compile_seconds")],
)
def test_one_that_does_not_compile_plays_as_python_and_says_why(play, bot, tmp_path, extra, limits, cause):
    run = sandboxed(play, bot(extra), **limits)
    (note,) = (note for note in run.notes if note.startswith("mine played as plain Python."))
    assert run.rows("faults") == [] and cause in note
    assert bool(list(tmp_path.glob("sandboxed/*.json"))) == (not limits)  # a timeout may not come again


@pytest.mark.parametrize("damaged", ["", json.dumps(["bm90IGNvZGU=", ""])])
@pytest.mark.slow
def test_stored_code_that_is_damaged_is_made_again(play, bot, tmp_path, damaged):
    first = sandboxed(play, bot())
    (stored,) = (tmp_path / "sandboxed").glob("*.json")
    stored.write_text(damaged)
    assert recorded_text(sandboxed(play, bot())) == recorded_text(first)
    assert stored.read_text() != damaged and sandboxed(play, bot()).rows("output") == []


@pytest.mark.parametrize(
    ("change", "read"),
    [("self.lost += 1", "self.lost"), ("global LOST; LOST += 1", "LOST"), ("TALLY.fill(1)", "TALLY[0]")],
)
@pytest.mark.slow
def test_one_whose_plain_hook_changes_a_constant_plays_as_its_python_does(play, write, change, read):
    file = write(
        "tally.py",
        f"""
        import numpy as np
        from arena import CALL, FOLD, Bot, compiled
        LOST, TALLY = 0, np.zeros(1)

        class Tally(Bot):
            lost = 0

            @compiled
            def act(self, view):
                return FOLD if {read} else CALL

            def hand_over(self, result):
                {change}
        """,
    )
    run, as_python = sandboxed(play, file), sandboxed(play, file, compile_seconds=0)
    assert recorded_text(run) == recorded_text(as_python)
    assert any("Declare what changes as a Memory" in note for note in run.notes)


@pytest.mark.slow
def test_reading_a_table_or_sharing_a_name_with_the_view_is_no_reason_not_to_compile(play, write):
    file = write(
        "weighing.py",
        """
        import numpy as np
        from arena import CALL, Bot, Memory, compiled
        WEIGHTS = np.ones(2)

        class Weighing(Bot):
            latest = Memory(0.0, size=1)

            def begin(self, table):
                self.seat = table.seat

            @compiled
            def act(self, view):
                self.latest[0] = WEIGHTS[view.seat % 2]
                return CALL
        """,
    )
    run = sandboxed(play, file)
    assert run.rows("faults") == [] and not any("plain Python" in note for note in run.notes)


def test_a_leagues_entrant_is_told_why_his_bot_is_not_compiled(tmp_path):
    league = new_league(tmp_path / "league")
    enter(league, "ann", dedent(BOT.format(extra="import os", hook="")).encode())
    play_league(league)
    assert "It plays as plain Python. bot.py, line" in grade_rows(league)[0]["note"]
