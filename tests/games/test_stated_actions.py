"""Replies as language models write them. The expected actions are model-labelled."""

import json
import random

import jsonschema
import pytest
from support import every_table, new_table

import arena
from arena import CALL, FOLD, HIT, RAISE, STAND, ArenaError, raise_to

NO_LIMIT = {"structure": "no-limit"}
FACING = arena.spot("holdem", "As Kd", "raise to 10, call, bet 12", betting=NO_LIMIT)
"""The pot is 32, and 44 after a call."""
CHECKED_TO = arena.spot("holdem", "As Kd", "raise to 10, call, check", betting=NO_LIMIT)
REPLIES = {
    '{"action": "call", "reason": "too strong to fold"}': CALL,
    'Sure!\n```json\n{"reason": "I could raise to 90", "action": "Fold"}\n```': FOLD,
    '{"action": "call", "amount": 12}': CALL,
    '{"action": "raise", "amount": null}': RAISE,
    '{"action": {"type": "raise", "to": 50}}': raise_to(50),
    '{"action": "raise", "amount": "3x"}': raise_to(36),
    '{"action": "all_in"}': raise_to(190),
    "{'action': 'call', 'amount': None, 'reason': 'I will not fold'}": CALL,
    '{"reason": "my final answer is fold. <action>fold</action>", "action": "call"}': CALL,
    "I need to call 200 with a poor hand.\n<action>fold</action>": FOLD,
    "A raise puts pressure on a wide range.\n<action>raise 900</action>": raise_to(900),
    "I have to call 200 out of position, which loses money.\n<action>fold</action>": FOLD,
    "<answer>\nCall\n</answer>\nFolding is too tight.": CALL,
    "<ACTION>Fold</ACTION><reasoning>I can't call.</reasoning>": FOLD,
    "The form is <action>ACTION</action>, with an <action> tag. <action>call</action>": CALL,
    '<answer>{"action": "fold"}</answer>': FOLD,
    "Action: seat 0 bets 12\nI have the odds.\n<decision>call</decision>": CALL,
    "I could fold or call.\nI raise 2 streets in a row often.\n\n**Final answer:** call": CALL,
    "### Final Answer\n\n**Fold**": FOLD,
    "My final answer is call. Folding is too tight.": CALL,
    "Action: raise to 30\nReason: he will fold": raise_to(30),
    "Reason: I bet he will fold.\nAction: call": CALL,
    "[Reasoning] a strong hand\n<action>call</action>": CALL,
    "Final answer: raise to 40\nSo I raise to 40.": raise_to(40),
    r"So the answer is \boxed{fold}": FOLD,
    r"Final answer: $\boxed{\text{Call}}$": CALL,
    'Options: {"action": "fold"} or {"action": "raise"}\nFinal answer: call': CALL,
    'Final answer:\n```json\n{"reason": "too good to fold", "action": "call"}\n```': CALL,
    "Pot size: 32\nAction: call": CALL,
    "He made a bet of 12 and I have the best of it.\nAction: raise": RAISE,
    "<think>I fold. No, I raise.</think>\nCall": CALL,
    "[THINK]Final answer: fold[/THINK]Call": CALL,
    "<thought><action>fold</action></thought>call": CALL,
    "Final answer: fold, or not.</think>call": CALL,
    "**Call.**": CALL,
    "I'll call.": CALL,
    "call 12": CALL,
    "raise 3x": raise_to(36),
    "raise 2.5x": raise_to(30),
    "Raise to three times the bet": raise_to(36),
    "raise by 10 big blinds": raise_to(32),
    "bet half the pot": raise_to(34),
    "raise 3/4 pot": raise_to(45),
    "raise 75% of the pot": raise_to(45),
    "raise the pot": raise_to(56),
    "pot-sized raise": raise_to(56),
    "raise 2x pot": raise_to(100),
    "raise 24 more": raise_to(36),
    "min-raise": RAISE,
    "I raise all-in": raise_to(190),
    "raise .5 pot": raise_to(34),
    "Overbet 1.5x pot": raise_to(78),
    **dict.fromkeys(
        [
            "Action: Raise\nAmount: 40",
            "**Action:** Raise\n**Size:** 40 chips",
            "Action: raise\nRaise to: 40",
            "{'action': 'raise', 'amount': 40}",
            "<action>raise</action><amount>40</amount>",
            "<answer>Action: raise\nAmount: 40</answer>",
            '{"action": "raise", "raiseAmount": 40}',
            '{"action": "raise", "raise_by": 28}',
            '{"action": "raise", "amount_bb": 20}',
            '{"action": "raise", "amount": 20, "unit": "BB"}',
            '{"cards": ["As", "Kd"], "pot_size": 32, "action": "raise", "amount": 40}',
            "raise(40)",
            "Raise, to 40",
            "raise to 20bb",
            "3-bet to $40",
        ],
        raise_to(40),
    ),
}
PROSE = [
    "I need to call 200 to win 400, and nine-four is far short of that. Folding is the right play.",
    "I have nothing on this flop. A bet here would only get called by better. Checking is the safest option, "
    "and I can fold to a big bet.",
    "The price is good heads-up. Calling is best, as folding would be too tight.",
    "My hand is too strong to fold, so I call.",
    "Raise is too thin",
    "I won't fold",
    "He bet 12",
    "Call or fold",
    "Fold?",
    "check/fold",
    "Final answer: anything but fold",
    "- Action: raise to 12\nThat is too much for me.",
    "Decision:\n- Fold\n- Call",
    "<action>fold</action> and later <action>dance</action>",
    '{"reason":"I could fold, but I think I should raise because',
    '{"options": [{"action": "fold"}], "action": "ca',
    '{"action": "dance", "reason": "too weak to do anything but fold"}',
    "<think>I call, since",
    "[THINK]<action>call</action>",
    "",
]
UNCLEAR_SIZES = [
    "raise big",
    "raise to forty",
    "raise to two hundred",
    "raise 1 1/2 pot",
    "raise 1,5x",
    "raise to 40 or 60",
    "Action: raise\nAmount: forty",
    "I should raise to about 40.\n<action>raise</action>",
    "Action: raise. I'll make it 3x.",
    '{"action": "raise", "value": 40}',
]


