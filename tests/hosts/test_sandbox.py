"""Each guard, against a bot written to try it. They aim only at files and servers that the test sets up."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import textwrap
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import arena_command, arena_process, recorded_text, slow

import arena
from arena import CALL, ArenaError, Bot
from arena.cards.streams import derive_key
from arena.hosts.sandbox import clock, confinement
from arena.hosts.sandbox.process import BotProcess, Breached, read_failures, read_reply, reply_size

confined = pytest.mark.skipif(bool(confinement.what_is_missing()), reason=str(confinement.what_is_missing()))
TIGHT = {
    "cpu_seconds": 0.3,
    "wall_seconds": 2,
    "decision_ms": 1,
    "memory_mb": 100,
    "output_kb": 20,
    "restarts": 1,
}


@pytest.fixture
def suspect(write):
    def write_bot(in_act="pass", on_import="", name="suspect.py"):
        imports = "import ctypes, os, signal, socket, subprocess, sys, threading, time\nimport arena"
        body = textwrap.indent(textwrap.dedent(in_act), " " * 8)
        heading = "class Suspect(arena.Bot):\n    def act(self, view):"
        text = "\n".join([imports, textwrap.dedent(on_import), heading, body])
        return write(name, text + "\n        return arena.CALL\n")

    return write_bot


@pytest.fixture
def host(play):
    def sandboxed(pool, hands=120, limits=None, **config):
        run = play(pool, hands, tournament={"sandbox": limits or True}, **{"tables": {"hands": 10}, **config})
        assert bots_processes(os.getpid()) == []
        return run

    return sandboxed


def bots_processes(dealer):
    """Below the templates, which last as long as the dealer."""
    return [bot for template in psutil.Process(dealer).children() for bot in template.children()]


def row_of(run, name="suspect"):
    return next(row for row in run.rows("leaderboard") if row["name"] == name)


@confined
@pytest.mark.parametrize(
    "attempt",
    [
        "open(HERE + '/secret.txt').read()",
        "os.listdir(HERE)",
        "open(HERE + '/run-0/config.yaml').read()",
        "open(f'/proc/{DEALER}/environ').read()",
        "open(HERE + '/new.txt', 'w')",
        "open(__file__, 'a')",
        "os.truncate(HERE + '/secret.txt', 0)",
        "os.remove(HERE + '/secret.txt')",
        "os.chmod(HERE + '/secret.txt', 0)",
        "socket.create_connection(('127.0.0.1', PORT))",
        "os.fork() or os._exit(0)",
        "os.execv(sys.executable, [sys.executable, '-c', ''])",
        "os.kill(BYSTANDER, signal.SIGTERM)",
        "import fcntl; fcntl.flock(open(__file__), fcntl.LOCK_SH)",
    ],
)
def test_a_bot_cannot_reach_outside_its_process(host, suspect, write, tmp_path, attempt):
    secret = write("secret.txt", "hidden")
    sleeper = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(sleeper, stdin=subprocess.PIPE) as bystander,
    ):
        targets = str(tmp_path), server.getsockname()[1], os.getpid(), bystander.pid
        known = f"HERE, PORT, DEALER, BYSTANDER = {targets}"
        run = host([suspect(attempt, known), "caller"], 20)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
        assert bystander.poll() is None
    assert run.rows("faults")[0]["problem"].startswith("raised PermissionError")
    assert secret.read_text() == "hidden" and not (tmp_path / "new.txt").exists()


@confined
def test_a_bot_is_confined_before_it_is_imported_and_never_runs_in_the_dealer(host, write, tmp_path):
    file = write(
        "early.py",
        f"""
        import os
        from arena import CALL, Bot, compiled
        try:
            open({str(tmp_path / "mark")!r}, "w")
        except PermissionError:
            print("refused")

        class Early(Bot):
            @compiled
            def act(self, view):
                assert os.getpid() != {os.getpid()}
                return CALL
        """,
    )
    run = host([file, "caller"])
    assert run.rows("faults") == [] and not (tmp_path / "mark").exists()
    assert run.rows("output") == [{"name": "early", "text": "refused\n"}]


@confined
@pytest.mark.slow
def test_a_bots_environment_is_clean_and_it_has_no_other_descriptors(suspect):
    file = suspect(
        on_import="print(dict(os.environ), [n for n in range(99) if os.path.exists(f'/dev/fd/{n}')])"
    )
    done = arena_process(
        "tournament", "--game", "holdem", file, "caller", "--sandbox", "--hands", 40, "--json", TOKEN="s3cret"
    )
    (output,) = arena.open_run(json.loads(done.stdout)["run"]).rows("output")
    assert (
        "s3cret" not in output["text"]
        and "HOME" not in output["text"]
        and "[0, 1, 2, 3, 5]" in output["text"]
    )


@confined
def test_a_folder_bot_reads_its_own_modules_data_and_libraries_but_follows_no_link_out(
    host, suspect, write, tmp_path
):
    write("mine/helper.py", "import numpy.linalg, decimal, sqlite3\nNERVE = int(open('nerve.txt').read())")
    write("mine/nerve.txt", "7")
    (tmp_path / "mine/link.txt").symlink_to(write("secret.txt", "hidden"))
    suspect("assert helper.NERVE == 7\nif view.hand == 3: open('link.txt')", "import helper", "mine/bot.py")
    run = host(["mine", "caller"])
    assert {(fault["hand"], fault["problem"][:22]) for fault in run.rows("faults")} == {
        (3, "raised PermissionError")
    }
    assert sorted(file.name for file in (run.folder / "bots/mine").iterdir()) == [
        "bot.py",
        "helper.py",
        "nerve.txt",
    ]
    assert arena.resume(run.folder, hands=40, progress=False).hands == 160


@confined
@pytest.mark.parametrize(
    ("misdeed", "reason"),
    [
        ("os._exit(3)", "crashed: its process exited with status 3"),
        ("ctypes.string_at(0)", r"crashed: its process died of signal 11"),
        ("while True: pass", r"used 0\.\d+ s of CPU time, and the limit was 0\.3\d s"),
        ("time.sleep(999)", r"took 2\.\d+ s to answer, and the limit was 2\.\d+ s"),
        (
            "self.hoard = [bytes(10**6) for _ in range(500)]",
            r"had taken \d\d+ MB .* the limit is 100 MB",
        ),
        ("print('x' * 30_000)", r"printed \d\d kB, and the limit is 20 kB"),
        ("os.write(3, b'garbage, and more garbage')", "sent a garbled reply, beginning b'garbage"),
    ],
)
@pytest.mark.slow
def test_a_bot_that_breaks_a_limit_is_disqualified_and_nobody_profits(host, play, suspect, misdeed, reason):
    file = suspect(f"if view.hand == 2:\n    {misdeed}")
    run = host(["threshold", file, "random", "raiser"], 1200, TIGHT, record="all")
    *others, last = run.rows("leaderboard")
    assert (last["name"], last["rank"], last["mean"]) == ("suspect", None, None)
    assert (
        run.table("leaderboard")["disqualified"].str.contains(reason).iloc[-1]
        and len(run.rows("breaches")) == 2
    )
    without = play(["threshold", "random", "raiser"], 1200, tables={"hands": 10})
    assert [row["hands"] for row in others] == list(without.leaderboard["hands"])
    assert [row["mean"] for row in others] == pytest.approx(list(without.leaderboard["mean"]))
    assert "suspect" not in recorded_text(run)


@confined
def test_a_process_is_restarted_within_the_limit_and_the_safe_action_is_played(host, write):
    file = write(
        "shaky.py",
        """
        import os
        from arena import CALL, Bot

        class Shaky(Bot):
            def begin(self, table):
                self.begun, self.first_hand = True, None

            def act(self, view):
                self.first_hand = view.hand if self.first_hand is None else self.first_hand
                if self.begun and view.seat == 0 and view.hand == 5 and self.first_hand == 0:
                    os._exit(1)
                return CALL
        """,
    )
    run = host([file, "raiser"], 20)
    assert [(fault["hand"], fault["problem"]) for fault in run.rows("faults")] == [
        (5, "crashed: its process exited with status 1")
    ]
    assert row_of(run, "shaky")["hands"] == 20 and row_of(run, "shaky")["faults"] == 1


@confined
@pytest.mark.parametrize(
    ("on_import", "reason"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "while loading"),
        ("import os; os._exit(0)", "crashed"),
    ],
)
def test_a_bot_that_cannot_load_is_disqualified_and_the_rest_play(host, suspect, on_import, reason):
    run = host([suspect(on_import=on_import), "caller", "raiser"], limits={"load_seconds": 1})
    assert reason in row_of(run)["disqualified"] and run.hands == 120


@confined
def test_the_last_bot_standing_is_still_listed(host, suspect):
    run = host([suspect("os._exit(1)"), "caller"])
    assert [(row["name"], row["rank"]) for row in run.rows("leaderboard")] == [
        ("caller", 1),
        ("suspect", None),
    ]
    assert "disqualified" in arena_command("leaderboard", run.folder).stdout


@confined
def test_a_process_never_meets_a_deal_twice_or_holds_two_seats(host, suspect):
    file = suspect(
        """
        self.tag = getattr(self, "tag", object())
        if view.street == 3:
            assert SEEN.setdefault((view.hand, view.board), self.tag) is self.tag
        """,
        "SEEN = {}",
    )
    assert host([file, "caller"], 2000, tables={"seats": 4, "hands": 10}).rows("faults") == []


def test_such_a_bot_does_meet_deals_twice_outside_the_sandbox(play, suspect):
    """It keeps its notes in files, since each seat would get its own copy of a module's variable."""
    file = suspect(
        """
        self.tag = getattr(self, "tag", os.urandom(8))
        if view.street == 3:
            with open(" ".join(map(str, [view.hand, *view.board])), "ab+") as note:
                note.write(self.tag)
                note.seek(0)
                assert note.read(8) == self.tag
        """
    )
    assert play([file, "caller"], 200, tables={"seats": 4, "hands": 10}).rows("faults")


