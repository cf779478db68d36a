"""Leduc hold'em's whole tree and payoffs, beside OpenSpiel's."""

from itertools import permutations

import pyspiel
import pytest
from support import dealt, take_turns

import arena
from arena import CALL, FOLD, RAISE
from arena.cards.notation import spell
from arena.games.leduc.layout import PACK

ACTIONS = (FOLD, CALL, RAISE)
"""In OpenSpiel's order. Its cards are numbered as they lie in PACK."""


def walk(ours, theirs, keys):
    """Returns the number of ends below two states, having compared every node on the way."""
    if theirs.is_terminal():
        assert ours.over and list(ours.winnings) == theirs.returns()
        return 1
    assert ours.seat == theirs.current_player()
    assert ours.legal_actions == tuple(ACTIONS[number] for number in theirs.legal_actions())
    keys.add((ours.view().key, theirs.information_state_string()))
    ends = 0
    for number in theirs.legal_actions():
        child = theirs.child(number)
        for card in child.legal_actions() if child.is_chance_node() else [None]:
            twin = ours.copy()
            if card is not None:
                twin.record["deck"]["cards"][2] = PACK[card]
            twin.play(ACTIONS[number])
            ends += walk(twin, child if card is None else child.child(card), keys)
    return ends


def test_every_node_payoff_and_information_set_is_openspiels():
    start, keys, ends = pyspiel.load_game("leduc_poker").new_initial_state(), set(), 0
    for first, second in permutations(range(len(PACK)), 2):
        ours = dealt("leduc", 2, spell([PACK[first], PACK[second]]))
        ends += walk(ours, start.child(first).child(second), keys)
    assert ends == 5520
    assert len(keys) == len({key for key, _ in keys}) == len({text for _, text in keys}) == 936


@pytest.mark.parametrize(
    ("cards", "board", "quality"),
    [
        ("Jh", "", 30),
        ("Qh", "", 50),
        ("Kh", "", 70),
        ("Jh", "Js", 100),
        ("Kh", "Js", 62.5),
        ("Qh", "Js", 12.5),
    ],
)
def test_quality_is_the_chance_of_beating_a_random_card(cards, board, quality):
    view = arena.spot("leduc", cards, "check; check" if board else "", board=board)
    assert view.quality == pytest.approx(quality)


def test_a_fold_with_nothing_to_call_is_a_check():
    table = dealt("leduc", 2, "Jh Kh")
    table.play(FOLD)
    assert take_turns(table, RAISE, FOLD).winnings == (-1, 1)


def test_results_are_in_antes_per_100_hands(play):
    run = play(["raiser", "folder"], 200, "leduc")
    assert run.unit == "antes per 100 hands" and run.rows("leaderboard")[0]["mean"] == 100
