"""Which equities are exact, beside plain counting, and that all the shares add up."""

import json
import re
from itertools import combinations, permutations

import eval7
import pytest
from typer.testing import CliRunner

from arena import Card, equity
from arena.cards.notation import parse_cards
from arena.cli.hand_odds import _in_hundredths
from arena.cli.main import app
from arena.games.equity import Showdown

THEIRS = [eval7.Card(repr(Card(card))) for card in range(52)]


def odds(*arguments):
    return CliRunner().invoke(app, ["odds", *arguments], catch_exceptions=False).stdout


def test_a_hand_against_a_pair_is_exact_and_the_mean_over_the_pairs_suits():
    each = [equity("As Ks", against=[pair]) for pair in combinations(parse_cards("Qc Qd Qh Qs"), 2)]
    found = json.loads(odds("holdem", "As", "Ks", "--against", "QQ", "--json"))
    assert (found["equity"], found["margin"]) == (pytest.approx(sum(each) / 6, abs=1e-9), 0)
    assert found["equity"] + found["opponents"][0]["equity"] == pytest.approx(100, abs=1e-9)
    assert equity("As Ks", against="QQ", samples=None) == found["equity"]


def test_grouping_deals_by_suit_changes_nothing():
    question = {"cards": "AhKh, AsKs:0.3, QdQh", "against": "AhQh, AdQd:0.5, AcQc"}
    assert equity(**question, samples=None) == pytest.approx(equity(**question, samples=10**8), abs=1e-6)


def test_two_random_hands_on_the_river_are_a_count_over_every_deal():
    board = parse_cards("Ks 7h 2c 9d 9s")
    hands = [parse_cards("As 7d"), parse_cards("Ad 7c")]
    left = set(range(52)) - {*board, *hands[0], *hands[1]}
    values = {
        hand: eval7.evaluate([THEIRS[card] for card in (*hand, *board)])
        for hand in [*combinations(left, 2), tuple(hands[0])]
    }
    own = values.pop(tuple(hands[0]))  # the other known hand always ties with it
    shares = [
        (own >= max(one, other)) / (2 + (one == own) + (other == own))
        for (first, one), (second, other) in permutations(values.items(), 2)
        if first[0] not in second and first[1] not in second
    ]
    found = Showdown(hands, board, 2).equities()
    assert found.is_exact and found.shares == pytest.approx([100 * sum(shares) / len(shares)] * 2, abs=1e-9)


def test_brag_against_a_random_hand_is_exact():
    quality = json.loads(odds("brag", "Ah 4s 2d", "--json"))["quality"]
    assert equity("Ah 4s 2d", samples=20_000) == pytest.approx(quality, abs=1e-4)
    assert "(exact)" in odds("brag", "Ah 4s 2d", "--against", "Kh Qs 9d", "--against", "1")


def test_a_bots_default_does_no_more_work_than_its_samples():
    """A share of 1,000 heads-up samples is a whole number of half pots."""
    for question in [("As Ks", "", "QQ"), ("As Ks", "Qd 7s 2s", 1), ("Ah 4s 2d", "", 1)]:
        half_pots = 20 * equity(*question)
        assert half_pots == pytest.approx(round(half_pots), abs=1e-9)


def test_sampled_shares_add_up():
    shown = odds("holdem", "22+, A2+", "--against", "K2+", "--against", "Q2+, 55")
    shares = re.findall(r"[ (](\d+\.\d\d)[ )]", shown)
    assert "sampled" in shown and len(shares) == 3 and sum(map(float, shares)) == pytest.approx(100, abs=1e-9)
    assert _in_hundredths([33.333, 33.334, 33.333]) == [33.33, 33.34, 33.33]