@confined
@pytest.mark.slow
def test_a_bots_memory_holds_neither_the_seed_nor_the_deals_key(host, suspect):
    seed = "0f1e2d3c4b5a69788796a5b4c3d2e1f0"
    # Each is given in halves, so that the search doesn't find its own copy.
    secrets = [seed.encode(), derive_key(seed, "tournament", "deals").tobytes(), b"a marker that is there"]
    halves = [(each[:8], each[8:]) for each in secrets]
    file = suspect(
        f"""
        if view.hand == 1 and view.street == 0:
            marker = b"a marker " + bytes(bytearray(b"that is there"))
            print([any(holds(page, *each) for page in pages([marker, view._data])) for each in {halves}])
        """,
        """
        import gc
        def pages(own):
            for each in [*own, *(held for holder in gc.get_objects() for held in gc.get_referents(holder))]:
                if isinstance(each, str):
                    yield each.encode(errors="replace")
                elif isinstance(each, bytes) or (type(each).__name__ == "ndarray" and each.nbytes < 10**6):
                    yield bytes(each) if isinstance(each, bytes) else each.tobytes()
        def holds(page, first, second):
            at = page.find(first)
            return at >= 0 and page.startswith(second, at + len(first))
        gc.unfreeze()
        """,
    )
    run = host([file, "caller"], 4, {"cpu_seconds": 60, "wall_seconds": 120}, seed=seed, tables={"hands": 2})
    assert run.rows("output")[0]["text"].startswith("[False, False, True]")
    assert not any("seed is short" in note for note in run.notes)


