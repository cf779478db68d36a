"""The rules of brag, case by case and in random play. Seat 0 acts first, and the last seat deals."""

import ctypes
import random

import pytest
from support import dealt, new_table, samples_for, take_turns

from arena import CALL, FOLD, LOOK, RAISE, SEE, ArenaError, raise_to
from arena.games.actions import ACCEPTED, ILLEGAL, SAFE
from arena.games.state import IllegalAction

PRILE, RUN, PAIR, SAME_PAIR, JUNK = "7c 7d 7h", "9c Td Jh", "Ac Ad 4h", "Ah As 4s", "2c 5d 8h"


def bell(*hands, **betting):
    return dealt("brag", len(hands), " ".join(hands), betting=betting)


def traditional(*hands, rules=None, **betting):
    """An ante of 1, and a stake of 2 that may be raised to 10."""
    return dealt(
        "brag", len(hands), " ".join(hands), betting={"structure": "traditional", **betting}, rules=rules
    )


def shown(table):
    return [hand.seat for hand in table.result(0).shown]


def refused(table, action, rule="isn't allowed"):
    with pytest.raises(IllegalAction, match=rule):
        take_turns(table, action)
    return True


class TestBellsRules:
    def test_the_last_player_left_wins_unseen_and_without_paying(self):
        table = take_turns(bell(PRILE, RUN, JUNK), FOLD, FOLD)
        assert (table.won, shown(table)) == ([-1, -1, 2], [])

    def test_two_left_show_only_at_the_end_of_the_round(self):
        table = take_turns(bell(PAIR, PRILE, RUN), CALL, FOLD)
        assert table.seat == 2
        assert (take_turns(table, CALL).won, shown(table)) == ([-2, -1, 3], [0, 2])

    def test_three_left_play_another_round(self):
        view = take_turns(bell(PAIR, PRILE, RUN, JUNK), FOLD, CALL, CALL, CALL).view()
        assert (view.seat, view.round, view.round_players, view.to_call, view.pot) == (1, 2, 3, 1, 7)

    def test_all_show_at_the_cap(self):
        table = take_turns(bell(PAIR, PRILE, RUN, rounds=3), *[CALL] * 9)
        assert (table.won, shown(table)) == ([-4, 8, -4], [0, 1, 2])

    def test_ties_split_and_the_spare_chip_goes_to_the_buttons_left(self):
        assert take_turns(bell(PAIR, SAME_PAIR, JUNK), CALL, CALL, FOLD).won == [1, 0, -1]

    def test_a_player_who_cannot_pay_forces_the_showdown_and_wins_only_what_he_matched(self):
        table = take_turns(bell(RUN, PRILE, PAIR, stack=[9, 2, 9]), CALL, CALL, CALL, CALL)
        assert (table.won, shown(table)) == ([-2, 4, -2], [0, 1, 2])

    def test_the_deal_rotates(self):
        table, first = new_table("brag", 3), []
        for hand in range(4):
            table.start_hand(hand)
            first.append(table.seat)
            take_turns(table, FOLD, FOLD)
        assert first == [0, 1, 2, 0]

    def test_there_is_no_raising_seeing_or_looking(self):
        table = bell(PAIR, RUN)
        assert refused(table, RAISE, "no raising") and refused(table, SEE) and refused(table, LOOK)
        assert table.act(RAISE.code) > ACCEPTED and table.view().pot == 3

    def test_the_first_bidder_is_counted_among_those_who_began_the_round(self):
        table, places = bell(PAIR, PRILE, RUN, JUNK), []
        for action in FOLD, CALL, CALL, CALL, FOLD, CALL, CALL:
            places.append(table.view().first_bidder)
            take_turns(table, action)
        assert places == [1, 2, 2, 2, 1, 2, 2]


class TestRaising:
    def test_each_bet_matches_the_last_and_earlier_payments_do_not_count(self):
        view = take_turns(traditional(PAIR, RUN, JUNK), CALL, raise_to(5), CALL).view()
        assert (view.seat, view.to_call, view.pot, view.min_raise_to, view.max_raise_to) == (0, 5, 15, 6, 10)

    def test_the_limit_and_the_stack_bound_a_raise(self):
        table = traditional(PAIR, RUN, JUNK, stack=[50, 6, 50])
        assert refused(table, raise_to(11), "largest") and refused(table, raise_to(2), "smallest")
        assert take_turns(table, CALL).view().max_raise_to == 5
        assert refused(take_turns(table, CALL, raise_to(10)), RAISE, "capped")

    def test_two_play_on_until_the_cap_where_a_tie_splits(self):
        assert take_turns(traditional(PAIR, SAME_PAIR, rounds=3), *[CALL] * 6).won == [0, 0]


