"""Blackjack's rules, on stacked shoes and against a naive twin."""

import math
import random
import re
from collections import Counter

import pytest
from support import new_table, take_turns

from arena import DECLINE, DOUBLE, HIT, INSURE, SIT_OUT, SPLIT, STAND, SURRENDER, ArenaError, bet
from arena.cards.deck import stack_deck
from arena.cards.notation import parse_cards
from arena.config.document import Document
from arena.games.actions import ILLEGAL, SAFE
from arena.games.blackjack.settings import BlackjackSettings

HI_LO = (1, 1, 1, 1, 1, 0, 0, 0, -1, -1)


def dealt(ranks, seats=1, betting=None, **rules):
    """Every seat has bet 10. The cards go to each seat, the dealer, each seat, the hole, and the draws."""
    table = new_table("blackjack", seats, rules=rules, betting=betting)
    stack_deck(table.record["deck"], [parse_cards(f"{rank}s")[0] for rank in ranks.split()])
    table.start_hand(0)
    return take_turns(table, *[bet(10)] * seats)


def value(card):
    return 11 if card.rank == 14 else min(card.rank, 10)


def total(values):
    total, aces = sum(values), values.count(11)
    while total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, aces > 0


@pytest.mark.parametrize(
    ("ranks", "actions", "rules", "won"),
    [
        pytest.param("A T A 7 A 6", [HIT, HIT, STAND], {}, 10, id="three aces and a six are soft 19"),
        pytest.param("T A 8 4 7 8", [DECLINE, STAND], {}, -10, id="the dealer's ace turns hard"),
        pytest.param("A T A 9 K 9", [SPLIT], {}, 20, id="21 after a split is no natural"),
        pytest.param("A 7 K 4 T", [], {}, 15, id="a natural"),
        pytest.param("A 7 K 4 T", [], {"peek": False}, 15, id="a natural with no hole card"),
        pytest.param("7 A 7 7 K", [DECLINE, HIT], {"peek": False}, -10, id="a natural beats a drawn 21"),
        pytest.param("8 9 8 T 6 T A", [SPLIT, HIT, STAND], {}, -10, id="each hand is settled alone"),
        pytest.param("T 6 6 T T T", [HIT], {}, -10, id="a bust loses though the dealer would bust"),
        pytest.param("A T K A", [], {}, 0, id="two naturals push"),
        pytest.param("A 7 K 4", [], {"natural_pays": "6:5"}, 12, id="six to five"),
        pytest.param("T 6 7 A 4", [STAND], {}, 0, id="standing on soft 17"),
        pytest.param("T 6 7 A 4", [STAND], {"hit_soft_17": True}, -10, id="hitting soft 17"),
        pytest.param("5 6 6 T 2 T", [DOUBLE], {}, 20, id="a double takes one card"),
        pytest.param("5 T 6 9 A", [DOUBLE], {"peek": False}, -20, id="no hole card loses the double"),
        pytest.param("T T 6 9", [SURRENDER], {"surrender": True}, -5, id="surrender"),
        pytest.param("T T 6 A", [SURRENDER], {"surrender": True, "peek": False}, -10, id="surrender is late"),
        pytest.param("T A 9 K", [INSURE], {}, 0, id="insurance pays"),
        pytest.param("T A 9 7", [INSURE, STAND], {}, 5, id="insurance loses"),
        pytest.param("A A K K", [INSURE], {}, 10, id="even money"),
        pytest.param("A A K 7", [INSURE], {"natural_pays": "6:5"}, 7, id="an insured natural at 6:5"),
        pytest.param("A A K 7", [INSURE], {"natural_pays": "6:5", "even_money": True}, 10, id="even at 6:5"),
        pytest.param("T A 9 K", [], {"insurance": False}, -10, id="no insurance"),
        pytest.param("A T A 9 A 9", [SPLIT], {}, 0, id="aces split once"),
        pytest.param("A T A 9 A 9 9 9", [SPLIT, SPLIT], {"resplit_aces": True}, 30, id="aces resplit"),
        pytest.param("A T A 9 5 5 T", [SPLIT, HIT], {"hit_split_aces": True}, 20, id="split aces hit"),
    ],
)
def test_a_round_pays_what_it_should(ranks, actions, rules, won):
    table = take_turns(dealt(ranks, **rules), *actions)
    assert table.seat is None
    assert table.result(0).won == won


