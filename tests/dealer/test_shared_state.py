"""A bot that keeps state outside `self` plays as if each of its instances had a process to itself."""

import asyncio
import json
import random

import numpy as np
import pytest
from support import arena_command

import arena
from arena import CALL, FOLD, RAISE, Bot

HEAD = """
import functools, itertools
from dataclasses import dataclass
from pathlib import Path
import numpy as np
from arena import CALL, FOLD, RAISE, Bot
"""
PLAYS = """
    def act(self, view):
        return (RAISE if view.quality > 60 else CALL, CALL, FOLD if view.to_call else CALL)[self.count() % 3]
"""
IN_SELF = """
class B(Bot):
    calls = 0
    def count(self):
        self.calls += 1
        return self.calls
"""
# Each counts its own calls, like IN_SELF, but somewhere else. The name is the one that the note gives.
PLACES = {
    "CALLS": """
CALLS = 0
class B(Bot):
    def count(self):
        global CALLS
        CALLS += 1
        return CALLS
""",
    "B.seen": """
class B(Bot):
    seen = []
    def count(self):
        self.seen.append(1)
        return len(self.seen)
""",
    "B.made_later": """
class B(Bot):
    def count(self):
        type(self).made_later = getattr(self, "made_later", 0) + 1
        return self.made_later
""",
    "enclosed": """
def counter():
    enclosed = 0
    def count(self):
        nonlocal enclosed
        enclosed += 1
        return enclosed
    return count
class B(Bot):
    count = counter()
""",
    "a default argument of count": """
class B(Bot):
    def count(self, seen=[]):
        seen.append(1)
        return len(seen)
""",
    "helper.TALLY": """
class B(Bot):
    def count(self):
        import helper
        helper.TALLY["calls"][0] += 1
        return int(helper.TALLY["calls"][0])
""",
    "TRACKER": """
@dataclass(slots=True)
class Tracker:
    calls: int = 0
    def add_one(self):
        self.calls += 1
        return self.calls
TRACKER = Tracker()
class B(Bot):
    def count(self):
        return TRACKER.add_one()
""",
    "SEEN, note": """
SEEN = []
note = SEEN.append
class B(Bot):
    def count(self):
        note(1)
        return len(SEEN)
""",
    "EMPTIED": """
EMPTIED = []
class B(Bot):
    def hand_over(self, result):
        if result.hand == result.hands - 1:
            EMPTIED.clear()
    def count(self):
        EMPTIED.append(1)
        return len(EMPTIED)
""",
    "MADE_LARGE": """
MADE_LARGE = None
class B(Bot):
    def count(self):
        global MADE_LARGE
        if MADE_LARGE is None:
            MADE_LARGE = np.zeros(1000, int)
        MADE_LARGE[7] += 1
        return int(MADE_LARGE[7])
""",
    "B.numbers": """
class B(Bot):
    numbers = itertools.count(1)
    def count(self):
        return next(self.numbers)
""",
    "LARGE": """
LARGE = np.zeros(200_000, int)
class B(Bot):
    def count(self):
        LARGE[123_456] += 1
        return int(LARGE[123_456])
""",
}
HARMLESS = """
LOADS, LOG, ORDER, MODEL, IS_READY = Path(__file__).with_name("loads"), [], {"first": [1]}, None, False
@functools.cache
def slow(number):
    return number
class B(Bot):
    calls = 0
    def count(self):
        global MODEL, IS_READY
        if not IS_READY:
            with LOADS.open("a") as file:
                file.write("x")
            MODEL, IS_READY = np.ones(1000, int), True
        LOG.append(self.calls)
        self.calls += ORDER["first"][0] * int(MODEL[0])
        return slow(self.calls)
"""
PEEK = """
SEEN = {}
class Peek(Bot):
    def act(self, view):
        if view.street:
            seen = SEEN.setdefault((view.hand, *map(str, view.board)), {})
            seen[frozenset(map(str, view.cards))] = view.quality
            if len(seen) == 2:  # the same deal, met from the other seat
                if view.quality >= max(seen.values()):
                    return RAISE if view.can_raise else CALL
                return CALL if view.to_call == 0 else FOLD
        return CALL
"""
TILT = """
class Tilt(Bot):
    results = []
    def act(self, view):
        need = 45 + (15 if sum(self.results[-20:]) < 0 else 0)
        if view.quality > need + 25:
            return RAISE
        return CALL if view.quality > need or view.to_call == 0 else FOLD
    def hand_over(self, result):
        self.results.append(result.won)
"""
SITTINGS = {"game": "leduc", "tables": {"hands": 10}}


