"""Bots written for PyPokerEngine, with its own engine as the check on what they are told."""

import json
import shutil
import tomllib
from pathlib import Path

import pypokerengine
import pytest
from pypokerengine.engine.card import Card
from pypokerengine.engine.dealer import Dealer
from pypokerengine.engine.deck import Deck
from pypokerengine.players import BasePokerPlayer
from support import recorded_text, slow

import arena
from arena import ArenaError
from arena.hosts.sandbox.confinement import what_is_missing
from arena.user_files import import_file

RECORDER = """
    import copy
    from pypokerengine.players import BasePokerPlayer
    SITTINGS = []

    class Recorder(BasePokerPlayer):
        def __init__(self):
            self.heard = []
            SITTINGS.append(self.heard)

        def declare_action(self, valid_actions, hole_card, round_state):
            self.heard.append(copy.deepcopy(["ask", valid_actions, hole_card, round_state]))
            least, most = valid_actions[2]["amount"].values()
            mood = sum(map(ord, "".join(hole_card + round_state["community_card"]))) + len(self.heard)
            if mood % 5 == 0 and least > 0:
                return "raise", most if mood % 30 == 0 else min(max(least, 4) + mood % 7, most)
            return ("fold", 0) if mood % 11 == 0 else ("call", valid_actions[1]["amount"])

    for name in ("game_start", "round_start", "street_start", "game_update", "round_result"):
        hear = lambda self, *message, name=name: self.heard.append(copy.deepcopy([name, *message]))
        setattr(Recorder, f"receive_{name}_message", hear)
"""


class Scripted(BasePokerPlayer):
    def __init__(self, actions):
        self.actions = actions

    def declare_action(self, valid_actions, hole_card, round_state):
        kind, *amount = self.actions.pop(0)
        return {"f": ("fold", 0), "cc": ("call", valid_actions[1]["amount"])}.get(kind) or (
            "raise",
            int(*amount),
        )

    def receive_notification(self, message):
        pass


def told_by_pypokerengine(hand, recorder, ante):
    """A first hand of ours, where p1 is seat 0 and the button is last, dealt again by their engine."""
    steps = [action.split() for action in hand["actions"]]
    text = "".join(step[-1] for step in steps if step[0] == "d")
    dealt = [Card.from_str(text[at + 1] + text[at]).to_id() for at in range(0, len(text), 2)]
    dealer, seats = Dealer(1, 60, ante), len(hand["players"])
    dealer.table.deck = Deck(
        cheat=True, cheat_card_ids=dealt + [card for card in range(1, 53) if card not in dealt]
    )
    dealer.table.dealer_btn = seats - 1
    dealer.uuid_list = [f"seat-{seat}" for seat in reversed(range(seats))]
    for seat, name in enumerate(hand["players"]):
        script = Scripted([step[1:] for step in steps if step[0] == f"p{seat + 1}"])
        dealer.register_player(*((name, recorder) if name == "recorder" else (f"player {seat}", script)))
    dealer.start_game(1)
    return recorder.heard


def without_its_known_errors(messages):
    """It allows a raise to 1.5 big blinds, deals a board to an uncontested pot, and misjudges showdowns."""
    for kind, *message in messages:
        if kind == "ask" and message[0][2]["amount"]["min"] == 3:
            message[0][2]["amount"]["min"] = 4
    *before, (_, winners, hands, state) = messages
    if hands:
        state = state | {"seats": [seat | {"stack": None} for seat in state["seats"]]}
        return [*before, hands, state]
    return [*before, winners, state | {"community_card": None}]


@pytest.mark.parametrize(("seats", "ante"), [slow(3, 0), (4, 1)])
def test_a_recording_bot_hears_the_same_from_both_engines(play, write, seats, ante):
    file = write("recorder.py", RECORDER)
    pool = [file, "random", "caller", "tight-aggressive"][:seats]
    betting = {"structure": "no-limit", "stack": 60, "ante": ante}
    run = play(
        pool,
        240,
        record="all",
        betting=betting,
        tables={"seats": seats, "hands": 1},
        tournament={"duplicate": False},
    )
    assert run.rows("faults") == []
    module = import_file(file)
    compared = 0
    for ours, hand in zip(list(module.SITTINGS), tomllib.loads(recorded_text(run)).values(), strict=True):
        if '"allin"' in json.dumps(ours[-1]) or (ante and "cbr" not in str(hand["actions"][: 2 * seats - 1])):
            continue  # see the next test; and with an ante it forgets the big blind's option
        theirs = told_by_pypokerengine(hand, module.Recorder(), ante)
        assert without_its_known_errors(ours) == without_its_known_errors(theirs)
        compared += 1
    assert compared > 50


