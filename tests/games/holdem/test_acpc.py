"""Programs that play over the ACPC protocol. Each is started or connected by the test, on loopback."""

import logging
import re
import shutil
import socket
import subprocess
import sys
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import Automation, FixedLimitTexasHoldem, HandHistory, NoLimitTexasHoldem
from support import TESTS, recorded_text, slow

import arena
from arena import CALL, FOLD, RAISE, Action, ArenaError, Bot, raise_to
from arena.players.adapters.acpc import connection as acpc_connection
from arena.players.adapters.acpc import program as acpc
from arena.players.finding import find_bot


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

    broken = last_sent = ""

    def __init__(self, answers):
        self.hands, self.answers, self.asked = [], answers, set()

    def next_hand(self):
        self.hands.append([])
        return len(self.hands) - 1

    def send(self, state):
        self.hands[-1].append(state)

    def answer_to(self, state):
        assert state == self.hands[-1][-1]
        self.asked.add(state)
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
    monkeypatch.setattr(acpc, "start_program", lambda *_: lines.append(ScriptedLine(answers)) or lines[-1])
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


class FreeFolder(Bot):
    def act(self, view):
        return [FOLD, CALL, CALL, RAISE][int(4 * self.random())]


def replayed_by_pokerkit(betting, structure, seats):
    """PokerKit refuses an action that is out of place, and a fold with nothing to call."""
    if structure == "limit":
        state = FixedLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, 4, 200, seats)
    else:
        state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, 200, seats)
    for street, actions in enumerate(betting.split("/")):
        for letter, total in re.findall(r"([fcr])(\d*)", actions):
            assert state.street_index == street
            seat = state.actor_index
            if letter == "r":
                earlier = 200 - state.stacks[seat] - state.bets[seat]
                state.complete_bet_or_raise_to(int(total) - earlier if total else None)
            elif letter == "f":
                assert state.checking_or_calling_amount
                state.fold()
            else:
                state.check_or_call()
    assert not state.status or state.street_index == betting.count("/")
    return state


@pytest.mark.parametrize(("structure", "seats"), [("limit", 2), ("limit", 3), slow("no-limit", 5)])
def test_a_fold_with_nothing_to_call_is_never_sent(play, monkeypatch, structure, seats):
    lines = []
    answers = ["c"] * 6 + ["r" if structure == "limit" else "r200"]
    monkeypatch.setattr(acpc, "start_program", lambda *_: lines.append(ScriptedLine(answers)) or lines[-1])
    pool = ["acpc:program", {"bot": FreeFolder, "count": seats - 1}]
    run = play(pool, 120, betting={"structure": structure}, tables={"seats": seats, "hands": 4})
    assert run.rows("faults") == []
    for line in lines:
        for message in (message for hand in line.hands for message in hand):
            _, position, _, betting, cards = message.split(":")
            state = replayed_by_pokerkit(betting, structure, seats)
            assert (state.actor_index == int(position)) == (message in line.asked)
            assert cards.count("/") == betting.count("/")
    last_states = [hand[-1].split(":")[3] for line in lines for hand in line.hands]
    ended = [not replayed_by_pokerkit(each, structure, seats).status for each in last_states]
    assert 30 < sum(ended) < len(ended)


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
        ("line.sendall(b'VERSION:2.0.0\\r\\n' + b'x' * 10**6); line.makefile().read()", "a line of over"),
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
    assert run.hands == 8 and problem in run.rows("faults")[0]["problem"] and not acpc_connection._connected


CLIENT = """
    import socket, sys, time
    {before}
    line = socket.create_connection((sys.argv[1], sys.argv[2])).makefile("rw", newline="")
    print("VERSION:2.0.0", end="\\r\\n", file=line, flush=True)
    for state in line:
        {reply}
"""
CALLS = 'print(state.strip() + ":c", end="\\r\\n", file=line, flush=True)'


@pytest.fixture
def client(write, monkeypatch):
    monkeypatch.setattr(acpc, "_MAX_STARTS", 1)

    def entry(before="", reply=CALLS, **settings):
        script = write("client.py", CLIENT.format(before=before, reply=reply))
        return {"bot": f'acpc:"{sys.executable}" -S "{script}"', "settings": settings}

    return entry