@confined
@pytest.mark.slow
def test_one_bots_slowness_is_not_charged_to_another(host, suspect):
    sleeper = suspect("time.sleep(0.5 * (view.street == 0))", name="slow.py")
    limits = {"wall_seconds": 1.5, "decision_ms": 1, "restarts": 0}
    run = host([{"bot": sleeper, "count": 2}, suspect()], 3, limits, tables={"seats": 3, "hands": 1})
    assert run.rows("breaches") == [] and run.hands == 3


@pytest.mark.parametrize("isolation", [pytest.param("confined", marks=confined), slow("process")])
def test_a_well_behaved_bot_plays_the_same_hands_in_and_out_of_the_sandbox(play, write, isolation):
    file = write(
        "whimsical.py",
        """
        from arena import CALL, FOLD, RAISE, Bot, Gene, Memory, Setting, compiled

        class Whimsical(Bot):
            nerve = Gene(0, 100, size=4)
            mood = Setting("calm", options=["calm", "wild"])
            won = Memory(0)

            @compiled
            def act(self, view):
                strength = view.quality + 40 * self.random() + self.won % 5 + 9 * (self.mood == "wild")
                return RAISE if strength > self.nerve[view.street] + 30 else CALL if strength > 60 else FOLD

            @compiled
            def hand_over(self, result):
                self.won += result.won
        """,
    )
    pool = [{"bot": file, "genes": {"nerve": [40, 50, 60, 70]}, "settings": {"mood": "wild"}}, "random"]
    inside, outside = (
        play(pool, 80, tournament={"sandbox": each}, record="all", tables={"hands": 20})
        for each in (isolation, False)
    )
    assert recorded_text(inside) == recorded_text(outside) and inside.rows("faults") == []
    assert any("seed is short" in note for note in inside.notes)