class TestSeeing:
    def test_it_needs_exactly_two_left(self):
        table = traditional(PAIR, RUN, JUNK)
        assert refused(table, SEE) and take_turns(table, FOLD).view().can_see

    @pytest.mark.parametrize(("seer", "won"), [(RUN, [-4, 4]), (JUNK, [7, -7]), (SAME_PAIR, [7, -7])])
    def test_it_costs_double_and_loses_a_tie(self, seer, won):
        table = take_turns(traditional(PAIR, seer), raise_to(3), SEE)
        assert (table.won, shown(table)) == (won, [0, 1])

    def test_it_needs_the_chips(self):
        assert refused(traditional(PAIR, RUN, stack=[4, 9]), SEE)
        assert take_turns(traditional(PAIR, RUN, stack=[5, 9]), SEE).won == [-5, 5]


class TestBlindPlay:
    def test_it_is_off_unless_asked_for(self):
        table = traditional(PAIR, RUN)
        assert not table.view().blind and refused(table, LOOK)

    def test_a_blind_player_is_shown_nothing_of_his_cards(self):
        good, bad = (traditional(hand, RUN, start_blind=True).view() for hand in (PRILE, JUNK))
        assert good._data == bad._data and (good.cards, good.quality, good.percentile) == ((), 50, 50)

    def test_he_may_look_and_then_acts_as_an_open_player(self):
        table = traditional(PRILE, RUN, start_blind=True)
        assert table.view().to_call == 1
        view = take_turns(table, LOOK).view()
        assert (view.seat, view.to_call, len(view.cards), view.blind, view.is_blind(1)) == (
            0,
            2,
            3,
            False,
            True,
        )
        assert refused(table, LOOK)

    def test_he_pays_half_rounded_up(self):
        table = take_turns(traditional(PAIR, RUN, JUNK, start_blind=True), LOOK, raise_to(5))
        assert table.view().to_call == 3
        assert take_turns(table, CALL, LOOK).view().to_call == 5

    def test_his_raise_counts_double_up_to_the_limit(self):
        table = traditional(PAIR, RUN, start_blind=True)
        assert (table.view().min_raise_to, table.view().max_raise_to) == (2, 5)
        assert take_turns(table, raise_to(4), LOOK).view().to_call == 8

    def test_an_open_player_cannot_see_him_but_he_can_see_anyone(self):
        table = take_turns(traditional(PAIR, RUN, start_blind=True), LOOK)
        assert refused(table, SEE)
        assert take_turns(table, CALL, SEE).won == [-3, 3]
        assert take_turns(traditional(PAIR, RUN, start_blind=True), SEE).won == [-3, 3]

    def test_the_view_says_in_words_who_is_blind_and_what_is_wild(self):
        table = take_turns(
            traditional(PAIR, RUN, JUNK, start_blind=True, rules={"wild": ["Js", "Jc"]}), LOOK, CALL
        )
        assert "May look. Blind: seat 1, seat 2. Wild: Jc Js." in str(table.view())


class TestCoveringThePot:
    @pytest.mark.parametrize(
        ("coverer", "won"), [(PRILE, [6, -1, -5]), (JUNK, [-3, 8, -5]), (SAME_PAIR, [-3, 8, -5])]
    )
    def test_the_new_pots_winner_meets_the_coverer_for_the_old_and_wins_a_tie(self, coverer, won):
        table = traditional(coverer, PAIR, "3c 6d 9h", stack=[3, 50, 50])
        take_turns(table, CALL, CALL, CALL)  # seat 0 now has nothing, and covers a pot of 9
        assert (table.seat, table.view().can_see) == (1, True)
        take_turns(table, CALL, CALL, CALL, FOLD)
        assert table.won == won
        assert shown(table) == [0, 1]

    def test_a_player_short_of_the_stake_pays_what_he_has(self):
        table = take_turns(traditional(RUN, PRILE, JUNK, stack=[50, 3, 50]), raise_to(6))
        assert table.view().to_call == 2
        assert take_turns(table, CALL, CALL, SEE).won == [-1, 8, -7]

    def test_with_one_bidder_left_they_show_at_once(self):
        assert take_turns(traditional(RUN, PRILE, stack=[50, 3]), raise_to(6), CALL).won == [-7, 7]

    @pytest.mark.parametrize(
        ("first", "second", "won"), [(PRILE, RUN, [3, -1, -1, -1]), (RUN, PRILE, [-2, 4, -1, -1])]
    )
    def test_each_coverer_has_a_pot_of_his_own(self, first, second, won):
        table = traditional(first, second, PAIR, JUNK, stack=[2, 2, 50, 50])
        assert take_turns(table, CALL, CALL, CALL, FOLD).won == won


