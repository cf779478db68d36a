import random

import pytest
from support import ROOT, dealt, new_table, take_turns

import arena
from arena import DOUBLE, HIT, SPLIT, STAND, THROW_REST, ArenaError, Card, bet, throw_in
from arena.cards.deck import fill_deck
from arena.cards.notation import parse_cards, spell
from arena.games.state import IllegalAction
from arena.players.finding import find_bot


def round_of(seats, cards, *actions, **sections):
    """The last seat deals, one card at a time."""
    return take_turns(dealt("pontoon", seats, cards, **sections), *actions)


def play_out(table, bots):
    while table.seat is not None:
        take_turns(table, bots[table.seat].act(table.view()))
    return table


def built_in(name):
    return find_bot(name, "pontoon", ROOT).bot()


@pytest.mark.parametrize(
    ("cards", "actions", "won"),
    [
        pytest.param("Kc Kd 8c 8d", [STAND, STAND], -1, id="the dealer wins a tie"),
        pytest.param("Kc Kd 9c 8d", [STAND, STAND], 1, id="a win pays evens"),
        pytest.param("Kc Kd 6c 6d Qh", [HIT], -1, id="a bust loses at once"),
        pytest.param("Kc Kd 2c Qd 5h", [STAND, HIT], 1, id="the dealer plays as he likes"),
        pytest.param("Ac Kd Kc Qd", [], 2, id="a natural pays two to one"),
        pytest.param("Ac Ad Kc Qd", [], -1, id="the dealer's natural beats one"),
        pytest.param("6c Kd 5c Qd Kh", [DOUBLE, STAND], 2, id="a double"),
        pytest.param("Kc Kd 5c 6d Kh Ks", [DOUBLE, HIT], -2, id="a doubled bust loses to a bust"),
        pytest.param("Ac Kd Ah Qd Kh Ks", [SPLIT, STAND, STAND, STAND], 2, id="a split 21 is no natural"),
        pytest.param("8c Kd 8h 6d 7h 9s Qh Js", [SPLIT, HIT, STAND, HIT], 0, id="split hands settle alone"),
    ],
)
def test_rounds_pay_as_the_rules_say(cards, actions, won):
    table = round_of(2, cards, *actions)
    assert (table.seat, table.won) == (None, [won, -won])


@pytest.mark.parametrize(
    ("cards", "actions"),
    [
        pytest.param("4c Kd 4h Qd 2h", [HIT, SPLIT], id="a split after a hit"),
        pytest.param("4c Kd 5h Qd 2h", [HIT, DOUBLE], id="a double after a hit"),
        pytest.param("8c Kd 8h Qd 8s 2h", [SPLIT, SPLIT], id="a third hand"),
        pytest.param("Kc 5d Qh 5h", [STAND, DOUBLE], id="the dealer's double"),
        pytest.param("Kc 5d Qh 5h", [STAND, SPLIT], id="the dealer's split"),
    ],
)
def test_what_is_not_allowed(cards, actions):
    table = round_of(2, cards, *actions[:-1])
    with pytest.raises(IllegalAction, match="isn't allowed"):
        take_turns(table, actions[-1])


@pytest.mark.parametrize(
    ("cards", "deal", "next_dealer"),
    [
        ("9c Ac Ad 9d Kc Kd Qd Qh", "passes", 1),
        ("9c Ac Ad Ah Kc Kd Qd Qh", "passes", 3),
        ("9c 8c 8d 9d Kc Kd Qd Qh", "passes", 3),
        ("9c Ac Ad 9d Kc Kd Qd Qh", "stays", 3),
        ("9c Ac Ad 9d Kc Kd Qd Qh", "rotates", 0),
    ],
)
def test_who_deals_next(cards, deal, next_dealer):
    table = play_out(round_of(4, cards, rules={"deal": deal}), [built_in("bell")] * 4)
    table.start_hand(1)
    assert (table.result(0) if table.over else table.view()).dealer == next_dealer  # a natural ends it


def test_bets_come_first_and_only_hands_that_could_win_are_shown():
    table = round_of(3, "Kc 9c Kd 6c 9h Qd Qh", bet(5), bet(3), HIT, STAND, betting={"max_bet": 5})
    view = table.view()
    assert (view.banking, view.bets, view.live_hands, view.card_counts) == (
        True,
        (5, 3, 0),
        (0, 1, 0),
        (3, 2, 2),
    )
    assert take_turns(table, STAND).won == [-5, -3, 8]
    assert spell(table.result(1).exposed) == "9c 9h Kd Qd"
    assert spell(table.result(0).cards) == "Kc 6c Qh"


def test_nobody_draws_from_an_empty_deck():
    table = new_table("pontoon", 2)
    fill_deck(table.record["deck"], parse_cards("2c 3d 2h 4d 5s"))
    table.record["deck"]["stacked"] = True
    table.start_hand(0)
    assert list(table.view()._choices()) == ["hit", "stand", "double"]
    assert list(take_turns(table, HIT).view()._choices()) == ["stand"]