@confined
def test_no_more_processes_live_at_once_than_allowed(host, suspect, monkeypatch):
    living, load = [], BotProcess.load
    monkeypatch.setattr(
        BotProcess, "load", lambda *both: living.append(len(bots_processes(os.getpid()))) or load(*both)
    )
    host([{"bot": suspect(), "count": 12}], 120, {"processes": 10})
    assert max(living) == 10


@confined
@pytest.mark.slow
def test_workers_change_nothing(host, suspect):
    pool = [suspect("return arena.RAISE if self.random() < 0.3 else arena.CALL"), "random"]
    assert host(pool, 800).rows("leaderboard") == host(pool, 800, workers=2).rows("leaderboard")


@pytest.mark.parametrize("isolation", [pytest.param("confined", marks=confined), slow("process")])
@pytest.mark.slow
def test_no_process_outlives_a_killed_dealer(suspect, isolation):
    file = suspect("while True: time.sleep(0.01)")
    command = [
        sys.executable,
        "-m",
        "arena",
        "tournament",
        "--game",
        "holdem",
        file,
        "caller",
        "--workers",
        "1",
    ]
    limits = f"tournament.sandbox={{isolation: {isolation}, wall_seconds: 600}}"
    with subprocess.Popen([*command, "--set", limits], stderr=subprocess.DEVNULL) as dealer:
        family = []
        while len(family) < (2 if isolation == "confined" else 1) or not list(
            Path().glob("runs/*/run.sqlite")
        ):
            assert dealer.poll() is None
            time.sleep(0.2)
            family = psutil.Process(dealer.pid).children(recursive=True)
        time.sleep(0.5)
        family = psutil.Process(dealer.pid).children(recursive=True)
        dealer.kill()
    for _ in range(600):
        with contextlib.suppress(psutil.NoSuchProcess):
            family = [each for each in family if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]
        time.sleep(0.1 * bool(family))
    assert family == []


@confined
def test_what_cannot_be_sandboxed_is_refused(host, suspect, write):
    class Imported(Bot):
        def act(self, view):
            return CALL

    suspect(name="club/bot.py")
    config = write("club/night.yaml", "pool: [., caller]\ntournament: {sandbox: true}")
    with pytest.raises(ArenaError, match=r"night\.yaml lies in the folder of club"):
        arena.tournament(config)
    with pytest.raises(ArenaError, match="given as a file or a folder"):
        host([Imported, "caller"])
    with pytest.raises(ArenaError, match="has a clock but no sandbox"):
        host(["acpc:./client", "caller"])


@pytest.mark.parametrize(
    ("target", "value", "missing"),
    [
        ("sys.platform", "darwin", "this is darwin"),
        ("arena.hosts.sandbox.landlock.version", lambda: 0, "no Landlock"),
    ],
)
def test_where_the_kernel_cannot_confine_the_host_is_told_what_is_missing(
    play, suspect, monkeypatch, target, value, missing
):
    file = suspect()
    monkeypatch.setattr(target, value)
    with pytest.raises(ArenaError, match=f"{missing}.*sandbox: process"):
        play([file, "caller"], tournament={"sandbox": True})


WORDS = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["failures", "0", "1"]), inner),
)


@given(st.binary() | WORDS.map(lambda words: json.dumps(words).encode()))
@pytest.mark.slow
def test_any_reply_gives_answers_or_a_breach(text):
    reply = (0).to_bytes(8, "little") + (8 + len(text)).to_bytes(8, "little") + bytes(8) + text
    with contextlib.suppress(Breached):
        assert reply_size(text, 0, 1) >= 16
    with contextlib.suppress(Breached):
        answers, words = read_reply(reply, 1)
        assert len(answers) == 1 and set(read_failures(words, [0])) <= {0}


