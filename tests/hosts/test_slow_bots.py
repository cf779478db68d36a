"""Async and threaded bots: their calls overlap, in any order, and none is made twice."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from support import arena_command, recorded_text, slow

import arena
from arena import progress
from arena.hosts.concurrent.memories import Memories
from arena.players.spec import BotSpec

BOTS = """
    import asyncio, logging, os, random, threading, time
    from collections import Counter
    from arena import CALL, FOLD, RAISE, Bot

    class Plain(Bot):
        def __init__(self):
            self.seen, self.lock, self.key = Counter(), threading.Lock(), os.environ.get("SOME_KEY")

        def act(self, view):
            with self.lock:
                self.seen[view.street] += 1
            self.explain(f"holds {view.cards[0]!r}")
            turn = self.seen.total() + len(self.key) + int(2 * self.random())
            return [CALL, RAISE, CALL, FOLD if view.to_call else CALL][turn % 4]

        def hand_over(self, result):
            self.seen["won"] += result.won > 0

    def note(sign):
        with open(os.environ["CALLS"], "a") as file:
            file.write(sign)

    def pause():
        random.random()
        return random.SystemRandom().random() * float(os.environ.get("PAUSE", 0.004))

    class Waiting(Plain):
        async def act(self, view):
            note("+")
            await asyncio.sleep(pause())
            logging.getLogger(__name__).info("asked")
            note("-")
            return super().act(view)

        async def hand_over(self, result):
            await asyncio.sleep(pause())
            super().hand_over(result)

    class Blocking(Plain):
        def act(self, view):
            note("+")
            time.sleep(pause())
            logging.getLogger(__name__).info("asked")
            note("-")
            return super().act(view)

    class Failing(Bot):
        async def act(self, view):
            key = os.environ["SOME_KEY"]
            logging.getLogger(__name__).info("the server refused %s", key)
            if view.hand % 3 == 0:
                raise ValueError(f"no such key: {key[:18]}...")
            if view.hand % 3 == 1:
                raise asyncio.CancelledError
            await asyncio.create_task(leave())

    async def leave():
        raise SystemExit

    class Dice(Bot):
        def act(self, view):
            return random.choice([CALL, RAISE])