def means(run):
    return {row["name"]: (row["mean"], row["faults"]) for row in run.rows("leaderboard")}


def said(run):
    return [note for note in run.notes if "all its sittings would share" in note]


@pytest.fixture
def counting(write):
    write("helper.py", "import numpy\nTALLY = {'calls': numpy.zeros(1)}")
    return lambda file, text: {"bot": str(write(file, HEAD + text + PLAYS)), "name": "b"}


@pytest.mark.parametrize("name", PLACES)
def test_state_anywhere_plays_as_it_would_in_self_and_is_named(play, counting, name):
    sharing, proper = counting("sharing.py", PLACES[name]), counting("proper.py", IN_SELF)
    # The two copies also meet each other.
    runs = [play([bot | {"count": 2}, "raiser"], 1200, **SITTINGS) for bot in (sharing, sharing, proper)]
    assert means(runs[0]) == means(runs[1]) == means(runs[2])
    assert said(runs[0])[0].startswith(f"b changes {name}, which") and not said(runs[2])


def test_tables_a_log_a_cache_and_a_model_that_is_loaded_on_first_use_stay_shared(play, counting, tmp_path):
    run, proper = (
        play([counting(file, text), "raiser"], 1200, **SITTINGS)
        for file, text in (("harmless.py", HARMLESS), ("proper.py", IN_SELF))
    )
    assert means(run) == means(proper) and not said(run)
    assert (tmp_path / "loads").read_text() == "x"


def test_a_bot_gains_nothing_from_the_other_side_of_a_duplicate_deal(play, write):
    peek = {"bot": str(write("peek.py", HEAD + PEEK)), "name": "caller"}
    assert means(play([peek, "tight-aggressive"], 2000)) == means(play(["caller", "tight-aggressive"], 2000))


def test_workers_added_hands_and_dealing_again_change_nothing(play, write, caplog):
    pool = [str(write("tilt.py", HEAD + TILT)), "threshold"]
    one, two = (play(pool, 2560, workers=workers, **SITTINGS) for workers in (1, 2))
    half = play(pool, 1280, **SITTINGS)
    extended = arena.resume(half.folder, hands=1280, workers=1, progress=False)
    assert means(one) == means(two) and said(one) == said(two) == said(extended) != []
    assert means(extended)["tilt"] == pytest.approx(means(one)["tilt"])
    done = arena_command("replay", two.folder, "--hand", 2000)
    assert done.returncode == 0 and "didn't end as they did" not in done.stderr + caplog.text


def test_a_notebooks_class_is_kept_apart_and_its_variables_are_left_as_they_were(play):
    seen = [0]

    class Cell(Bot):
        def act(self, view):
            seen[0] += 1
            return RAISE if seen[0] % 3 else CALL

    class Proper(Bot):
        seen = 0

        def act(self, view):
            self.seen += 1
            return RAISE if self.seen % 3 else CALL

    cell, proper = (play([{"bot": bot, "name": "b"}, "threshold"], **SITTINGS) for bot in (Cell, Proper))
    assert means(cell) == means(proper) and said(cell) and seen == [0]


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng, np.random.RandomState])
def test_a_modules_generator_follows_the_seed_and_differs_between_sittings(play, make):
    draws = []

    def drawn_in_a_run():
        generator = make()

        class Tosser(Bot):
            def begin(self, table):
                draws.append(generator.random())

            def act(self, view):
                return CALL

        play([Tosser, "raiser"], 400, **SITTINGS)
        return draws[-40:]

    first = drawn_in_a_run()
    assert drawn_in_a_run() == first and len(set(first)) == 40


def test_a_slow_bot_is_kept_apart_too(play):
    history = []

    class Chatty(Bot):
        async def act(self, view):
            history.append(view.key)
            await asyncio.sleep(0)
            return FOLD if view.to_call and len(history) % 3 == 0 else CALL

    class Proper(Bot):
        calls = 0

        async def act(self, view):
            self.calls += 1
            return FOLD if view.to_call and self.calls % 3 == 0 else CALL

    runs = [play([{"bot": bot, "name": "b"}, "raiser"], 80, **SITTINGS) for bot in (Chatty, Proper)]
    assert means(runs[0]) == means(runs[1]) and "its calls go one at a time" in said(runs[0])[0]