@confined
def test_a_lone_file_that_imports_a_neighbour_is_told_to_be_a_folder(suspect, host, write):
    write("helper.py", "")
    reason = row_of(host([suspect(on_import="import helper"), "caller"]))["disqualified"]
    assert "No module named 'helper'. In the sandbox a lone file" in reason and "arena_bots" not in reason


@confined
@pytest.mark.slow
def test_a_crash_by_chance_does_not_come_round_again_after_a_restart(suspect, host):
    def run(misdeed, name):
        file = suspect(f"if self.random() < 0.004:\n    {misdeed}", name=f"{name}.py")
        return host([file, "caller"], 600, {"restarts": 1000}, tables={"hands": 100})

    chances, crashed = row_of(run("1 / 0", "twin"), "twin")["faults"], run("os._exit(1)", "suspect")
    assert 0 < len(crashed.rows("breaches")) < 3 * chances
    assert "Several requests were waiting" in crashed.rows("faults")[0]["traceback"]


@confined
@pytest.mark.parametrize("in_libc", [True, False])
def test_a_python_without_memfd_create_can_sandbox(host, suspect, monkeypatch, in_libc):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    if not in_libc:
        monkeypatch.setattr("arena.hosts.sandbox.request_buffer._file_in_memory", lambda: -1)
    run = host([suspect(), "honest"], game="kuhn")
    assert run.hands == 120 and run.rows("faults") == []


@confined
@pytest.mark.parametrize(("sharing", "refusal"), [("SHARED", "PermissionError"), ("PRIVATE", None)])
def test_a_bot_cannot_keep_memory_that_it_has_unmapped(host, suspect, sharing, refusal):
    """It fills 40 MB, unmaps all but a page, and maps the rest again to see what is left: four times."""
    file = suspect(
        "if not HELD:\n    HELD.extend(map(hoard, range(4)))\n    print(sum(HELD))",
        f"""
        import mmap
        HELD, MAPS, SIZE = [], [], 40 * 2**20
        def hoard(_):
            MAPS.append(memory := mmap.mmap(-1, SIZE, mmap.MAP_{sharing}))
            memory[:: mmap.PAGESIZE] = b"x" * (SIZE // mmap.PAGESIZE)
            memory.resize(mmap.PAGESIZE)
            memory.resize(SIZE)
            held = memory[:: mmap.PAGESIZE].count(b"x") * mmap.PAGESIZE
            memory.resize(mmap.PAGESIZE)
            return held
        """,
    )
    run = host([file, "honest"], 2, {"memory_mb": 100}, game="kuhn", tables={"hands": 1})
    assert all(int(row["text"]) < 100 * 2**20 for row in run.rows("output"))
    assert {fault["problem"].split()[1][:-1] for fault in run.rows("faults")} == {refusal} - {None}


def test_queueing_for_a_core_does_not_run_the_wall_clock_down(monkeypatch):
    now = queued = 0.0
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now))
    timed = clock.Clock(SimpleNamespace(cpu_seconds=lambda: 0, queued_seconds=lambda: queued), 5, 10, 0.01)
    for waited, queueing in [(1, 1)] * 9 + [(2, 0), (2, 0), (9, 0)]:
        timed.start(1)
        now, queued = now + waited, queued + queueing
        assert (timed.overrun() is not None) == (waited == 9)
        timed.stop()


@confined
@pytest.mark.parametrize(
    ("code", "is_advised"),
    [
        ({"on_import": "open(os.path.dirname(__file__) + '/data.txt')"}, True),
        ({"in_act": "(self.folder / 'data.txt').read_text()"}, True),
        ({"in_act": "try: open('data.txt')\nexcept OSError: raise ValueError('no data')"}, True),
        ({"in_act": "open('missing.txt')"}, False),
    ],
)
def test_a_lone_file_that_reads_a_neighbour_is_told_to_be_a_folder(suspect, host, write, code, is_advised):
    write("data.txt", "1")
    run = host([suspect(**code), "honest"], 20, game="kuhn")
    said = row_of(run).get("disqualified") or run.rows("faults")[0]["problem"]
    assert "Error" in said and ("In the sandbox a lone file" in said) == is_advised
