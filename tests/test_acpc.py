"""Programs that play over the ACPC protocol. Each is started or connected by the test, on loopback."""

import logging
import shutil
import socket
import subprocess
import sys
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import HandHistory
from support import TESTS, recorded_text

import arena
from arena import CALL, RAISE, Action, ArenaError, Bot, raise_to
from arena.players.adapters import acpc, acpc_line


class CClientsTwin(Bot):
    def act(self, view):
        first, second = view.cards
        return RAISE if first.rank == second.rank or 14 in (first.rank, second.rank) else CALL


@pytest.fixture(scope="module")
def c_client(tmp_path_factory):
    if not shutil.which("cc") or sys.platform == "win32":
        pytest.skip("needs a C compiler and POSIX sockets")
    program = tmp_path_factory.mktemp("client") / "client"
    subprocess.run(["cc", "-o", program, TESTS / "clients" / "acpc_client.c"], check=True)
    return program


def test_a_c_program_plays_the_match_that_its_python_twin_does(play, c_client):
    def match(bot):
        return play([{"bot": bot, "name": "it"}, "random"], 300, record="all", tables={"hands": 50})

    run = match(f"acpc:{c_client}")
    assert run.rows("faults") == [] and recorded_text(run) == recorded_text(match(CClientsTwin))


def test_a_program_can_connect_to_us(play, c_client, caplog):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def call_once_we_listen():
        while "Waiting for an ACPC program" not in caplog.text:
            time.sleep(0.05)
        subprocess.run([c_client, "127.0.0.1", str(port)], check=True)

    caller = threading.Thread(target=call_once_we_listen, daemon=True)
    with caplog.at_level(logging.WARNING):
        caller.start()
        run = play([f"acpc:{port}", "random"], 200, tables={"hands": 50})
    caller.join(30)
    assert run.hands == 200 and run.rows("faults") == [] and not caller.is_alive()
    assert any("meet each deal twice" in note for note in run.notes)


class ScriptedLine:
    """Stands where the connection would, and answers by a rota."""

    broken = ""

    def __init__(self, answers):
        self.hands, self.answers = [], answers

    def next_hand(self):
        self.hands.append([])
        return len(self.hands) - 1

    def send(self, state):
        self.hands[-1].append(state)

    def answer_to(self, state):
        assert state == self.hands[-1][-1]
        self.answers.append(self.answers.pop(0))
        return self.answers[-1]

    def release(self):
        pass


@pytest.mark.parametrize(
    ("structure", "seats"), [("limit", 2), ("limit", 3), ("no-limit", 2), ("no-limit", 3)]
)
def test_pokerkit_agrees_with_our_messages(play, monkeypatch, structure, seats):
    lines = []
    answers = ["c", "r9", "c", "c", "f", "r40", "c", "r", "c", "c", "r200"]
    monkeypatch.setattr(acpc, "started_line", lambda *_: lines.append(ScriptedLine(answers)) or lines[-1])
    pool = ["acpc:program", "random", "caller"][:seats]
    run = play(
        pool, 60 * seats, record="all", betting={"structure": structure}, tables={"seats": seats, "hands": 60}
    )
    ours = [hand for line in lines for hand in line.hands]
    with (run.folder / "hands.phhs").open("rb") as file:
        histories = list(HandHistory.load_all(file))
    assert len(ours) == len(histories) == 60 * seats and run.rows("faults") == []
    for sent, history in zip(ours, histories, strict=True):
        theirs = history.to_acpc_protocol(history.players.index("program"), history.hand)
        assert sent == [message.strip() for direction, message in theirs if direction == "S->"]


def test_a_raise_is_a_total_for_the_whole_hand_and_anything_invalid_is_a_call():
    betting = {"structure": "no-limit", "blinds": [50, 100], "stack": 20_000}
    view = arena.spot("holdem", actions="raise to 300, call", betting=betting)
    assert [acpc.read_answer(answer, view, True) for answer in ("r700", "f", "x")] == [
        raise_to(400),
        CALL,
        CALL,
    ]


@given(st.text())
def test_any_answer_is_an_action(answer):
    assert isinstance(acpc.read_answer(answer, VIEW, True), Action)


VIEW = arena.spot("holdem")


@pytest.mark.parametrize(
    ("behaviour", "problem"),
    [
        ("line.sendall(b'VERSION:2.0.0\\r\\n'); line.makefile().read()", "no answer within its clock of 1 s"),
        (
            "line.sendall(b'VERSION:2.0.0\\r\\nhello\\r\\n'); line.makefile().read()",
            "'hello', which is no answer",
        ),
        ("line.sendall(b'VERSION:2.0.0\\r\\n' + b'x' * 10**6)", "a line of over"),
        ("pass", "closed its connection"),
    ],
)
def test_a_program_that_hangs_babbles_or_dies_makes_faults_and_the_match_ends(
    play, write, monkeypatch, behaviour, problem
):
    monkeypatch.setattr(acpc, "_MAX_STARTS", 1)
    script = write(
        "client.py",
        f"import socket, sys\nline = socket.create_connection((sys.argv[1], sys.argv[2]))\n{behaviour}",
    )
    entry = {"bot": f"acpc:{sys.executable} -S {script}", "settings": {"clock_seconds": 1}}
    run = play([entry, "raiser"], 8, tables={"hands": 4})
    assert run.hands == 8 and problem in run.rows("faults")[0]["problem"] and not acpc_line._connected


def test_rules_that_the_protocol_cannot_express_are_refused(play):
    with pytest.raises(ArenaError, match=r"can't be told of betting\.ante"):
        play(["acpc:./client", "caller"], betting={"ante": 1})