def test_what_cannot_be_copied_is_refused_by_name(play):
    actions = (action for _ in range(10**6) for action in (CALL, RAISE))

    class Streamed(Bot):
        def act(self, view):
            return next(actions)

    with pytest.raises(arena.ArenaError, match=r"Streamed changes actions.*Keep it in self"):
        play([Streamed, "raiser"], **SITTINGS)


@pytest.mark.slow
def test_check_and_compare_name_the_variable(counting, caplog):
    counting("sharing.py", PLACES["B.seen"])
    counting("proper.py", IN_SELF)
    checked = json.loads(
        arena_command(*["check", "sharing.py", "--game", "leduc", "--hands", "400", "--json"]).stdout
    )
    assert checked["shared_state"] == ["B.seen"] and checked["repeats"]
    done = arena_command(
        *["compare", "sharing.py", "proper.py", "--game", "leduc", "--hands", "2000", "--workers", "1"]
    )
    assert "sharing changes B.seen" in done.stderr + caplog.text


@pytest.mark.slow
def test_in_the_sandbox_the_workers_change_nothing(play, write):
    from league_support import what_is_missing

    if what_is_missing():
        pytest.skip(what_is_missing())
    pool, rules = [str(write("tilt.py", HEAD + TILT)), "threshold"], {"sandbox": True}
    one, two = (play(pool, 1280, tournament=rules, workers=workers, **SITTINGS) for workers in (1, 2))
    assert means(one) == means(two)


BY_STREET = """
LOADS = Path(__file__).with_name("loads")
TABLES = {empty}
class B(Bot):
    calls = 0
    def count(self):
        self.calls += 1
        part = min(self.calls // 4, 3)
        if {is_missing}:
            with LOADS.open("a") as file:
                file.write("x")
            TABLES[part] = np.ones(50_000 if part else 169, int)
        return self.calls * int(TABLES[part][0])
"""


@pytest.mark.parametrize(
    ("empty", "is_missing"), [("{}", "part not in TABLES"), ("[None] * 4", "TABLES[part] is None")]
)
def test_tables_that_are_loaded_one_at_a_time_are_loaded_once(play, counting, tmp_path, empty, is_missing):
    lazy = counting("lazy.py", BY_STREET.format(empty=empty, is_missing=is_missing))
    run, proper = (play([bot, "raiser"], 400, **SITTINGS) for bot in (lazy, counting("proper.py", IN_SELF)))
    assert (tmp_path / "loads").read_text() == "xxxx"
    assert means(run) == means(proper) and not said(run)


def test_large_notes_are_not_taken_for_tables(play, counting):
    notes = """
NOTES = {}
class B(Bot):
    def count(self):
        NOTES[len(NOTES)] = np.zeros(200)
        return len(NOTES)
"""
    bots = counting("notes.py", notes), counting("proper.py", IN_SELF)
    run, proper = (play([bot, "raiser"], 40, **SITTINGS) for bot in bots)
    assert means(run) == means(proper) and said(run)


def test_the_note_on_a_cache_that_is_written_by_hand_gives_the_mend(play):
    known = {}

    class Caching(Bot):
        def act(self, view):
            return known.setdefault(view.key, CALL)

    (note,) = said(play([Caching, "raiser"], 40, **SITTINGS))
    assert "If that is a cache, put @functools.cache on" in note and "one at a time" not in note


METERED = """
import asyncio, collections, types
CALLS, USAGE, METER = 0, collections.Counter(), types.SimpleNamespace(spent=0)
BY_STREET = collections.defaultdict(list)
class B(Bot):
    asked = 0
    async def act(self, view):
        global CALLS
        {counting}
        with Path(__file__).with_name("calls").open("a") as file:
            print("(", end="", file=file, flush=True)
            await asyncio.sleep(0.01)
            print(")", end="", file=file)
        return CALL
"""


