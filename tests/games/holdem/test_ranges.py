"""Ranges, equity between them, hands' values and draws, beside eval7 and plain counting."""

import json
import random
from itertools import combinations, product

import eval7
import pytest
from support import arena_command

import arena
from arena import CALL, FOLD, RAISE, ArenaError, Bot, Card, compiled, equity, hand_value
from arena.cards.masks import mask_of
from arena.cards.notation import parse_cards
from arena.cards.ranges import is_range, ranges_of

THEIRS = [eval7.Card(repr(Card(card))) for card in range(52)]
TIGHT = "TT+, AQs+, AKo, KQs:0.5"


def weights(text):
    (parsed,) = ranges_of((text,))
    size = parsed["size"]
    return dict(zip(parsed["hands"][:size].tolist(), parsed["weights"][:size].tolist(), strict=True))


def their_hands(text):
    return [([THEIRS.index(card) for card in hand], weight) for hand, weight in eval7.HandRange(text).hands]


def their_value(cards):
    return eval7.evaluate([THEIRS[card] for card in cards])


def counted(texts, board):
    """The first range's share, over every deal and every way to finish the board."""
    board, total, weight_in_all = parse_cards(board), 0, 0
    for deal in product(*map(their_hands, texts)):
        used, weight = {*board, *(card for hand, _ in deal for card in hand)}, 1
        if len(used) == len(board) + 2 * len(deal):
            for _, each in deal:
                weight *= each
            for rest in combinations(set(range(52)) - used, 5 - len(board)):
                own, *others = values = [their_value([*hand, *board, *rest]) for hand, _ in deal]
                total += weight * (own >= max(others)) / values.count(own)
                weight_in_all += weight
    return 100 * total / weight_in_all


@pytest.mark.parametrize(
    "text",
    ["QQ+,AKs,A5s-A2s", "22+", "99-66", "AK", "KTo+", "A2+", "T8s+, 72o", "AhKh,QsQd", "K9s-K5s, JJ"],
)
def test_a_range_has_the_hands_that_eval7_gives_it(text):
    assert weights(text) == {mask_of(hand): weight for hand, weight in their_hands(text)}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("qq+ aks; a2s - a5s", "QQ+,AKs,A5s-A2s"),
        ("1010+, A10s +", "TT+,ATs+"),
        ("T9s\N{EN DASH}76s", "T9s,98s,87s,76s"),
        ("KA, 66-88,", "AK,88,77,66"),
        ("AA, KK : 50%", "AA,KK:.5"),
        ("QQ+, KK:0", "QQ,AA"),
        ("AA:1,KK:0,22:1", "AA,22"),
        ("AA,[50]KK,AKs[/50]", "AA,KK:0.5,AKs:0.5"),
        ("[100]AhKh[/100],[12.5]TT - 88, A10s[/12.5],[0]99[/0]", "AhKh,TT:0.125,88:0.125,ATs:0.125"),
        ("A♠K♠, AhKh", "AsKs,AhKh"),
    ],
)
def test_a_range_is_read_as_people_type_it(typed, meant):
    assert is_range(typed) and weights(typed) == weights(meant)


def test_any_hand_is_a_range_whose_equity_is_the_quality():
    view = arena.spot("holdem", "As 7d", "call; call; call; call; call; call", board="Ks 7h 2c 9d 9s")
    assert len(weights("random")) == 1326
    assert equity(view.cards, view.board, "random") == pytest.approx(view.quality, abs=0.01)


@pytest.mark.parametrize(
    ("against", "said"),
    [
        ("QQ+, AKx", "Can't read 'AKx'"),
        ("QQs", "neither suited nor offsuit"),
        ("A5s-K2s", "ends of 'A5s-K2s' don't match"),
        ("A5s-A2o", "don't match"),
        ("AKs:50", "should be from 0 to 1"),
        ("AA, KQs:0,75", "ambiguous"),
        ("JJ + AK", "ambiguous"),
        ("AA,[50]KK", "has no match"),
        ("[50]KK[/25]", "has no match"),
        ("[150]KK[/150]", "should be from 0 to 1"),
        (["AA", 2], "as 'random'"),
        ("AKs:0", "holds no hand"),
        ("AsAh, AsAd", "leave no way"),
        (["KK", "KK", "KK"], "leave no way"),
    ],
)
def test_a_mistake_in_a_range_is_named(against, said):
    with pytest.raises(ArenaError, match=said):
        equity("As 2d", against=against)


@pytest.mark.parametrize(
    ("ours", "theirs", "board"),
    [
        (["AsQs", TIGHT], ["AsQs", "TT+, AQs+, AKo, 0.5(KQs)"], "Qd 7s 2s 9h"),
        (["99+, AK", "A2s+, 77:0.25"], ["99+, AK", "A2s+, 0.25(77)"], "Ad 7s 2s 9h Kc"),
        (["AK, QQ", "AA, AQs", "KK, AKs:0.3"], ["AK, QQ", "AA, AQs", "KK, 0.3(AKs)"], "Kd Qs 2s 9h 3c"),
    ],
)
def test_equity_is_a_count_over_every_deal(ours, theirs, board):
    expected = counted(theirs, board)
    assert equity(ours[0], board, ours[1:], samples=100_000) == pytest.approx(expected, abs=1e-9)


def test_sampling_favours_none_of_several_ranges_that_share_cards():
    question = "AK, QQ", "Kd 8s 2s", ["AA, AQs, 88:0.2", "KK, AKs:0.3"]
    sampled, exact = (equity(*question, samples=samples) for samples in (400_000, 10**7))
    assert sampled != exact and sampled == pytest.approx(exact, abs=4 * 50 / 400_000**0.5)