@pytest.mark.parametrize(("text", "action"), REPLIES.items())
def test_a_reply_is_read(text, action):
    assert FACING.action_from(text) == action


@pytest.mark.parametrize(
    "text",
    [
        "Final answer: call\nActually I fold.",
        "Action: call. Wait, no, I should fold.",
        'The format is {"action": "call"}. I fold.',
        '{"action": "raise", "amount": null, "reason": "raise to 90"}',
        "<action>check</action>",
    ],
)
def test_a_statement_that_may_not_be_what_was_meant_is_not_played(text):
    with pytest.raises(ArenaError):
        FACING.action_from(text)


def test_a_check_is_played_where_it_is_free():
    assert CHECKED_TO.action_from("<action>check</action>") == CALL


@pytest.mark.parametrize("text", PROSE + UNCLEAR_SIZES)
def test_anything_else_is_an_error_that_quotes_it_and_says_what_to_ask_for(text):
    for view in (FACING, CHECKED_TO):
        with pytest.raises(ArenaError, match=r"ask for .*<action>.*Final answer.*JSON") as error:
            view.action_from(text)
        assert repr(text) in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        '{"action":"raise","amount":36}\n\nTo fold I would send {"action":"fold"}',
        '{"action": "raise", "amount": 36, "raise_to": 48}',
        "<action>fold</action> or rather <action>call</action>",
        "Final answer: fold\nAction: call",
    ],
)
def test_statements_that_disagree_are_an_error(text):
    with pytest.raises(ArenaError, match="could mean"):
        FACING.action_from(text)


@pytest.mark.parametrize("piece", ['{"', "{'a\n\n", "<action>", "final answer: ", "raise 1 ", "</think", " "])
def test_a_model_that_repeats_itself_is_refused(piece):
    with pytest.raises(ArenaError):
        FACING.action_from(piece * 5000)


def test_an_opening_bet_is_a_share_of_the_pot_and_no_multiple_of_nothing():
    assert [CHECKED_TO.action_from(text) for text in ("bet half the pot", "bet two thirds of the pot")] == [
        raise_to(10),
        raise_to(13),
    ]
    with pytest.raises(ArenaError):
        CHECKED_TO.action_from("bet 3x")


def test_other_games_replies_are_read_too():
    view = arena.spot("blackjack", "Ts 6d", "bet 10", dealer_cards="9d")
    assert view.action_from("The dealer will stand on 17. <action>hit</action>") == HIT
    assert view.action_from('{"reason": "a hit would bust", "action": "stand"}') == STAND


@every_table
def test_no_game_finds_an_action_in_prose(game, settings):
    rng, table = random.Random(1), new_table(game, **settings)
    for hand in range(3):
        table.start_hand(hand)
        while table.seat is not None:
            view = table.view()
            words, action = rng.choice(list(view._choices().items()))
            for prose in (f"never {words}", f"{words} is a mistake"):
                with pytest.raises(ArenaError):
                    view.action_from(prose)
            table.act(action.code)


@every_table
def test_the_schema_allows_just_the_open_actions_and_they_are_read_back(game, settings):
    table = new_table(game, **settings)
    table.start_hand(0)
    view = table.view()
    validator = jsonschema.Draft202012Validator(schema := view.action_schema())
    validator.check_schema(schema)
    for words in view._MENU:
        reply = dict.fromkeys(schema["required"]) | {"reason": "fold, call or raise", "action": words}
        assert validator.is_valid(reply) == (words in view._choices())
        assert words not in view._choices() or view.action_from(json.dumps(reply)) == view._choices()[words]


def test_the_schema_gives_the_limits_of_its_amount_in_words():
    amount = FACING.action_schema()["properties"]["amount"]
    assert set(amount) == {"type", "description"} and "from 24 to 190" in amount["description"]


def test_a_view_marks_the_streets_and_calls_a_bet_a_bet():
    assert str(FACING).endswith(
        "So far: before the flop, seat 1 raises to 10, seat 0 calls 8; on the flop, seat 0 bets 12."
    )
    assert "may bet 2 up to 190" in str(CHECKED_TO)
