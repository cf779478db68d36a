"""What a bot's author uses: new, check, spots, words for actions, play, and the PettingZoo environments."""

import copy
import inspect
import json
import pickle
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test
from support import arena_command

import arena
from arena import CALL, FOLD, RAISE, Action, ArenaError, Bot, raise_to
from arena.authoring.checking import Check
from arena.authoring.human import HumanSitting, _completed
from arena.authoring.starter import write_starter
from arena.config.document import Document
from arena.games.conditions import Conditions
from arena.games.registry import find_game, game_names
from arena.players.finding import built_in_files, built_ins_for, game_for
from arena.runs.storage.history_reader import history_file, read_hands

NO_LIMIT = {"structure": "no-limit"}
every_game = pytest.mark.parametrize("game", game_names())


@every_game
@pytest.mark.slow
def test_a_new_bot_passes_its_check(game, tmp_path):
    file = write_starter("my first bot", game)
    assert "class MyFirstBot(" in file.read_text() and game_for(file, tmp_path) == game
    checked = Check({"bot": file}, game, tmp_path / "check", hands=1000, rules={}).run()
    opponents = built_ins_for(Conditions.read(find_game(game), {}))
    assert checked.passed and checked.repeats and len(checked.results) == len(opponents)
    with pytest.raises(ArenaError, match="already exists"):
        write_starter("my first bot", game)


@pytest.mark.slow
def test_check_finds_a_fault_at_an_awkward_table_and_gives_the_line_and_the_hand(write):
    write(
        "naive.py",
        """
        import time
        from arena import CALL, FOLD, Bot

        class Naive(Bot):
            def act(self, view):
                depth = view.stack / view.stacks[view.seat - 1]
                return CALL if time.perf_counter_ns() // 1000 % 9 else FOLD
        """,
    )
    done = arena_command("check", "naive.py", "--hands", 4000, "--seed", 1)
    assert done.returncode == 1 and done.stdout.count("ZeroDivisionError") == 2
    assert 'naive.py", line 6' in done.stdout and "plays differently under the same seed" in done.stdout
    replay = re.search(r"See the hand: arena (.*)", done.stdout)[1]
    assert "your bot" in arena_command(*shlex.split(replay)).stdout


def test_a_spot_is_described_in_text():
    view = arena.spot("holdem", "As Kd", "raise to 6, call, bet 8", board="Ah 7d 2c", betting=NO_LIMIT)
    assert (str(view.cards), str(view.board), view.pot, view.to_call) == ("(As, Kd)", "(Ah, 7d, 2c)", 20, 8)
    assert view.quality > 85
    assert arena.spot("brag", "3s 3h 3d", "call; fold").percentile > 99.9


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"actions": "raise to 3", "betting": NO_LIMIT}, "smallest bet or raise is to 4"),
        ({"actions": "fold"}, "hand is over"),
        ({"board": "2c 3c 4c"}, "`board` has 0 cards, not 3"),
        ({"bord": "2c"}, "Did you mean 'board'"),
        ({"cards": "As As"}, "enough of As"),
    ],
)
def test_a_spot_that_cannot_be_is_explained(keywords, message):
    with pytest.raises(ArenaError, match=message):
        arena.spot("holdem", **keywords)


VIEW = arena.spot("holdem", actions="raise to 6", betting=NO_LIMIT)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("raise to 40", raise_to(40)),
        ("I'll RAISE to $1,000.", raise_to(1000)),
        ('{"action": "raise", "amount": 25}', raise_to(25)),
        ("raise by 10", raise_to(16)),
        ("Raise.", RAISE),
        ("All-in!", raise_to(200)),
        ("**Call**", CALL),
        ("fold", FOLD),
    ],
)
def test_words_become_an_action(text, action):
    assert VIEW.action_from(text) == action


@given(
    st.text()
    | st.lists(st.sampled_from(["raise", "to", "by", "1,0", "9" * 30, "1.", "nan", "-3"])).map(" ".join)
)
@pytest.mark.slow
def test_any_words_give_an_action_or_our_own_error(text):
    try:
        assert isinstance(VIEW.action_from(text), Action)
    except ArenaError as error:
        assert any(why in str(error) for why in ("fold, call, raise", "could mean", "a size that"))