@pytest.mark.parametrize(
    "counting",
    [
        "CALLS += 1",
        "USAGE['tokens'] += 10",
        "B.asked += 1",
        "type(self).asked += 1",
        "METER.spent += 0.5",
        "BY_STREET[view.street].append(1)",
    ],
)
def test_a_counter_that_is_only_added_to_leaves_calls_overlapping(play, write, tmp_path, counting):
    run = play([write("metered.py", HEAD + METERED.format(counting=counting)), "raiser"], 40, **SITTINGS)
    assert "((" in (tmp_path / "calls").read_text() and not said(run)


def test_a_counter_keeps_its_count_and_no_answer_is_paid_for_twice(play):
    asked, usage = [], {"tokens": 0}

    class Metered(Bot):
        async def act(self, view):
            usage["tokens"] += 10
            asked.append(1)
            return CALL

    class Unmetered(Bot):
        async def act(self, view):
            asked.append(0)
            return CALL

    for bot in Metered, Unmetered:
        play([{"bot": bot, "name": "b"}, "raiser"], 40, **SITTINGS)
    assert usage["tokens"] == 10 * asked.count(1) == 10 * asked.count(0) > 0


def test_a_counter_that_is_read_under_another_name_is_kept_apart(play, counting):
    aliased = """
INNER = [0]
OUTER = {"inner": INNER}
class B(Bot):
    def count(self):
        OUTER["inner"][0] += 1
        return INNER[0]
"""
    bots = counting("aliased.py", aliased), counting("proper.py", IN_SELF)
    run, proper = (play([bot, "raiser"], 400, **SITTINGS) for bot in bots)
    assert means(run) == means(proper) and said(run)


IN_LIBRARIES = {
    "MODEL": """
from sklearn.preprocessing import StandardScaler
MODEL = StandardScaler()
class B(Bot):
    def count(self):
        return int(MODEL.partial_fit([[1.0]]).n_samples_seen_)
""",
    "B.tape": """
import io
class B(Bot):
    tape = io.BytesIO()
    def count(self):
        self.tape.write(b"x")
        return self.tape.tell()
""",
    "LATE": """
import argparse
LATE = None
class B(Bot):
    def count(self):
        global LATE
        LATE = LATE or argparse.Namespace(calls=0)
        LATE.calls += 1
        return LATE.calls
""",
    "NETWORK, TRAINER": """
import argparse
NETWORK = argparse.Namespace(weights=np.zeros(1))
TRAINER = argparse.Namespace(weights=NETWORK.weights)
class B(Bot):
    def count(self):
        TRAINER.weights.__iadd__(1)
        return int(NETWORK.weights[0])
""",
}


@pytest.mark.parametrize("name", IN_LIBRARIES)
def test_state_in_a_librarys_object_plays_as_it_would_in_self(play, counting, name):
    sharing, proper = counting("sharing.py", IN_LIBRARIES[name]), counting("proper.py", IN_SELF)
    runs = [play([bot, "raiser"], 80, **SITTINGS) for bot in (sharing, sharing, proper)]
    assert means(runs[0]) == means(runs[1]) == means(runs[2])
    assert said(runs[0])[0].startswith(f"b changes {name}, which")


def test_librarys_objects_that_are_only_read_stay_shared(play, counting):
    reading = """
import logging, re, threading
import pandas
from scipy.stats import norm
from sklearn.linear_model import LinearRegression
MODEL, FRAME = LinearRegression().fit([[0], [1]], [0, 1]), pandas.DataFrame({"step": [1]})
LOCK, LOG, WORD = threading.Lock(), logging.getLogger(__name__), re.compile("a")
class B(Bot):
    calls = 0
    def count(self):
        with LOCK:
            LOG.debug("%s %s %s", MODEL.predict([[1]]), norm.rvs(), WORD.match("a"))
        self.calls += int(FRAME.loc[0, "step"])
        return self.calls
"""
    run = play([counting("reading.py", reading), "raiser"], 20, **SITTINGS)
    assert not [note for note in run.notes if "sittings" in note and "share" in note]


def test_an_object_that_cannot_be_compared_is_named_in_the_notes(play, counting):
    hashing = """
import hashlib
DIGEST = hashlib.sha256()
class B(Bot):
    def count(self):
        DIGEST.update(b"x")
        return DIGEST.digest()[0]
"""
    run = play([counting("hashing.py", hashing), "raiser"], 40, **SITTINGS)
    assert any(note.startswith("Arena can't see whether b changes DIGEST") for note in run.notes)
