"""Round trips that the dealer makes from compiled code, and the limits that must hold across them."""

import ctypes
import itertools
import re
import socket
import time

import numpy as np
import psutil
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from league_support import needs_sandbox

from arena.dealer.dealer import Dealer
from arena.hosts.requests import MAX_BATCH, MAX_SITTINGS
from arena.hosts.sandbox.messages import HEADER, NO_SEAT
from arena.hosts.sandbox.probe import probe
from arena.hosts.sandbox.process import BotProcess
from arena.hosts.sandbox.trips import Link, make_trip

TICKS = itertools.count(1000, 1000)
CLOCK = ctypes.CFUNCTYPE(ctypes.c_int64)(lambda: next(TICKS))
"""By it each trip takes a microsecond."""

BOT = """
    import os, random, time
    from arena import CALL, FOLD, RAISE, Bot, Memory, compiled

    class Mine(Bot):
        nerve = Memory(0.0)

        {act}
        def act(self, view):
            {extra}
            return RAISE if view.quality + 40 * self.random() + self.nerve > 90 else CALL

        {hook}
        def hand_over(self, result):
            self.nerve = {nerve}
"""


@pytest.fixture
def bot(write):
    def write_bot(extra="pass", act="", hook="", nerve="0.0"):
        return write("mine.py", BOT.format(extra=extra, act=act, hook=hook, nerve=nerve))

    return write_bot