def total(hand):
    return sum(hand) + 10 * (1 in hand and sum(hand) <= 11)


def naive_round(pack, seats):
    """The rules and Bell's advice again, from their description. Returns each player's gain."""
    cards = iter(pack[2 * seats :])
    *players, dealer = ([pack[seat], pack[seats + seat]] for seat in range(seats))
    if total(dealer) == 21:
        return [-1] * len(players)

    def draw_to(hand):
        while total(hand) < (18 if total(hand) > sum(hand) else 17):
            hand.append(next(cards))
        return total(hand)

    results = []
    for first in players:
        hands = [[card, next(cards)] for card in first] if first in ([1, 1], [8, 8]) else [first]
        natural = total(first) == 21
        results.append(
            None
            if natural
            else [
                (2, total([*hand, next(cards)])) if total(hand) in (10, 11) else (1, draw_to(hand))
                for hand in hands
            ]
        )
    to_beat = draw_to(dealer)
    return [
        2
        if hands is None
        else sum(stake * (1 if got <= 21 and not got <= to_beat <= 21 else -1) for stake, got in hands)
        for hands in results
    ]


def test_rounds_agree_with_a_naive_twin():
    rng, bots = random.Random(1), [built_in("bell")] * 5
    for _ in range(1500):
        seats, pack = rng.randint(2, 5), [Card(card) for card in rng.sample(range(52), 52)]
        values = [1 if card.rank == 14 else min(card.rank, 10) for card in pack]
        assert play_out(round_of(seats, spell(pack)), bots).won[:-1] == naive_round(values, seats), pack


def test_the_dealer_has_an_edge_of_over_a_tenth_which_the_passing_deal_evens_out(tmp_path):
    run = arena.tournament(
        "pontoon-dealer", set={"tournament.hands": 1_000_000}, workers=1, out=tmp_path / "run"
    )
    for row in run.rows("roles"):
        assert 10 < row["dealer_low"] < row["dealer_edge"] < row["dealer_high"] < 13
        assert row["deals"] == pytest.approx(25, abs=0.7)
        assert row["naturals"] == pytest.approx(100 * 64 / 1326, abs=0.07)
    assert all(abs(row["mean"]) < 2 * (row["high"] - row["mean"]) for row in run.rows("leaderboard"))


def lazily_shuffled(cards, **rules):
    """Four seats, whose second deal is the first one's cards just as they were gathered."""
    table = new_table("pontoon", 4, rules=rules, shuffling={"riffles": 0, "cut": False})
    deck, top = table.record["deck"], parse_cards(cards)
    fill_deck(deck, [*top, *(card for card in range(52) if card not in top)])
    deck["shuffles"] = 1
    table.start_hand(0)
    return table


SOFT_START = "Ac 9c 9d 9h 2c Kc Kd Kh 2d 3h Qs"
"""Seat 0 has an ace and a 2, and can draw a 2, a 3 and a queen. The others have 19."""


def test_the_stacker_collects_an_ace_and_a_ten_that_then_fall_to_one_seat():
    table = lazily_shuffled(SOFT_START, stacking=True)
    play_out(table, [built_in("stacker"), *[built_in("bell")] * 3])
    table.start_hand(1)
    assert spell(table.record["deck"]["cards"][:7].tolist()) == "9h Kh Ac 2c 2d 3h Qs"
    assert table.record["players"]["natural"][:4].tolist() == [False, False, True, False]


def test_without_stacking_each_seat_throws_in_its_cards_sorted():
    table = take_turns(lazily_shuffled(SOFT_START), HIT, *[STAND] * 4)
    table.start_hand(1)
    assert spell(table.record["deck"]["cards"][:9].tolist()) == "9h Kh 2c 2d Ac 9c Kc 9d Kd"


def test_one_throws_only_ones_own_cards_and_can_name_them():
    table = take_turns(lazily_shuffled(SOFT_START, stacking=True), HIT, *[STAND] * 4, THROW_REST)
    view, (ace, king) = table.view(), parse_cards("Ac Kc")
    assert (view.decision, spell(view.cards)) == ("throw", "2c 2d Ac")
    assert {view.action_from(text) for text in ("throw in Ac", "A♣", "the ace")} == {throw_in(ace)}
    for card in (king, 64 + ace):
        with pytest.raises(IllegalAction):
            take_turns(table, throw_in(card))
    assert take_turns(table, throw_in(ace)).view().thrown == 1


def test_stacking_needs_an_imperfect_shuffle(play):
    with pytest.raises(ArenaError, match=r"rules\.stacking: has no effect under a perfect shuffle"):
        play(["bell", "stacker"], game="pontoon", rules={"stacking": True})