@pytest.mark.slow
def test_ranges_that_nearly_always_clash_are_refused_and_not_sampled_for_hours():
    with pytest.raises(ArenaError, match="too few for so many samples"):
        equity("7s 2d", against=["TT+, AK"] * 9, samples=2_000_000)


def test_before_the_flop_it_agrees_with_eval7s_sampling():
    hand = [THEIRS[card] for card in parse_cards("Js Ts")]
    expected = 100 * eval7.py_hand_vs_range_monte_carlo(hand, eval7.HandRange("QQ+, AK"), [], 1_000_000)
    assert equity("Js Ts", against="QQ+, AK", samples=1_000_000) == pytest.approx(expected, abs=0.4)


def test_hands_values_are_in_eval7s_order():
    rng = random.Random(1)
    hands = [rng.sample(range(52), rng.choice([5, 6, 7])) for _ in range(20_000)]
    pairs = sorted({(hand_value(hand[:2], hand[2:]), their_value(hand)) for hand in hands})
    assert [theirs for _, theirs in pairs] == sorted({theirs for _, theirs in pairs})
    assert len(pairs) == len({ours for ours, _ in pairs}) > 1000
    assert hand_value("As Ks", ["Qs", "Js", "Ts"]) > hand_value("Ah Ad Ac As Kd")


@pytest.mark.parametrize(
    ("cards", "said"), [([5, 5, 6], "appears twice"), (range(8), "not 8"), ([], "not 0"), ([52], "not cards")]
)
def test_what_is_no_hand_has_no_value(cards, said):
    with pytest.raises(ArenaError, match=said):
        hand_value(cards)


def test_a_card_is_made_from_its_name():
    assert (Card("As"), Card("10♥").rank, Card(51), Card("51")) == (51, 10, 51, 51)
    with pytest.raises(ArenaError, match="one card"):
        Card("As Ks")


@pytest.mark.parametrize(
    ("cards", "board", "expected"),
    [
        ("As Ks", "", ("high card", False, 0)),
        ("9s 8s", "7s 6s 9d", ("pair", True, 2)),
        ("9s 8d", "Jh 7c 2c", ("high card", False, 1)),
        ("9s 7d", "Jh 8c 5c", ("high card", False, 2)),
        ("As 2d", "3h 4c Kc", ("high card", False, 1)),
        ("2s 2d", "9h 8h 7h 6h", ("pair", False, 0)),
        ("9s 8s", "7s 6s Kd Kh 9c", ("two pairs", False, 0)),
    ],
)
def test_a_view_has_its_class_and_its_draws(cards, board, expected):
    streets = max(len(board.split()) - 2, 0)
    view = arena.spot("holdem", cards, "; ".join(["call"] * 2 * streets), board=board)
    assert (view.hand_class, view.flush_draw, view.straight_draws) == expected


def ranger(mark):
    class Ranger(Bot):
        @mark
        def act(self, view):
            if view.flush_draw or view.straight_draws > 1 or view.cards[0] == Card("As"):
                return RAISE
            if view.hand_class == "pair" and hand_value(view.cards, view.board) > hand_value(view.cards):
                return CALL
            share = equity(view.cards, view.board, TIGHT, 30)
            crowded = equity(view.cards, view.board, against=("22+, A2+", "random"), samples=30)
            if view.street == 3 and max(view.cards[0], view.cards[1], max(view.board)) < Card("Qc"):
                share += equity(view.cards, view.board, "Qh Qc")
            return CALL if share + crowded > 50 + Card("3d").rank else FOLD

    return Ranger


def test_a_bot_plays_the_same_compiled_and_plain(play):
    rows = [play([ranger(mark), "raiser"], 600).rows("leaderboard") for mark in (compiled, lambda act: act)]
    assert rows[0] == rows[1] and not any(row["faults"] for row in rows[0])


@pytest.mark.parametrize(
    ("against", "said"),
    [
        ('"QQ+, AKx"', "line 5: can't compile Odd: Can't read 'AKx' as two cards"),
        (
            '"QQ+" if view.to_call else "22+"',
            "line 5: can't compile Odd: `against` must be a number, or a range",
        ),
    ],
)
def test_a_range_that_cannot_be_compiled_is_explained(against, said, write, play):
    act = f"def act(self, view):\n  return CALL if equity(view.cards, view.board, {against}) > 50 else FOLD"
    write("odd.py", f"from arena import *\nclass Odd(Bot):\n @compiled\n {act}")
    with pytest.raises(ArenaError, match=said):
        play(["odd.py", "caller"])


def odds(*arguments):
    return json.loads(arena_command("odds", *arguments, "--json").stdout)


def test_the_odds_command_takes_ranges_and_99_is_a_pair():
    found = odds("holdem", "AsQs", "--board", "Qd 7s 2s 9h", "--against", "99")
    assert (found["equity"], found["margin"]) == (pytest.approx(counted(["AsQs", "99"], "Qd 7s 2s 9h")), 0)
    assert found["opponents"] == [{"cards": "99", "equity": pytest.approx(100 - found["equity"])}]
    assert odds("holdem", "AsKs", "Qd7s", "2s9h")["board"] == "Qd 7s 2s 9h"
    between = odds("holdem", "AA", "--against", "KK")
    assert between["equity"] == pytest.approx(81.95, abs=0.005) and between["margin"] == 0
    assert "brag, which has no ranges" in arena_command("odds", "brag", "As Ks Qs", "--against", "QQ+").stderr


@pytest.mark.parametrize(
    ("total", "cards"),
    [("16", "10 6"), ("soft 18", "A 7"), ("9", "7 2"), ("soft 21", "A 8 2"), ("22", "2 2")],
)
def test_blackjacks_odds_take_a_total(total, cards):
    assert odds("blackjack", total, "--against", "10") == odds("blackjack", cards, "--against", "10")