@pytest.mark.parametrize(
    ("before", "settings", "problem"),
    [
        ("time.sleep(60)", {"connect_seconds": 0.1}, "didn't connect within 0.1 s (connect_seconds)"),
        ("sys.exit(3)", {}, "ended, with exit status 3, before it connected"),
    ],
)
@pytest.mark.slow
def test_a_program_that_does_not_connect_is_told_from_one_that_ends(play, client, before, settings, problem):
    run = play([client(before, **settings), "raiser"], 2, tables={"hands": 1})
    assert problem in run.rows("faults")[0]["problem"]


@pytest.mark.slow
def test_a_program_that_never_answers_is_named_while_the_match_goes_on(play, client, caplog):
    warned = []

    class Witness(Bot):
        def act(self, view):
            warned.append("client is making faults: the program gave no answer" in caplog.text)
            return RAISE

    play([client(reply="pass", clock_seconds=0.5), Witness], 4, tables={"hands": 2})
    assert any(warned) and caplog.text.count("is making faults") == 1


def test_a_program_that_quits_at_a_state_is_given_the_stakes_as_a_likely_cause(play, client, caplog):
    run = play([client(reply="break"), "raiser"], 2, betting={"structure": "no-limit"}, tables={"hands": 1})
    hint = r"last sent MATCHSTATE:.* no-limit with blinds of 1/2 and stacks of 200.* --game FILE\.game"
    assert re.search(hint, run.rows("faults")[0]["traceback"])
    assert any(re.search(hint, each.message) for each in caplog.records if each.levelno == logging.WARNING)


@pytest.mark.parametrize(
    ("structure", "answer", "warnings"),
    [
        ("no-limit", "r201", 1),
        ("no-limit", "r", 1),
        ("limit", "r4", 1),
        ("no-limit", "r200", 0),
        ("limit", "r", 0),
    ],
)
def test_a_raise_from_another_game_gets_one_hint(play, monkeypatch, caplog, structure, answer, warnings):
    monkeypatch.setattr(acpc, "start_program", lambda *_: ScriptedLine([answer]))
    play(["acpc:program", "caller"], 20, betting={"structure": structure})
    assert caplog.text.count("--game FILE.game") == warnings


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("./client --fast weights.py", "client"),
        ("/usr/bin/python3.12 -u bots/shark.py --depth 3", "shark"),
        ("python -m shark", "shark"),
        ("java -Xmx1g -jar 'My Bot.jar'", "My Bot"),
        ("java -cp lib Shark", "Shark"),
        ("python3", "python3"),
    ],
)
def test_a_program_is_listed_by_its_own_name(tmp_path, command, name):
    assert find_bot(f"acpc:{command}", "holdem", tmp_path).name == name


def test_on_windows_quotes_are_taken_off_and_backslashes_stay(monkeypatch):
    started = []

    def refuse(words, **_):
        started.extend(words)
        raise FileNotFoundError

    monkeypatch.setattr(subprocess, "Popen", refuse)
    with monkeypatch.context() as patch, pytest.raises(ArenaError, match="can't start"):
        patch.setattr(sys, "platform", "win32")
        acpc_connection.start_program(r""""C:\Program Files\py.exe" O'Neil\bot.py --log="a b" #1""", "", 1, 1)
    assert started[:-2] == [r"C:\Program Files\py.exe", r"O'Neil\bot.py", "--log=a b", "#1"]


@pytest.mark.parametrize(
    ("entry", "betting", "message"),
    [
        ("acpc:./client", {"structure": "no-limit", "stack": [100, 200]}, "a different stack for each seat"),
        ("acpc:'./client", {}, "no closing quotation"),
        (
            {"bot": "acpc:./client", "settings": {"connect_seconds": 0}},
            {},
            "connect_seconds should be above 0",
        ),
    ],
)
def test_a_program_that_could_not_play_is_refused(play, entry, betting, message):
    with pytest.raises(ArenaError, match=message):
        play([entry, "caller"], 2, betting=betting)


def test_rules_that_the_protocol_cannot_express_are_refused(play):
    with pytest.raises(ArenaError, match=r"has no way to express betting\.ante"):
        play(["acpc:./client", "caller"], betting={"ante": 1})
