"""Replies as language models write them. The expected actions are model-labelled."""

import json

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
    "{'action': 'call', 'reason': 'I will not fold'}": CALL,
    "Call. His bet 12 is small": CALL,
    "call his bet of 12": CALL,
    "I'll call the raise.": CALL,
    "My hand is too strong to fold, so I call.": CALL,
    "I won't fold. Raise to 40!": raise_to(40),
    "Fold? No. Call.": CALL,
    "I have a flush draw and it is only 12 to call. Fold anyway.": FOLD,
    "I call, and if he bets again I fold.": CALL,
    "If I raise he folds. I call.": CALL,
    "Folding is weak, and a raise is too thin. I call rather than raise.": CALL,
    "I fold. Actually, wait: I call.": CALL,
    "The best play is to call.": CALL,
    "Facing a bet of 12, I fold": FOLD,
    "I could fold or call.\nI raise 2 streets in a row often.\n\n**Final answer:** call": CALL,
    "Action: raise to 30\nReason: he will fold": raise_to(30),
    "Reason: I bet he will fold.\nAction: check": CALL,
    "<think>I fold. No, I raise.</think>\nCall": CALL,
    r"So the answer is \boxed{fold}": FOLD,
    "raise 3x": raise_to(36),
    "raise 2.5x": raise_to(30),
    "Raise to three times the bet": raise_to(36),
    "Raise to 20 BB": raise_to(40),
    "raise to 20bb": raise_to(40),
    "raise by 10 big blinds": raise_to(32),
    "bet half the pot": raise_to(34),
    "raise 3/4 pot": raise_to(45),
    "raise 75% of the pot": raise_to(45),
    "raise the pot": raise_to(56),
    "raise 2x pot": raise_to(100),
    "I make a pot-sized raise": raise_to(56),
    "raise to 40 with two pairs": raise_to(40),
    "Raise, to 40": raise_to(40),
    "I raise with two pairs": RAISE,
    "min-raise": RAISE,
    "I raise all-in": raise_to(190),
    "I have 25% fold equity at best, so calling is right.": CALL,
    "You should call. A raise would only get called by better.": CALL,
    "Call now and raise the turn.": CALL,
    "The best play is to call.\n\nAlternative action: raise to 36": CALL,
    "I call.\n\nPrevious action: raise to 6": CALL,
    "Close call. I'm out.": FOLD,
    "I bet he has a set, so I'm laying it down.": FOLD,
    "I bet he's bluffing. Call.": CALL,
    "I was going to fold, but the pot odds are too good. Call.": CALL,
    "Fold is wrong. Calling.": CALL,
    'Options: {"action": "fold"} or {"action": "raise"}\nFinal answer: call': CALL,
    'Final answer: {"reason": "too good to fold", "action": "call"}': CALL,
    '{"reason": "my final answer is not fold", "action": "call"}': CALL,
    "I raise 100% of the time here.": RAISE,
    "I raise, since the odds are 3 to 1.": RAISE,
    "Pot size: 32\nAction: raise": RAISE,
    "I call the 12 and raise 24 more.": raise_to(36),
    "I'll see your 12 and raise you 28.": raise_to(40),
    "raise .5 pot": raise_to(34),
    "Overbet 1.5x pot": raise_to(78),
    **dict.fromkeys(
        [
            "Action: Raise\nAmount: 40",
            "**Action:** Raise\n**Size:** 40 chips",
            "{'action': 'raise', 'amount': 40}",
            "<action>raise</action><amount>40</amount>",
            '{"action": "raise", "raiseAmount": 40}',
            '{"action": "raise", "amount_bb": 20}',
            '{"action": "raise", "amount": 20, "unit": "BB"}',
            "raise(40)",
            "Raise (to 40)",
            "Raise. Sizing: 40 chips.",
            "Raise for value to 40",
            "Raise with top pair to 40 chips",
            "I'd raise here, to about 40.",
            "I raise. I'll make it 40 total.",
            "I raise him to 40",
            "Bet small, about 40 chips",
        ],
        raise_to(40),
    ),
}


@pytest.mark.parametrize(("text", "action"), REPLIES.items())
def test_a_reply_is_read(text, action):
    assert FACING.action_from(text) == action


@pytest.mark.parametrize(
    "text",
    [
        "Call or fold",
        "check/fold",
        "I call. I raise to 30.",
        "I won't fold",
        "He bet 12",
        "raise big",
        "raise to forty",
        "raise to two hundred",
        "raise 1 1/2 pot",
        "raise to 40 or 60",
        "Action: raise\nAmount: forty",
        "Raise to 36. Actually, wait - just calling is better.",
        "Action: raise to 36\n\nWait, on second thought, I'll just call.",
        '{"action":"fold"}\nHmm, actually no. I should call.',
        '{"action":"raise","amount":36}\n\nTo fold I would send {"action":"fold"}',
        '{"reason":"I could fold, but I think I should raise because',
        "Many players fold here. I disagree.",
        "Let me check the pot odds first.",
        '{"action": "dance", "reason": "too weak to do anything but fold"}',
        "<think>I call, since",
        "",
    ],
)
def test_what_is_unclear_is_an_error_that_quotes_it(text):
    with pytest.raises(ArenaError) as error:
        FACING.action_from(text)
    assert repr(text) in str(error.value)


def test_an_opening_bet_is_a_share_of_the_pot_and_no_multiple_of_nothing():
    assert [CHECKED_TO.action_from(text) for text in ("bet half the pot", "bet two thirds of the pot")] == [
        raise_to(10),
        raise_to(13),
    ]
    with pytest.raises(ArenaError):
        CHECKED_TO.action_from("bet 3x")


def test_other_games_replies_are_read_too():
    view = arena.spot("blackjack", "Ts 6d", "bet 10", dealer_cards="9d")
    assert view.action_from("The dealer will stand on 17, so I hit.") == HIT
    assert view.action_from("I stand a better chance, so I hit.") == HIT
    assert view.action_from('{"reason": "a hit would bust", "action": "stand"}') == STAND


@every_table
def test_the_schema_allows_just_the_open_actions_and_they_are_read_back(game, settings):
    table = new_table(game, **settings)
    table.start_hand(0)
    view = table.view()
    validator = jsonschema.Draft202012Validator(schema := view.action_schema())
    validator.check_schema(schema)
    for words in view._MENU:
        reply = dict.fromkeys(schema["required"]) | {"reason": "fold, call or raise 3x", "action": words}
        assert validator.is_valid(reply) == (words in view._choices())
        assert words not in view._choices() or view.action_from(json.dumps(reply)) == view._choices()[words]


def test_the_schemas_amount_is_held_to_the_rules():
    validator = jsonschema.Draft202012Validator(FACING.action_schema())
    valid = [
        validator.is_valid({"reason": "", "action": "raise", "amount": each}) for each in (23, 24, 190, 191)
    ]
    assert valid == [False, True, True, False]


def test_a_view_marks_the_streets_and_calls_a_bet_a_bet():
    assert str(FACING).endswith(
        "So far: before the flop, seat 1 raises to 10, seat 0 calls 8; on the flop, seat 0 bets 12."
    )
    assert "may bet 2 up to 190" in str(CHECKED_TO)
