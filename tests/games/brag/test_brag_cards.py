"""Brag's ranking, against exact figures and a naive twin."""

import random
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest

from arena.cards.brag import BragRanking, brag_class, brag_class_counts, hand_index, rank_hands
from arena.cards.notation import parse_cards
from arena.games.brag.settings import BragRules

USUAL, ACE_LOW, DEUCES = BragRanking(), BragRanking("lowest"), BragRanking(wild=frozenset(range(4)))
ALL_HANDS = np.array(list(combinations(range(52), 3)))
INDICES = [hand_index(*hand) for hand in ALL_HANDS.tolist()]


def ranked(text, ranking=USUAL):
    return rank_hands(ranking)[hand_index(*map(int, parse_cards(text)))]


def naive_strength(cards, ace_high):
    ranks = sorted((card // 4 + 2 for card in cards), reverse=True)
    flush, counts = len({card % 4 for card in cards}) == 1, Counter(ranks)
    if len(counts) == 1:
        return 5, [99 if ranks[0] == 3 else ranks[0]]
    if ranks == [14, 3, 2] or ranks == [ranks[0] - step for step in range(3)]:
        return 3 + flush, ([99] if ace_high else [0]) if ranks == [14, 3, 2] else ranks
    return 2 if flush else 3 - len(counts), sorted(ranks, key=counts.get, reverse=True)


def assert_same_order(values, strengths):
    for (low, naive_low), (high, naive_high) in pairwise(sorted(zip(values, strengths, strict=True))):
        assert naive_low == naive_high if low == high else naive_low < naive_high


def test_class_counts_and_distinct_values():
    assert brag_class_counts(USUAL) == {
        "prile": 52,
        "straight flush": 48,
        "straight": 720,
        "flush": 1096,
        "pair": 3744,
        "high card": 16440,
    }
    values = set(rank_hands(USUAL)["value"].tolist())
    assert len(values) == 741
    assert sum(brag_class(value) == "high card" for value in values) == 274


@pytest.mark.parametrize("ranking", [USUAL, ACE_LOW])
def test_every_hand_ranks_as_the_rule_book_says(ranking):
    strengths = [naive_strength(hand, ranking.ace_two_three == "highest") for hand in ALL_HANDS.tolist()]
    assert_same_order(rank_hands(ranking)["value"][INDICES].tolist(), strengths)


def test_teen_patti_has_741_values_in_its_own_order():
    def strength(cards):
        ranks = sorted((card // 4 + 2 for card in cards), reverse=True)
        hand_class, within = naive_strength(cards, True)
        return hand_class, ranks if within == [99] else within  # so A,3,2 lies between A,K,Q and K,Q,J

    ranking = BragRules(order="teen-patti").ranking
    values, strengths = (
        rank_hands(ranking)["value"][INDICES].tolist(),
        list(map(strength, ALL_HANDS.tolist())),
    )
    assert len(set(values)) == len({repr(each) for each in strengths}) == 741
    assert_same_order(values, strengths)
    best_first = [
        "As Ah Ad",
        "3s 3h 3d",
        "2s 2h 2d",
        "As Ks Qs",
        "As 2s 3s",
        "Ks Qs Js",
        "As Kh Qs",
        "As 2h 3s",
    ]
    assert all(ranked(a, ranking)["value"] > ranked(b, ranking)["value"] for a, b in pairwise(best_first))


def test_wild_hands_rank_as_their_best_substitution_and_then_by_fewest_wilds():
    def strength(hand):
        naturals = [card for card in hand if card >= 4]
        spare = [card for card in range(52) if card not in naturals]
        best = max(
            naive_strength([*naturals, *more], True) for more in combinations(spare, 3 - len(naturals))
        )
        return best, len(naturals)

    rng = random.Random(1)
    hands = [
        [*rng.sample(range(4), wilds), *rng.sample(range(4, rng.choice([20, 52])), 3 - wilds)]
        for wilds in [0] * 300 + [1] * 300 + [2] * 20 + [3]
    ]
    assert_same_order(
        [rank_hands(DEUCES)["value"][hand_index(*hand)] for hand in hands], map(strength, hands)
    )


def test_runs_beat_any_pair_and_do_not_go_round_the_corner():
    for run in "A♥2♠3♣", "K♥Q♠J♦":
        assert brag_class(ranked(run)["value"]) == "straight"
        assert ranked(run)["value"] > ranked("As Ah Kd")["value"]
    assert brag_class(ranked("Kh As 2d")["value"]) == "high card"


@pytest.mark.parametrize(
    ("lowest", "highest", "published"),
    [
        ("Kh 9s 2d", "Kh 9s 8d", 50),
        ("Ah 4s 2d", "Ah 4s 3d", 57),
        ("2h 2s 3d", "2h 2s Ad", 75),
        ("Ah As 2d", "Ah As Kd", 90),
    ],
)
def test_bells_percentiles_lie_among_ours(lowest, highest, published):
    assert round(ranked(lowest)["percentile"]) <= published <= round(ranked(highest)["percentile"])


@pytest.mark.parametrize("ranking", [USUAL, ACE_LOW, DEUCES])
def test_quality_and_percentile_match_brute_force(ranking):
    hands, masks = rank_hands(ranking)[INDICES], (1 << ALL_HANDS).sum(axis=1)
    for number in random.Random(2).sample(range(len(hands)), 200):
        scores = 50 + 50 * np.sign(hands["value"][number] - hands["value"])
        assert hands["percentile"][number] == pytest.approx(scores.mean())
        assert hands["quality"][number] == pytest.approx(scores[masks & masks[number] == 0].mean())
