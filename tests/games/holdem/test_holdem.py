"""Hold'em's betting structures: case by case, and over random legal play."""

import ctypes
import json
import random

import pytest
from support import arena_command, dealt, new_table, take_turns

from arena import CALL, FOLD, RAISE, raise_to
from arena.games.actions import ACCEPTED

CARDS = "As Ad Ks Kd Qs Qd 7c 2h 9h 3c 4d 8s Jc"
STRUCTURES = ["limit", "pot-limit", "no-limit", "doubling"]


def table_of(seats, **betting):
    return dealt("holdem", seats, CARDS, betting=betting)


def raise_range(table):
    return table.view().min_raise_to, table.view().max_raise_to


def test_doubling_has_one_blind_who_acts_last_and_one_doubling_before_the_flop():
    table = table_of(3, structure="doubling")
    assert (table.seat, table.view().pot, raise_range(table)) == (0, 1, (2, 2))
    assert not take_turns(table, RAISE).view().can_raise
    view = take_turns(table, CALL, CALL).view()
    assert (view.street, view.seat, view.pot, view.to_call, view.bet) == (1, 0, 6, 0, 2)


def test_doubling_stops_after_seven_doublings():
    table = take_turns(table_of(2, structure="doubling", stack=500), RAISE, CALL, *[RAISE] * 6)
    assert not table.view().can_raise
    assert take_turns(table, *[CALL] * 5).won == [128, -128]


def test_a_player_may_fold_when_staying_is_free():
    assert take_turns(table_of(2, structure="doubling"), CALL, FOLD).won == [1, -1]


def test_a_pot_limit_raise_is_the_pot_after_calling():
    table = table_of(3, structure="pot-limit", blinds=[1, 2])
    assert raise_range(table) == (4, 7)
    assert raise_range(take_turns(table, raise_to(7))) == (12, 23)


def test_a_straddle_acts_last_and_sets_the_least_raise():
    table = table_of(4, structure="no-limit", straddles=[4])
    assert (table.seat, table.view().to_call, raise_range(table)[0]) == (3, 4, 8)
    view = take_turns(table, CALL, CALL, CALL).view()
    assert (view.seat, view.street, view.to_call, view.can_raise) == (2, 0, 0, True)


def test_a_cap_limits_what_one_hand_can_cost():
    table = table_of(2, structure="no-limit", stack=500, cap=40)
    assert raise_range(table)[1] == 40
    assert take_turns(table, raise_to(40), CALL).won == [40, -40]


def test_the_big_blinds_ante_is_dead_money():
    table = table_of(3, structure="no-limit", big_blind_ante=2)
    assert (table.view().pot, table.view().to_call) == (5, 2)
    assert take_turns(table, raise_to(4), FOLD, FOLD).won == [-1, -4, 5]


@pytest.mark.parametrize(
    ("carry", "stacks"), [("reset", [10, 10]), ("rebuy", [20, 10]), ("elimination", None)]
)
def test_what_becomes_of_a_lost_stack(carry, stacks):
    table = take_turns(table_of(2, structure="no-limit", stack=10, carry=carry), raise_to(10), CALL)
    assert table.start_hand(1) == bool(stacks)
    if stacks:
        view = table.view()
        assert [left + paid for left, paid in zip(view.stacks, view.paid, strict=True)] == stacks


def test_blinds_rise():
    table = new_table("holdem", 2, betting={"blinds": [5, 10], "rise_every": 2, "rise_factor": 1.5})
    pots = []
    for hand in range(5):
        table.start_hand(hand)
        pots.append(table.view().pot)
        take_turns(table, FOLD)
    assert pots == [15, 15, 23, 23, 34]


def random_betting(rng, structure, seats):
    betting = {"structure": structure, "carry": rng.choice(["reset", "rebuy", "elimination"])}
    betting |= {
        "stack": [rng.randint(1, rng.choice([12, 150])) for _ in range(seats)],
        "ante": rng.randrange(2),
    }
    if structure != "doubling":
        betting |= {"blinds": [2, 4], "straddles": [8] * (seats > 2 and rng.random() < 0.3)}
    return betting | rng.choice([{}, {"cap": 33}, {"rise_every": 3}])


def verdict_on(table, action):
    """What the rules would say, and the total that it would come to, with the table left as it was."""
    before = bytes(table._table)
    verdict = table.act(action.code)
    move = table.record["spot"]["betting"]["moves"][table.common["move_count"] - 1].copy()
    ctypes.memmove(table._table, before, len(before))
    return verdict, move["total"]


@pytest.mark.parametrize("structure", STRUCTURES)
def test_random_legal_play(structure):
    rng = random.Random(structure)
    for seed in range(40):
        seats = rng.randint(2, 10)
        table = new_table("holdem", seats, seed, betting=random_betting(rng, structure, seats))
        for hand in range(6):
            if not table.start_hand(hand):
                break
            while table.seat is not None:
                view = table.view()
                least, most = view.min_raise_to, view.max_raise_to
                assert view.pot == sum(view.paid) and 0 <= view.to_call <= view.stack
                for total in (least - 1, least, most, most + 1, rng.randrange(200)):
                    verdict, played = verdict_on(table, raise_to(total))
                    assert (verdict == ACCEPTED) == (view.can_raise and least <= total <= most)
                    assert played == (
                        min(max(total, least), most) if view.can_raise else view.bet + view.to_call
                    )
                raises = [raise_to(rng.randint(least, most))] * 2 * view.can_raise
                take_turns(table, rng.choice([FOLD, CALL, CALL, CALL, *raises]))
            result = table.result(0)
            assert sum(table.won) == 0 and min(result.stacks) >= 0
            for seat, won in enumerate(table.won):
                own = result.paid[seat]
                assert -own <= won <= sum(min(paid, own) for paid in result.paid) - own
                assert won <= 0 or not result.folded[seat]


def odds(*arguments):
    return json.loads(arena_command("odds", "holdem", *arguments, "--json").stdout)


@pytest.mark.slow
def test_the_odds_command():
    aces = odds("a♠", "Ah", "--against", "KsKh")
    assert aces["quality"] == pytest.approx(85.2037, abs=5e-5) and aces["hand_class"] == "pair"
    assert aces["equity"] == pytest.approx(82.64, abs=0.005)  # the well-known figure with shared suits
    assert odds("AsAh", "--against", "3")["equity"] == pytest.approx(63.9, abs=0.2)
    assert odds()["counts"]["5 cards"]["full house"] == 3744
    twice = arena_command("odds", "holdem", "AsKd", "--against", "As2c")
    assert (twice.returncode, twice.stderr) == (2, "arena: The card As appears twice.\n")
