"""Hold'em's exact figures, against published counts and naive twins."""

import random
from itertools import combinations

import numba
import numpy as np
import pytest

from arena import equity
from arena.cards.masks import mask_of
from arena.cards.notation import parse_cards
from arena.cards.poker import poker_value
from arena.games.holdem.census import poker_class_counts
from arena.games.holdem.quality import holdem_percentile, holdem_quality, load_quality_tables

SEVEN_CARDS = [4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460]
FIVE_CARDS = [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]
BEFORE_THE_FLOP = {
    "As Ah": 85.2037,
    "Ks Kh": 82.3957,
    "As Ks": 67.0446,
    "As Kh": 65.3201,
    "2s 2h": 50.3340,
    "7s 2h": 34.5836,
    "3s 2h": 32.3032,
}


@pytest.fixture(autouse=True, scope="module")
def _tables():
    load_quality_tables()


@pytest.mark.parametrize(("size", "counts"), [(7, SEVEN_CARDS), (5, FIVE_CARDS)])
def test_class_counts(size, counts):
    assert [count for count in poker_class_counts(size).values() if count] == counts


@pytest.mark.parametrize(("cards", "quality"), BEFORE_THE_FLOP.items())
def test_quality_before_the_flop(cards, quality):
    assert holdem_quality(mask_of(parse_cards(cards)), 0) == pytest.approx(quality, abs=5e-5)


@numba.njit
def brute_force_quality(holding, board, endings, holdings):
    score = meetings = 0
    for ending in endings:
        own = poker_value(holding | board | ending)
        for other in holdings:
            if not other & ending:
                theirs = poker_value(other | board | ending)
                score += (own > theirs) + (own >= theirs)
                meetings += 1
    return 50 * score / meetings


def sets_of(cards, size):
    return np.array([mask_of(each) for each in combinations(cards, size)])


@pytest.mark.parametrize(("shown", "trials"), [(3, 12), (4, 60), (5, 300)])
def test_quality_agrees_with_brute_force(shown, trials):
    rng = random.Random(shown)
    for trial in range(trials):
        deck = rng.sample(range(52), 52)
        if trial % 3 == 0:  # flush boards are stored differently
            deck.sort(key=lambda card: card % 4 + 2 * rng.random())
        holding, board, rest = mask_of(deck[:2]), mask_of(deck[2 : 2 + shown]), deck[2 + shown :]
        expected = brute_force_quality(holding, board, sets_of(rest, 5 - shown), sets_of(rest, 2))
        assert holdem_quality(holding, board) == pytest.approx(expected, abs=1e-9)


def test_quality_before_the_flop_agrees_with_played_out_showdowns():
    rng, samples = random.Random(0), 200_000
    for _ in range(8):
        cards = rng.sample(range(52), 2)
        error = 50 / samples**0.5
        assert equity(cards, samples=samples) == pytest.approx(
            holdem_quality(mask_of(cards), 0), abs=4 * error
        )


@pytest.mark.parametrize("shown", [0, 3, 4, 5])
def test_percentile_is_the_place_of_the_quality_among_all_holdings(shown):
    rng = random.Random(shown)
    for _ in range(10):
        deck = rng.sample(range(52), 52)
        board, holdings = mask_of(deck[:shown]), sets_of(deck[shown:], 2)
        qualities = np.array([holdem_quality(holding, board) for holding in holdings])
        place = (qualities < qualities[0]).mean() + (qualities == qualities[0]).mean() / 2
        assert holdem_percentile(holdings[0], board) == pytest.approx(100 * place)


def test_equity_against_known_hands_is_exact():
    # 44 cards are unseen on the turn. Nine hearts make the flush, but two of them pair the board.
    assert equity("Ah 5h", "Kh 9h 2c 7d", against=["Ks Kd"]) == pytest.approx(100 * 7 / 44)
    assert equity("As Ks", against=["Ah Kh"]) == pytest.approx(50)
    assert equity("3s 3h 3d", against=["As Ah Ad"]) == 100