@pytest.mark.parametrize(
    ("typed", "action"), [("s", arena.SIT_OUT), ("sit", arena.SIT_OUT), ("b25", arena.bet(25))]
)
def test_a_person_may_type_an_actions_first_letters(typed, action):
    view = arena.spot("blackjack")
    assert view.action_from(_completed(typed, view)) == action


@pytest.mark.slow
def test_print_and_a_breakpoint_work_on_one_worker(write):
    write(
        "curious.py",
        "import arena\nclass B(arena.Bot):\n def act(self, view):\n"
        "  print('my turn')\n  breakpoint()\n  return arena.FOLD",
    )
    command = [
        sys.executable,
        "-m",
        "arena",
        "tournament",
        "--game",
        "holdem",
        "curious.py",
        "caller",
        "--hands",
        "2",
        "--workers",
        "1",
    ]
    done = subprocess.run(
        command, input="p view.big_blind * 21\nc\nc\n", capture_output=True, text=True, timeout=300
    )
    assert "my turn" in done.stdout and "(Pdb) 42" in done.stdout and done.returncode == 0


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_tests_pass(game):
    opponents = list(built_in_files(game))[:1] * (find_game(game).default_seats - 1)
    for make in (
        lambda: arena.pettingzoo_env(game),
        lambda: arena.pettingzoo_env(game, opponents, episode_hands=3),
    ):
        api_test(make(), num_cycles=60)
        seed_test(make, num_cycles=30)


def play_on(env, steps):
    seen = []
    for _ in range(steps):
        if not env.agents:
            env.reset()
        observation, reward, ended, *_ = env.last()
        seen.append((observation["observation"].tolist(), reward))
        env.step(None if ended else int(np.flatnonzero(observation["action_mask"])[-1]))
    return seen


@every_game
def test_an_environment_is_copied_and_pickled_in_the_middle_of_a_hand(game):
    opponents = list(built_in_files(game))[:1] * (find_game(game).default_seats - 1)
    env = arena.pettingzoo_env(game, opponents, episode_hands=3)
    env.reset(seed=1)
    play_on(env, 5)
    copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    expected = play_on(env, 40)
    assert [play_on(each, 40) for each in copies] == [expected, expected]


@pytest.mark.slow
def test_a_pickled_environment_plays_on_in_another_python(tmp_path):
    env = arena.pettingzoo_env("brag", ["random", "caller"])
    env.reset(seed=1)
    (tmp_path / "env.pickle").write_bytes(pickle.dumps(env))
    code = f"import pickle, numpy as np\n{inspect.getsource(play_on)}"
    code += "print(play_on(pickle.load(open('env.pickle', 'rb')), 20))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert printed.stdout == f"{play_on(env, 20)}\n", printed.stderr


def test_an_episodes_reward_is_that_of_its_own_hands():
    env, rewards, before = arena.pettingzoo_env("holdem", ["push-or-fold"], betting=NO_LIMIT), set(), set()
    env.reset(seed=1)
    for _ in range(100):
        before.add(env.infos["player_0"]["won_before"])
        env.step(env.action_names.index("fold"))
        _, reward, ended, *_ = env.last()
        rewards.add((reward, ended))
        env.reset()
    assert rewards == {(-1, True), (-2, True)} and before == {0, 1}


def test_a_policy_from_the_environment_can_be_entered_as_a_bot(play):
    def policy(observation):
        return int(np.flatnonzero(observation["action_mask"])[-1])

    class Trained(Bot):
        def act(self, view):
            return view.action_at(policy(view.observation()))

    env, total = arena.pettingzoo_env("holdem", ["folder"], episode_hands=50), 0
    env.reset(seed=1)
    for _ in env.agent_iter():
        observation, reward, ended, *_ = env.last()
        total += reward
        env.step(None if ended else policy(observation))
    assert total == 25 * (2 + 1)  # the big blind and the small one, in turn
    assert play([Trained, "folder"], 200).rows("leaderboard")[0]["mean"] == 75


@every_game
def test_a_person_can_play_every_game_by_following_the_hints(game, monkeypatch, capsys, tmp_path):
    said, typed = [], iter(["nonsense", ""])

    def answer(prompt):
        said.append(capsys.readouterr().out)
        hint = re.search(r"A hint from [^:]+: (.*)", said[-1])
        assert len(said) < 2000
        return hint[1] if hint else next(typed, "?")

    monkeypatch.setattr("builtins.input", answer)
    HumanSitting(Document({"game": game, "seed": 3}), [], None, 6, tmp_path / "seat").play()
    text = "".join(said) + capsys.readouterr().out
    assert "'nonsense' names no action" in text and text.count("Bankroll:") == 6
    assert [hand.check().status for hand in read_hands(history_file(tmp_path / "seat"))] == ["matched"] * 6