def test_heads_up_the_histories_from_the_flop_on_are_in_the_engines_order(play, write):
    """There the small blind opens the flop. So its hand begins with our seats' first two calls reversed."""
    file = write("recorder.py", RECORDER)
    betting, rules = {"structure": "no-limit", "stack": 60}, {"duplicate": False}
    run = play([file, "random"], 120, record="all", betting=betting, tables={"hands": 1}, tournament=rules)
    module = import_file(file)
    compared = 0
    for ours, hand in zip(list(module.SITTINGS), tomllib.loads(recorded_text(run)).values(), strict=True):
        if hand["actions"][2:4] != ["p2 cc", "p1 cc"] or '"allin"' in json.dumps(ours[-1]):
            continue
        steps = [action.split() for action in hand["actions"]]
        dealer = Dealer(1, 60, 0)
        dealer.table.dealer_btn, dealer.uuid_list = 1, ["seat-1", "seat-0"]
        listener = module.Recorder()
        for seat in range(2):
            player = Scripted([step[1:] for step in steps if step[0] == f"p{seat + 1}"])
            player.receive_notification = listener.receive_notification if seat else lambda _: None
            dealer.register_player(f"player {seat}", player)
        dealer.start_game(1)
        assert histories_after_each_action(ours)[2:] == histories_after_each_action(listener.heard)[2:]
        compared += 1
    assert compared > 10


def histories_after_each_action(messages):
    states = [message[-1] for message in messages if message[0] == "game_update"]
    return [state["action_histories"] | {"preflop": None} for state in states]


def test_heads_up_a_bot_finds_the_latest_raise_last_in_the_history(play, write):
    file = write(
        "timid.py",
        """
        from pypokerengine.players import BasePokerPlayer

        class Timid(BasePokerPlayer):
            def declare_action(self, valid_actions, hole_card, round_state):
                entries = round_state["action_histories"][round_state["street"]]
                if round_state["street"] != "preflop" and entries and entries[-1]["action"] == "RAISE":
                    return "fold", 0
                return "call", valid_actions[1]["amount"]

            def receive_notification(self, message):
                pass
        """,
    )
    run = play([file, "raiser"], 40, record="all")
    assert run.rows("faults") == [] and " sm " not in recorded_text(run)


WHOLE_MESSAGES = """
    from pypokerengine.players import BasePokerPlayer
    SITTINGS = []

    class Listener(BasePokerPlayer):
        def __init__(self):
            self.heard = []
            SITTINGS.append(self.heard)

        def respond_to_ask(self, message):
            self.heard.append(message)
            return "call", message["valid_actions"][1]["amount"]

        def receive_notification(self, message):
            self.heard.append(message)
"""


def test_a_bot_that_takes_whole_messages_gets_the_engines_own(play, write):
    file = write("recorder.py", WHOLE_MESSAGES)
    betting = {"structure": "no-limit", "stack": 60}
    run = play([file, "caller", "caller"], 6, record="all", betting=betting, tables={"seats": 3, "hands": 1})
    assert run.rows("faults") == [] and run.hands == 6
    module = import_file(file)
    for ours, hand in zip(list(module.SITTINGS), tomllib.loads(recorded_text(run)).values(), strict=True):
        theirs = told_by_pypokerengine(hand, module.Listener(), 0)
        for message in ours + theirs:  # less its known errors
            message.get("valid_actions", [None]).pop()
            if "winners" in message:
                message["winners"] = message["round_state"]["seats"] = None
        assert ours == theirs and len(ours) > 20


ONE_ANSWER = """
    from pypokerengine.players import BasePokerPlayer

    class Player({base}):
        def declare_action(self, valid_actions, hole_card, round_state):
            return {answer}

        def ignore(self, *message):
            pass

        receive_game_start_message = receive_round_start_message = receive_street_start_message = ignore
        receive_game_update_message = receive_round_result_message = set_uuid = ignore

    def setup_ai():
        return Player()
"""


def hands_of(play, bot):
    run = play([{"bot": bot, "name": "it"}, "random"], 60, record="all", tables={"hands": 30})
    assert run.rows("faults") == []
    return recorded_text(run)