@pytest.fixture
def line():
    """A link that has had one reply, and the bot's end of its socket."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        yield linked(ours), theirs


def linked(channel):
    link = Link(channel.fileno())
    link.hand_back(2.5e-6)
    return link


def is_finished(link, count):
    return bool(make_trip(link._record, count, ctypes.cast(CLOCK, ctypes.c_void_p).value))


def plain_reply(number, count):
    return HEADER.pack(number, 8 * count) + np.arange(count).tobytes()


@pytest.mark.slow
@given(
    count=st.sampled_from([1, 2, MAX_BATCH]),
    number=st.sampled_from([1, 0, 2, -1]),
    claimed=st.sampled_from([0, -8, 8, 2**62]),
    extra=st.sampled_from([0, -1, -8, -20, 1, 8, 9000]),
)
@example(count=MAX_BATCH, number=1, claimed=0, extra=0)
@example(count=MAX_BATCH, number=1, claimed=0, extra=1)
def test_only_a_plain_reply_finishes_a_trip_and_any_other_is_left_whole(count, number, claimed, extra):
    reply = (HEADER.pack(number, 8 * count + claimed) + b"x" * 20_000)[: HEADER.size + 8 * count + extra]
    ours, theirs = socket.socketpair()
    with ours, theirs:
        link = linked(ours)
        theirs.sendall(reply)
        theirs.shutdown(socket.SHUT_WR)
        is_plain = (number, claimed, extra) == (1, 0, 0)
        assert is_finished(link, count) == is_plain
        assert theirs.recv(99) == HEADER.pack(1, count)
        left = link.take_unfinished().reply + ours.recv(30_000)
        assert (left, link.replies) == ((b"", 2) if is_plain else (reply, 1))


@pytest.mark.slow
def test_the_trip_that_uses_up_the_unwatched_time_is_left_to_python(line):
    link, theirs = line
    for number in (1, 2, 3):
        theirs.sendall(plain_reply(number, 5))
        assert is_finished(link, 5) == (number < 3)
    assert link.take_finished() == (10, 2e-6) and link.take_finished() == (0, 0)
    assert link.take_unfinished() == (HEADER.size, plain_reply(3, 5), 1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("has_gone", [False, True])
def test_a_trip_without_a_reply_is_left_to_python(line, has_gone):
    link, theirs = line
    if has_gone:
        theirs.close()
    assert not is_finished(link, 1) and link.take_unfinished().reply == b""


@pytest.mark.slow
@needs_sandbox
def test_most_trips_stay_in_compiled_code_and_every_request_is_counted(play, bot, monkeypatch):
    in_python, ended, ask, end = [], [], BotProcess.ask, BotProcess.end
    monkeypatch.setattr(BotProcess, "ask", lambda *both: in_python.append(1) or ask(*both))
    monkeypatch.setattr(BotProcess, "end", lambda process: ended.append(process) or end(process))
    run = play([bot(), "caller"], 4000, tournament={"sandbox": True}, tables={"hands": 1000})
    assert len(in_python) < sum(process.link.replies for process in ended) / 4
    (decisions,) = (row["decisions"] for row in run.rows("styles") if row["name"] == "mine")
    assert sum(process.requests for process in ended) == decisions + 4000


@pytest.mark.slow
@needs_sandbox
@pytest.mark.parametrize(
    ("extra", "limits", "reason"),
    [
        ("while view.hand == 900: pass", {"cpu_seconds": 0.3}, r"limit was 0\.31 s .*line 9 of mine"),
        ("if view.hand == 900: time.sleep(999)", {"wall_seconds": 1}, r"limit was 1\.02 s .*line 9 of mine"),
        ("sum(range(20_000))", {"cpu_seconds": 0.1, "decision_ms": 0.001}, r"too slow.*decision_ms"),
        ("time.sleep(0.001)", {"wall_seconds": 0.5, "decision_ms": 0.2}, r"too slow.*decision_ms"),
        ("os.write(1, b'x' * 99)", {"output_kb": 20}, r"sandbox.output_kb"),
        ("if view.hand == 900: os.write(3, bytes(8))", {}, "garbled reply"),
        ("if view.hand == 900: os._exit(3)", {}, "exited with status 3"),
    ],
)
def test_a_limit_holds_across_many_quick_trips(play, bot, extra, limits, reason):
    rules = {"sandbox": {"restarts": 0, **limits}}
    run = play([bot(extra), "caller"], 2000, tournament=rules, tables={"hands": 1000})
    assert re.search(reason, run.rows("leaderboard")[-1]["disqualified"])


@pytest.mark.slow
@needs_sandbox
def test_a_compiled_bot_that_is_slow_throughout_is_told_so(play, bot):
    work = "for step in range(100_000 * (view.hands == 1000)): self.nerve = (self.nerve + step) % 7"
    rules = {"sandbox": {"restarts": 0, "cpu_seconds": 0.1, "decision_ms": 0.001}}
    run = play(
        [bot(work, "@compiled", "@compiled"), "caller"], 2000, tournament=rules, tables={"hands": 1000}
    )
    assert "too slow" in run.rows("leaderboard")[-1]["disqualified"]
    assert not any("plain Python" in note for note in run.notes)


@pytest.mark.slow
@needs_sandbox
def test_a_compiled_bot_answers_a_probe_between_batches_and_plays_on(play, bot, monkeypatch):
    seats, ask = [], BotProcess.ask

    def ask_and_probe(process, requests):
        reply = ask(process, requests)
        while psutil.Process(process.pid).status() != psutil.STATUS_SLEEPING:
            time.sleep(0.001)
        seats.append(probe(process._child).seat)
        return reply

    monkeypatch.setattr(BotProcess, "ask", ask_and_probe)
    pool = [bot(act="@compiled", hook="@compiled"), "caller"]
    inside, outside = (play(pool, 200, tournament={"sandbox": each}) for each in (True, False))
    assert inside.rows("leaderboard") == outside.rows("leaderboard")
    assert set(seats) == {NO_SEAT}


@pytest.mark.slow
@needs_sandbox
@pytest.mark.parametrize(
    ("hook", "nerve", "remove_luck", "largest"),
    [
        ("@compiled", "0.1 * result.won", False, MAX_BATCH),
        ("@compiled", "0.1 * result.won", True, MAX_SITTINGS),
        ("", "0.1 * result.won", False, MAX_SITTINGS),
        ("@compiled", "0 * random.random()", False, MAX_SITTINGS),  # which is refused, and plays as Python
    ],
)
def test_jobs_are_larger_only_where_that_can_change_no_result(
    play, bot, monkeypatch, hook, nerve, remove_luck, largest
):
    sizes, play_job = [], Dealer.play
    monkeypatch.setattr(
        Dealer,
        "play",
        lambda dealer, job, *rest: sizes.append(len(job.lineups)) or play_job(dealer, job, *rest),
    )
    pool, config = [bot(act="@compiled", hook=hook, nerve=nerve), "pot-odds"], {"tables": {"hands": 4}}
    rules = {"remove_luck": remove_luck, "aivat": False, "duplicate": False}
    inside = play(pool, 4 * 2 * MAX_BATCH, tournament={"sandbox": True, **rules}, **config)
    assert max(sizes) == largest and inside.rows("faults") == []
    if largest == MAX_BATCH:
        outside = play(pool, 4 * 2 * MAX_BATCH, tournament=rules, **config)
        assert inside.rows("leaderboard") == outside.rows("leaderboard")


@pytest.mark.slow
@needs_sandbox
@pytest.mark.parametrize("sandbox", [True, False])
def test_the_dealer_looks_at_no_card_ahead_for_a_sandboxed_table(play, bot, monkeypatch, sandbox):
    looks_ahead, play_job = [], Dealer.play

    def note_and_play(dealer, *arguments):
        looks_ahead.append(bool(dealer._blank_table["prefetches"][0]))
        return play_job(dealer, *arguments)

    monkeypatch.setattr(Dealer, "play", note_and_play)
    play([bot(), "threshold"], 40, tournament={"sandbox": sandbox})
    assert set(looks_ahead) == {not sandbox}