class TestWildCards:
    def test_a_wild_card_makes_the_best_hand(self):
        assert take_turns(traditional("2c 6d 6h", RUN, rules={"wild": 2}), SEE).won == [1, -1]

    def test_between_equal_hands_fewer_wilds_win(self):
        assert take_turns(traditional("9d Th Js", "2c Ts Jd", rules={"wild": 2}), SEE).won == [-5, 5]
        assert take_turns(traditional("Qd Th Js", "2c Ts Jd", rules={"wild": 2}), SEE).won == [1, -1]

    def test_a_bot_can_tell_which_they_are(self):
        view = traditional("2c 6d Js", RUN, rules={"wild": [2, "Js"]}).view()
        assert [view.is_wild(card) for card in view.cards] == [True, False, True]


@pytest.mark.parametrize(
    ("sections", "key"),
    [
        ({"betting": {"start_blind": True}}, "betting.start_blind"),
        ({"betting": {"max_bet": 5}}, "betting.max_bet"),
        ({"betting": {"structure": "traditional", "min_bet": 4, "max_bet": 3}}, "betting.max_bet"),
        ({"betting": {"rounds": 0}}, "betting.rounds"),
        ({"betting": {"stack": [5, 5, 5]}}, "betting.stack"),
        ({"rules": {"wild": ["joker"]}}, "rules.wild"),
        ({"rules": {"wild": [""]}}, "rules.wild"),
    ],
)
def test_a_bad_setting_is_named(play, sections, key):
    with pytest.raises(ArenaError, match=key):
        play(["caller", "folder"], game="brag", **sections)


def verdict_on(table, action):
    """Leaves the table as it was."""
    before = bytes(table._table)
    verdict = table.act(action.code)
    assert verdict != ILLEGAL or bytes(table._table) == before
    ctypes.memmove(table._table, before, len(before))
    return verdict


RANDOM_TABLES = [
    *samples_for("brag")["tables"],
    {
        "seats": 6,
        "betting": {
            "structure": "traditional",
            "start_blind": True,
            "min_bet": 3,
            "max_bet": 7,
            "stack": [1, 2, 5, 9, 14, 40],
        },
    },
    {"seats": 5, "betting": {"ante": 2, "min_bet": 3, "stack": [1, 4, 7, 12, 40], "carry": "rebuy"}},
]


@pytest.mark.parametrize("settings", RANDOM_TABLES)
def test_random_play_conserves_chips_and_accepts_exactly_what_the_view_allows(settings):
    rng, decisions = random.Random(1), 0
    for seed in range(8):
        table = new_table("brag", seed=seed, **settings)
        for hand in range(12):
            if not table.start_hand(hand):
                break
            chips = table.record["spot"]["betting"]["bankrolls"].sum()
            while table.seat is not None:
                view, decisions = table.view(), decisions + 1
                assert sum(view.stacks) + view.pot == chips and view.pot == sum(view.paid)
                assert 0 < view.to_call <= view.stack and not view.folded[view.seat]
                legal = {FOLD: True, CALL: True, RAISE: view.can_raise, SEE: view.can_see, LOOK: view.blind}
                for total in (
                    view.min_raise_to - 1,
                    view.min_raise_to,
                    view.max_raise_to,
                    view.max_raise_to + 1,
                ):
                    legal[raise_to(total)] = (
                        view.can_raise and view.min_raise_to <= total <= view.max_raise_to
                    )
                assert {action: verdict_on(table, action) == ACCEPTED for action in legal} == legal
                take_turns(table, rng.choice([CALL] * 3 + [action for action in legal if legal[action]]))
            result = table.result(0)
            assert sum(table.won) == 0 and sum(result.stacks) == chips and min(result.stacks) >= 0
            assert all(
                won == -paid
                for won, paid, out in zip(table.won, result.paid, result.folded, strict=True)
                if out
            )
            assert len(result.shown) == (result.players_in if result.players_in > 1 else 0)
    assert decisions > 100


def test_a_fault_drops_the_hand():
    table = bell(PRILE, JUNK)
    assert table.act(SAFE) == ACCEPTED and table.won == [-1, 1]