@pytest.mark.parametrize(("word", "twin"), [("raise", "raiser"), ("call", "caller")])
def test_a_word_alone_is_an_action(play, write, word, twin):
    file = write("word.py", ONE_ANSWER.format(base="BasePokerPlayer", answer=repr(word)))
    assert hands_of(play, file) == hands_of(play, twin)


def test_setup_ai_may_return_an_object_of_any_class(play, write):
    file = write("duck.py", ONE_ANSWER.format(base="", answer="'call', 0"))
    assert hands_of(play, file) == hands_of(play, "caller")


def test_a_bot_plays_beside_its_own_copy_of_the_engine_and_again_from_the_run(play, write, tmp_path):
    copy = shutil.copytree(Path(pypokerengine.__file__).parent, tmp_path / "course" / "pypokerengine")
    with (copy / "players.py").open("a") as players:
        players.write("\nBasePokerPlayer.only_in_this_copy = 'call', 0\n")
    source = ONE_ANSWER.format(base="BasePokerPlayer", answer="self.only_in_this_copy")
    file = write("course/mine.py", source.partition("def setup_ai")[0])
    assert hands_of(play, file) == hands_of(play, "caller")
    shutil.rmtree(tmp_path / "course")
    assert arena.rerun(tmp_path / "run-0", workers=1, progress=False).rows("faults") == []


def test_all_ins_are_told_alike(play, write):
    file = write("recorder.py", RECORDER)
    betting = {"structure": "no-limit", "stack": 60}
    run = play(
        [file, "push-or-fold", "caller"], 150, record="all", betting=betting, tables={"seats": 3, "hands": 1}
    )
    module, compared = import_file(file), 0
    for ours, hand in zip(list(module.SITTINGS), tomllib.loads(recorded_text(run)).values(), strict=True):
        if '"allin"' in json.dumps(ours[-1]):
            theirs = told_by_pypokerengine(hand, module.Recorder(), 0)
            # It offers a raise where nobody has chips to answer one, so the offers are left out.
            told = [
                [each for each in without_its_known_errors(side) if "ask" not in each]
                for side in (ours, theirs)
            ]
            assert told[0] == told[1]
            compared += 1
    assert compared > 10


UNTIDY = """
    from pypokerengine.players import BasePokerPlayer
    from pypokerengine.utils.card_utils import estimate_hole_card_win_rate, gen_cards

    class Untidy(BasePokerPlayer):
        hole = None

        def __init__(self{parameters}):
            self.nerve = 0.5

        def declare_action(self, actions, hole, state):
            assert hole == Untidy.hole and state["seats"][state["next_player"]]["name"] == "{name}"
            print("thinking")
            actions.pop(0)
            chance = estimate_hole_card_win_rate(2, 2, gen_cards(hole), gen_cards(state["community_card"]))
            return ("raise", actions[1]["amount"]["min"] * 1.5) if chance > self.nerve else ("call", 0.0)

        def receive_round_start_message(self, count, hole, seats):
            Untidy.hole = hole

        def ignore(self, *message):
            pass

        receive_game_start_message = receive_street_start_message = ignore
        receive_game_update_message = receive_round_result_message = ignore
    {ending}
"""


in_and_out_of_the_sandbox = pytest.mark.parametrize(
    "sandbox",
    [False, pytest.param(True, marks=pytest.mark.skipif(bool(what_is_missing()), reason="no sandbox here"))],
)


@in_and_out_of_the_sandbox
def test_stakes_that_the_engine_has_no_words_for_are_refused(play, write, sandbox):
    write("ann/bot.py", UNTIDY.format(name="ann", parameters="", ending=""))
    with pytest.raises(ArenaError, match=r"has no way to express betting\.big_blind_ante"):
        play(["ann", "caller"], 20, betting={"big_blind_ante": 2}, tournament={"sandbox": sandbox})


@in_and_out_of_the_sandbox
def test_real_bots_habits_do_no_harm(play, write, sandbox):
    write("ann/bot.py", UNTIDY.format(name="ann", parameters="", ending=""))
    write(
        "bob/bot.py",
        UNTIDY.format(name="bob", parameters=", model", ending="def setup_ai(): return Untidy(None)"),
    )
    run = play(
        ["ann", "bob"],
        80,
        betting={"structure": "no-limit"},
        tables={"hands": 20},
        tournament={"sandbox": sandbox},
    )
    assert run.rows("faults") == [] and run.hands == 80 and run.table("styles")["raises"].min() > 10