@pytest.mark.parametrize(
    ("ranks", "actions", "rules", "allowed"),
    [
        ("4 6 4 T K", [HIT], {"surrender": True}, "hit stand"),
        ("K 6 T T", [], {"surrender": True}, "hit stand double split surrender"),
        ("8 6 8 T 3", [SPLIT], {"surrender": True}, "hit stand double"),
        ("8 6 8 T 8", [SPLIT], {"double_after_split": False}, "hit stand split"),
        ("8 6 8 T 8", [SPLIT], {"split_hands": 2}, "hit stand double"),
        ("8 6 8 T", [], {"split_hands": 1, "double": "none"}, "hit stand"),
        ("A 6 A T A", [SPLIT], {"resplit_aces": True}, "stand split"),
        ("5 6 4 T", [], {"double": "9-11"}, "hit stand double"),
        ("5 6 4 T", [], {"double": [10, 11]}, "hit stand"),
        ("A 6 8 T", [], {"double": "9-11"}, "hit stand"),
        ("8 6 8 T", [], {"betting": {"bankroll": 19}}, "hit stand"),
        ("8 A 8 5", [], {"betting": {"bankroll": 14}}, "hit stand"),
    ],
)
def test_only_the_allowed_plays_are_offered_and_taken(ranks, actions, rules, allowed):
    table = take_turns(dealt(ranks, **rules), *actions)
    assert list(table.view()._choices()) == allowed.split()
    for action in (HIT, DOUBLE, SPLIT, SURRENDER, INSURE, SIT_OUT, bet(10)):
        if repr(action).lower() not in allowed:
            assert table.act(action.code) == ILLEGAL


def test_a_split_hand_has_its_second_card_before_it_may_double():
    table = take_turns(dealt("8 6 8 T 3 9 2"), SPLIT)
    assert [value(card) for card in table.view().cards] == [8, 3]
    assert [value(card) for card in take_turns(table, DOUBLE).view().cards] == [8, 2]


@pytest.mark.parametrize("action", [STAND, HIT])
def test_the_second_seat_still_sees_one_dealer_card(action):
    view = take_turns(dealt("T 9 6 T 7 5 K", seats=2), action).view()
    assert view.seat == 1 and len(view.dealer_cards) == 1
    assert view.count_seen(5) == 0 and 5 not in map(value, view.exposed)