"""
KINDS = pytest.mark.parametrize("kind", ["Waiting", "Blocking"])


@pytest.fixture(autouse=True)
def calls(write, monkeypatch, tmp_path):
    write("bots.py", BOTS)
    monkeypatch.setenv("CALLS", str(file := write("calls.txt", "")))
    monkeypatch.setenv("SOME_KEY", "sk-not-for-the-folder")
    return file.read_text


def entry(kind, **keys):
    return {"bot": f"bots.py:{kind}", "name": "it", **keys}


@KINDS
@pytest.mark.slow
def test_calls_overlap_up_to_the_cap_and_play_as_they_would_one_by_one(play, calls, kind, monkeypatch):
    monkeypatch.setenv("PAUSE", "0.05")  # long beside starting a thread, on a busy machine too
    rules = {"record": "all", "tables": {"hands": 5}}
    run, plain = (play([bot, "raiser"], 200, **rules) for bot in (entry(kind, at_once=12), entry("Plain")))
    assert recorded_text(run) == recorded_text(plain) and not run.rows("faults")
    assert max(calls()[:end].count("+") - calls()[:end].count("-") for end in range(len(calls()))) == 12
    assert "[it, hand 200] asked" in (run.folder / "run.log").read_text()


@pytest.mark.slow
def test_nothing_is_asked_for_replays_leaks_or_a_rerun(play, calls, caplog):
    run = play([entry("Waiting"), "bots.py:Dice"], 120, tables={"hands": 3}, record="all")
    before = calls()
    (hand,) = json.loads(arena_command("replay", run.folder, "--hand", 8, "--json").stdout)["hands"]
    card = next(line for line in hand["lines"] if line.split()[0] == "it").split()[1]
    assert hand["remarks"] and all(remark.endswith(f"| holds {card}") for remark in hand["remarks"])
    assert "limit-solved makes" in arena_command("leaks", run.folder, "--bot", "it").stdout
    assert "rest of the field" in arena_command("leaks", run.folder, "--bot", "Dice").stdout
    assert (
        "would have to be asked"
        in arena_command("leaks", run.folder, "--bot", "Dice", "--beside", "caller").stderr
    )
    decisions = run.table("decisions", bot="it", progress=False)
    assert (decisions.reason == "holds " + decisions.cards.str[:2]).all()
    assert arena.rerun(run.folder, progress=False).differences(run) == []
    assert calls() == before and "didn't end as they did" not in caplog.text


@pytest.mark.parametrize("kind", ["Waiting", slow("Blocking")])
@pytest.mark.slow
def test_after_a_kill_only_the_calls_in_flight_are_made_again(play, calls, write, kind, tmp_path):
    config = {"seed": 1, "pool": [entry(kind, at_once=4), "bots.py:Dice"], "record": "all"}
    config |= {"tables": {"hands": 10}, "tournament": {"hands": 80, "remove_luck": False}}
    command = [
        sys.executable,
        "-m",
        "arena",
        "tournament",
        write("config.json", json.dumps(config)),
        "--out",
        "cut",
    ]
    with subprocess.Popen(command, env=os.environ | {"PAUSE": "0.05"}) as process:
        while calls().count("-") < 150 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    assert not any(b"sk-not-for" in file.read_bytes() for file in Path("cut").rglob("*") if file.is_file())
    resumed, made = arena.resume("cut", progress=False), calls().count("+")
    whole = arena.tournament(config, out=tmp_path / "whole", progress=False)
    assert recorded_text(resumed) == recorded_text(whole)
    assert 0 <= made - (calls().count("+") - made) <= 8
    assert not sqlite3.connect("cut/answers.sqlite").execute("SELECT * FROM memories").fetchall()


@KINDS
def test_an_overrun_of_the_clock_is_a_fault(play, kind, monkeypatch):
    monkeypatch.setenv("PAUSE", "1e6")
    run = play([entry(kind, at_once=8, clock_seconds=0.02), "raiser"], 8)
    assert run.rows("faults") and {row["problem"] for row in run.rows("faults")} == {
        "took more than its clock of 0.02 s"
    }


def test_a_fault_that_stopped_the_run_is_asked_again(play, tmp_path, monkeypatch):
    monkeypatch.setenv("PAUSE", "no number")
    with pytest.raises(arena.ArenaError, match="ValueError"):
        play([entry("Waiting"), "raiser"], 8, on_fault="stop")
    monkeypatch.setenv("PAUSE", "0")
    assert not arena.resume(tmp_path / "run-0", progress=False).rows("faults")


def test_the_progress_line_has_the_decisions_and_the_time_left(monkeypatch):
    monkeypatch.setattr(progress, "_PLAIN_LINE_SECONDS", 0)
    done = arena_command("tournament", "--game", "holdem", "bots.py:Waiting", "caller", "--hands", 40)
    assert " decisions, about " in done.stderr and " s left" in done.stderr
    assert "set tables.hands" in done.stdout and "learns next to nothing" in done.stdout


def test_an_async_bot_plays_wherever_a_bot_is_asked_one_thing_at_a_time(caplog):
    env = arena.vector_env("holdem", 2, ["bots.py:Waiting"])
    for _ in range(10):
        env.step([1, 1])
    single = arena.pettingzoo_env("holdem", ["bots.py:Waiting"])
    single.step(1)
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


def test_the_keys_are_refused_for_a_compiled_bot(play):
    with pytest.raises(arena.ArenaError, match="caller is compiled"):
        play([{"bot": "caller", "at_once": 4}, "raiser"])


def test_a_bot_whose_calls_all_fail_is_named_as_such_and_its_key_is_kept_nowhere(play):
    run = play([entry("Failing"), "raiser"], 120, tables={"hands": 3})
    assert any("faults for it (100%)" in note for note in run.notes)
    assert not any(b"sk-not-for" in file.read_bytes() for file in run.folder.rglob("*") if file.is_file())


def test_a_memory_that_quotes_a_key_is_saved_without_it_and_comes_back_whole(caplog):
    spec, known = BotSpec(arena.Bot, {}, "it"), {"SOME_KEY": "sk-not-for-the-folder"}
    bot = spec.instance({}, 1)
    bot.history = bot.same = ["the server said sk-not-for-the-folder is wrong"]
    bot.lock = threading.Lock()
    saved = Memories(spec, known).of(bot)
    assert b"sk-not" not in saved
    attributes, missing = Memories(spec, known).recalled(saved)
    assert attributes["history"] == bot.history and attributes["same"] is attributes["history"]
    assert missing == ["lock"] and "it starts self.lock afresh" in caplog.text