@pytest.mark.slow
def test_the_play_command_takes_several_opponents_and_short_keys():
    command = [
        sys.executable,
        "-m",
        "arena",
        "play",
        "holdem",
        "--against",
        "caller",
        "raiser",
        "--out",
        "seat",
    ]
    done = subprocess.run(command, input="r 999\nf\nq\n", capture_output=True, text=True, timeout=300)
    assert (
        "caller in seat 1, raiser in seat 2" in done.stdout
        and "the largest bet or raise is to" in done.stdout
    )
    assert "with a bankroll of -1." in done.stdout
    assert json.loads(arena_command("replay", "seat", "--verify", "--json").stdout)["matched"] == 1


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("def handOver(self, result): pass", "has handOver, which would never be called"),
        ("def depth(self, n): return 1 + self.depth(n - 1) if n else 0", "the method depth calls itself"),
    ],
)
def test_a_method_that_cannot_work_is_named(write, method, message):
    act = "@compiled\n def act(self, view): return CALL if self.depth(2) else FOLD"
    write("odd.py", f"from arena import *\nclass Odd(Bot):\n {act}\n {method}")
    assert message in arena_command("tournament", "--game", "kuhn", "odd.py", "honest").stderr


def test_a_command_for_some_games_says_which():
    assert "is for blackjack, chemin-de-fer; not kuhn" in arena_command("learn", "kuhn").stderr
    assert arena_command("odds", "Duel", "--sum", 15).returncode == 0


SLIPS = [("stack=1", "1 is no more than the big blind"), ("stack=10.000", "10.000 is read as 10")]


@pytest.mark.parametrize(("slip", "warning"), SLIPS)
def test_play_warns_of_a_slip_in_the_stakes(slip, warning, caplog, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "q")
    done = arena_command("play", "holdem", "--against", "caller", "--hands", 1, "--set", f"betting.{slip}")
    assert done.returncode == 0 and caplog.text.count(warning) == 1


def test_play_starts_with_the_rules_and_notes_a_bot_bred_for_others(write, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "q")
    write("bred.yaml", "bot: caller\nbred_for: {betting: {structure: no-limit}}")
    first, second, *_ = arena_command("play", "holdem", "--against", "bred.yaml").stdout.splitlines()
    assert first.startswith("Playing holdem at 2 seats: limit, blinds 1/2")
    assert second.startswith("bred was bred for other rules") and "no-limit" in second


@pytest.mark.parametrize(("slip", "warning"), SLIPS)
def test_check_warns_once_of_a_slip_in_the_stakes(slip, warning, caplog, monkeypatch):
    monkeypatch.setattr(Check, "_opponents", lambda self, table: ["caller"])
    done = arena_command("check", "caller", "--hands", 40, "--set", f"betting.{slip}")
    assert done.returncode == 0 and caplog.text.count(warning) == 1


def test_check_does_not_warn_of_its_own_awkward_tables(caplog, monkeypatch):
    monkeypatch.setattr(Check, "_opponents", lambda self, table: ["caller"])
    short = {"seats": 2, "betting": {"stack": 1}}
    monkeypatch.setattr(type(find_game("holdem")), "awkward_tables", lambda self: [short])
    done = arena_command("check", "caller", "--hands", 40)
    assert "2 seats, stack 1" in done.stdout and "big blind" not in caplog.text


def test_a_folder_of_arenas_own_is_replayed_without_its_logs(play, monkeypatch, tmp_path):
    monkeypatch.setattr("builtins.input", lambda prompt: "call" if "call" in prompt else "check")
    arena_command("play", "holdem", "--against", "caller", "--hands", 1, "--out", "seat")
    play(["caller", "raiser"], 4, record="all")
    done = arena_command("replay", tmp_path, "--verify")
    assert (done.stdout, done.stderr) == ("5 of 5 hands matched.\n", "")


def test_a_check_tries_no_table_twice(tmp_path):
    checked = Check({"bot": "honest"}, "kuhn", tmp_path / "check", hands=200, faults_only=True).run()
    assert [row["table"] for row in checked.tables] == ["2 seats", "sittings of 12 hands"]