def test_bets_are_clamped_and_a_bankroll_runs_out():
    table = new_table("blackjack", 3, betting={"min_bet": 5, "max_bet": 50, "bankroll": 60})
    stack_deck(table.record["deck"], parse_cards("2c 3c 4c Tc 2d 3d 4d Td 5c 6c 7c Th 5d 6d 7d Ts"))
    table.start_hand(0)
    assert [table.act(bet(amount).code) > 0 for amount in (1, 20.9, 70)] == [True, False, True]
    assert table.view().first_bets == (5, 20, 50)
    take_turns(table, STAND, STAND, STAND).start_hand(1)
    assert take_turns(table, SIT_OUT, SIT_OUT).view().bankroll == 10
    table.act(bet(50).code)
    assert take_turns(table, STAND).result(2).bankroll == 0
    table.start_hand(2)
    assert take_turns(table, bet(5), bet(5)).view().decision != "bet"


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (1, {}),
        (3, {"decks": 1, "hit_soft_17": True, "peek": False, "surrender": True}),
        (7, {"decks": 1, "penetration": 1, "resplit_aces": True, "natural_pays": "6:5"}),
    ],
)
@pytest.mark.slow
def test_random_play_agrees_with_a_naive_croupier_and_a_naive_counter(seats, rules):
    rng, table = random.Random(1), new_table("blackjack", seats, rules=rules)
    seen, shuffles, refills = Counter(), 0, 0
    for hand in range(1000):
        table.start_hand(hand)
        if table.view().shuffled:
            seen, shuffles = Counter(), shuffles + 1
        actions = {seat: [] for seat in range(seats)}
        while table.seat is not None:
            view = table.view()
            if view.shuffles > shuffles:
                seen, shuffles, refills = Counter(), view.shuffles, refills + 1
            counted = seen + Counter(map(value, view.exposed))
            assert [view.count_seen(each) for each in range(2, 12)] == [
                counted[each] for each in range(2, 12)
            ]
            assert view.running_count(HI_LO) == sum(HI_LO[each - 2] * n for each, n in counted.items())
            assert view.cards_left == sum(view.shoe) - counted.total()
            assert (view.total, view.soft) == total([value(card) for card in view.cards])
            action = rng.choice(list(view._choices().values()))
            actions[view.seat].append(action)
            take_turns(table, action)
        for seat in range(seats):
            assert table.result(seat).won == pytest.approx(naive_winnings(table, seat, actions[seat], rules))
        result = table.result(0)
        seen, shuffles = (seen if result.shuffles == shuffles else Counter()), result.shuffles
        seen += Counter(map(value, result.exposed))
        assert all(count <= result.shoe[each] for each, count in seen.items()) or len(result.exposed) > 52
    assert shuffles > 10 and (seats < 7 or refills > 10)


def naive_winnings(table, seat, actions, rules):
    result = table.result(seat)
    if actions == [SIT_OUT]:
        return 0
    stake, dealer = result.first_bets[seat], [value(card) for card in result.dealer_cards]
    assert all(
        total(dealer[:held])[0] < 17 or (total(dealer[:held]) == (17, True) and rules.get("hit_soft_17"))
        for held in range(2, len(dealer))
    )
    hands = [[value(card) for card in parse_words(text)] for text in cards_shown(table, seat)]
    dealer_natural, natural = sorted(dealer) == [10, 11], [sorted(hand) for hand in hands] == [[10, 11]]
    won = (stake if dealer_natural else -stake / 2) * (INSURE in actions)
    if natural:
        return won + (not dealer_natural) * stake * (1.2 if "natural_pays" in rules else 1.5)
    if SURRENDER in actions:
        return won - stake * (1 if dealer_natural else 0.5)
    stakes = table.record["boxes"][seat]["hands"]["stake"][: len(hands)] / 10
    assert sum(stakes) == stake * (1 + actions.count(DOUBLE) + actions.count(SPLIT))
    for hand, at_stake in zip(hands, stakes, strict=True):
        own, house = total(hand)[0], total(dealer)[0]
        if own > 21 or dealer_natural:
            won -= at_stake
        else:
            assert house >= 17
            won += at_stake if house > 21 or own > house else -at_stake * (own < house)
    return won


def cards_shown(table, seat):
    return table.game.scene(table.record).places[seat].cards.split("|")


def parse_words(text):
    return [card for word in text.split() for card in parse_cards(word)]


def bets_seen(rounds, action=SAFE, seed=0, **rules):
    """The view at each bet, and the cards of its round."""
    table = new_table("blackjack", 1, seed, rules=rules)
    for hand in range(rounds):
        table.start_hand(hand)
        view = table.view()
        while table.seat is not None:
            if table.act(action) == ILLEGAL:
                table.act(SAFE)
        yield view, table.result(0).exposed


@pytest.mark.parametrize(
    ("rules", "fewest"), [({"penetration": "50%"}, 27), ({"shuffle_below": 25}, 25), ({}, 14)]
)
def test_the_shoe_is_shuffled_at_the_cut_card_and_not_before(rules, fewest):
    left = 0
    for view, cards in bets_seen(400, decks=1, **rules):
        assert view.shuffled == (left < fewest)
        left = view.cards_left - len(cards)


def test_a_counting_dealer_shuffles_away_the_rich_shoes_only():
    counts = [view.true_count(HI_LO) for view, _ in bets_seen(2000, counting_dealer=True)]
    assert 0.5 < max(counts) < 1 and min(counts) < -3


def test_the_shoe_moves_on_for_a_lone_seat_that_sits_out():
    views = [view for view, _ in bets_seen(3, SIT_OUT.code)]
    assert views[2].cards_left <= views[1].cards_left - 4 <= 312 - 8


def test_players_who_take_different_cards_still_meet_the_same_shoes():
    standing, hitting = (
        [cards[:3] for view, cards in bets_seen(600, action, decks=1, penetration=1) if view.shuffled]
        for action in (SAFE, HIT.code)
    )
    assert len(standing) > 40 and standing[:40] == hitting[:40]


def test_every_card_is_as_likely_in_each_place_of_a_shoe():
    places, place = Counter(), 0
    for view, cards in bets_seen(20_000, decks=1, penetration=1, peek=False):
        place = 0 if view.shuffled else place
        places.update((at // 13, card) for at, card in enumerate(cards, place))  # a fifth row is the refill
        place += len(cards)
    for row in range(5):
        counts = [places[row, card] for card in range(52)]
        mean = sum(counts) / 52
        assert sum((count - mean) ** 2 / mean for count in counts) < 51 + 4 * math.sqrt(2 * 51)


def test_a_shoe_may_have_any_composition():
    drawn = Counter(
        value(card) for _, cards in bets_seen(300, decks=1, shoe={5: 0, "T": 36}) for card in cards
    )
    assert drawn[5] == 0 and drawn[10] / drawn.total() == pytest.approx(36 / 68, abs=0.03)


@pytest.mark.parametrize(
    ("words", "action"),
    [("25", bet(25)), ("I bet 1,000", bet(1000)), ("bet", bet(10)), ("Sit out.", SIT_OUT)],
)
def test_a_bet_is_read_from_words(words, action):
    table = new_table("blackjack", 1)
    table.start_hand(0)
    assert table.view().action_from(words) == action


@pytest.mark.parametrize(
    ("words", "action"),
    [
        ("s", STAND),
        ("Hit!", HIT),
        ("The dealer has a weak card. Action: stand", STAND),
        ("another card", HIT),
    ],
)
def test_a_play_is_read_from_words(words, action):
    assert dealt("T 5 3 9").view().action_from(words) == action


def test_a_spot_and_its_result_are_told_in_words():
    table = take_turns(dealt("8 9 8 T 6 T A"), SPLIT)
    assert str(table.view()) == (
        "Seat 0 has bet 10, and holds 8s 6s (hard 14, one of 2 hands) against the dealer's 9s. "
        "Also on the table: 8s. May hit, stand or double."
    )
    assert str(take_turns(table, HIT, STAND).result(0)) == (
        "The dealer has 9s Ts (19). Seat 0 has 8s 6s Ts (24) and 8s As (19), and loses 10."
    )


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"rules": {"decks": 9}}, "rules.decks"),
        ({"rules": {"natural_pays": "4:3"}}, "whole tenths"),
        ({"rules": {"double": "9, 11"}}, "range of hard totals"),
        ({"rules": {"double": [9, 11]}}, "range of hard totals"),
        ({"rules": {"shoe": {"K": 4}}}, "10 stands for the court cards"),
        ({"rules": {"decks": 8, "shoe": {"A": 33}}}, "has 417 cards"),
        ({"rules": {"shuffle": "below"}}, "shuffle_below: 25"),
        ({"rules": {"penetration": 0.5, "shuffle_below": 9}}, "can't be given with a penetration"),
        ({"betting": {"bankroll": 5}}, "betting.bankroll: is below the minimum bet"),
    ],
)
def test_a_bad_setting_is_named(sections, message):
    with pytest.raises(ArenaError, match=re.escape(message)):
        Document(sections).validate(BlackjackSettings)
