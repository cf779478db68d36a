"""Five-card draw's ranking, exchange and quality, against exact counts and naive twins."""

import json
import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise

import numpy as np
import pytest
from typer.testing import CliRunner

from arena import ArenaError
from arena.cards.notation import parse_cards, spell
from arena.cards.poker import describe_value
from arena.cli.main import app
from arena.games.draw.exchange import PROSPECTS, usual_exchange
from arena.games.draw.quality.builder import AFTER, BEFORE, STEPS_A_POINT
from arena.games.draw.quality.census import DrawCensus
from arena.games.draw.quality.subsets import hand_number
from arena.games.draw.quality.tables import draw_figures, draw_qualities, qualities_address
from arena.games.draw.ranking import Pack, five_card_value
from tests.references.draw_quality import errors

census_of = cache(DrawCensus)
PLAIN, BELLS = Pack(), Pack(jokers=1, five_of_a_kind=False)
ALL_WILD = Pack(jokers=2, deuces_wild=True)


def hand(text):
    return np.array(sorted(parse_cards(text, jokers=True)))


def value_of(cards, pack=ALL_WILD):
    return five_card_value(np.array(sorted(cards)), pack.wild, pack.five_of_a_kind)


def figures_of(cards, stage, discards=()):
    return draw_figures(qualities_address(BELLS), cards, stage, np.array(discards, np.int64))


@pytest.mark.parametrize(
    ("pack", "counts"),
    [
        (PLAIN, [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]),
        (Pack(1), [13, 24, 180, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]),
        (Pack(2), [78, 84, 540, 9360, 9360, 11388, 34704, 232968, 123552, 1437936, 1302540]),
        (Pack(0, True), [672, 484, 2068, 31552, 12672, 14472, 62232, 355080, 95040, 1225008, 799680]),
        (BELLS, [24, 180, 3120 + 13, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]),
    ],
)
def test_class_counts_are_exact(pack, counts):
    census = DrawCensus(pack)
    assert list(census.by_class(census.every_hand).values()) == counts


def test_hands_are_listed_in_the_order_of_their_numbers_and_have_7462_values():
    census = census_of(PLAIN)
    assert all(hand_number(census.hands[number]) == number for number in range(0, 2598960, 997))
    assert len(np.unique(census.values)) == 7462


def naive_strength(cards):
    """Of five natural cards, which may repeat; but a flush needs five different ones."""
    groups = sorted(
        ((count, rank) for rank, count in Counter(card // 4 for card in cards).items()), reverse=True
    )
    shape, ranks = [count for count, _ in groups], [rank for _, rank in groups]
    ranks = [3, 2, 1, 0, -1] if ranks == [12, 3, 2, 1, 0] else ranks
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len(ranks) == 5 and len({card % 4 for card in cards}) == 1
    if straight or flush:
        shape = [4, 2] if straight and flush else [3, 1, 3] if flush else [3, 1, 2]
    return shape, ranks


def naive_wild_strength(cards, pack):
    naturals = [card for card in cards if not pack.wild >> card & 1]
    choose = combinations_with_replacement if pack.five_of_a_kind else combinations
    spare = [card for card in range(52) if pack.five_of_a_kind or card not in naturals]
    return max(naive_strength([*naturals, *more]) for more in choose(spare, 5 - len(naturals)))


@pytest.mark.parametrize("five_of_a_kind", [True, False])
def test_wild_hands_rank_as_their_best_substitution_does(five_of_a_kind):
    pack, rng, hands = Pack(2, True, five_of_a_kind), random.Random(1), []
    for wilds in [0] * 150 + [1] * 300 + [2] * 40 + [3] * 4:
        low, suit = rng.randrange(1, 9), rng.randrange(4)
        pools = [
            range(4, 52),
            range(4 * low, 4 * low + 8),
            range(4 * low, 4 * low + 20),
            range(4 + suit, 52, 4),
        ]
        hands.append([*rng.sample([0, 1, 2, 3, 52, 53], wilds), *rng.sample(rng.choice(pools), 5 - wilds)])
    ranked = sorted((value_of(cards, pack), naive_wild_strength(cards, pack)) for cards in hands)
    for (low, naive_low), (high, naive_high) in pairwise(ranked):
        assert naive_low == naive_high if low == high else naive_low < naive_high


@pytest.mark.parametrize(
    ("cards", "usually", "by_bell"),
    [
        ("X1 As Ah Ad Ac", "five of a kind (A)", "four of a kind (A, K)"),
        ("X1 X2 9s 9h 9d", "five of a kind (9)", "four of a kind (9, A)"),
        ("2c 2d 2h 2s 7c", "five of a kind (7)", "straight flush (J high)"),
        ("2c 2d 2h X1 X2", "five of a kind (A)", "royal flush (A high)"),
        ("X1 Ah 9h 7h 4h", "flush (A K 9 7 4)", "flush (A K 9 7 4)"),
        ("X1 Ah 3c 4d 5s", "straight (5 high)", "straight (5 high)"),
        ("X1 Kh Kd 4d 4s", "full house (K, 4)", "full house (K, 4)"),
    ],
)
def test_what_wild_cards_become(cards, usually, by_bell):
    assert describe_value(value_of(hand(cards))) == usually
    assert describe_value(value_of(hand(cards), Pack(2, True, False))) == by_bell


@pytest.mark.parametrize(
    ("cards", "thrown", "prospect"),
    [
        ("2c 5d 9h Js Kc", "2c 5d 9h", ""),
        ("2h 5h 9h Jh Ac", "Ac", "four-flush"),
        ("5h 6h 7h 8c Kh", "8c", "four-flush"),
        ("5h 6d 7h 8c Th", "Th", "open straight"),
        ("2h 3d 4h 5c Kh", "Kh", "open straight"),
        ("5h 6d 7h 9c Th", "5h", "inside straight"),
        ("Ah 2d 3h 4c 9h", "9h", "inside straight"),
        ("Jh Qd Kh Ac 3h", "3h", "inside straight"),
        ("2h 5h 9h Jh Jc", "2h 5h 9h", ""),
        ("2h 2d 9h 9c Ac", "Ac", ""),
        ("7h 7d 7c Kc Ac", "Kc Ac", ""),
        ("X1 3d 7c 9c Qs", "3d 7c 9c", ""),
        ("X1 3d 3c 9c Qs", "9c Qs", ""),
        ("X1 3d 4c 5c 7s", "", ""),
        ("9c 9d 9h 9s 3c", "", ""),
    ],
)
def test_bells_exchange(cards, thrown, prospect):
    held = hand(cards)
    discards, drawing_to = usual_exchange(held, value_of(held, BELLS), BELLS.wild)
    assert spell(card for place, card in enumerate(held) if discards >> place & 1) == thrown
    assert PROSPECTS[drawing_to] == prospect


def usual_draws(cards, pack):
    """Every hand that the usual exchange can lead to."""
    discards = usual_exchange(cards, value_of(cards, pack), pack.wild)[0]
    kept = [card for place, card in enumerate(cards) if not discards >> place & 1]
    unseen = sorted(set(range(pack.size)) - set(cards))
    return [sorted([*kept, *drawn]) for drawn in combinations(unseen, 5 - len(kept))]


SAMPLES = ["8s 8d Ah 5c 3c", "2h 5h 9h Jh Ac", "7h 7d 7c Kc Ac", "2c 3d 4h 5s 6c", "X1 3d 3c 9c Qs"]


def test_the_chances_after_the_exchange_are_those_of_listing_every_draw():
    census = census_of(BELLS)
    dealt, expected = np.zeros((2, len(census.hands)))
    for weight, cards in enumerate(map(hand, SAMPLES), 1):
        dealt[hand_number(cards)] = weight
        draws = usual_draws(cards, BELLS)
        expected[[hand_number(np.array(each)) for each in draws]] += weight / len(draws)
    after = census.exchanged(dealt.astype(np.int64))
    assert np.allclose(after / after.sum(), expected / expected.sum(), rtol=1e-9, atol=0)


def test_percentiles_match_their_definitions():
    census = census_of(BELLS)
    weights = census.exchanged(census.every_hand)
    dealt_qualities = draw_qualities(BELLS)["hands"][0, : len(weights)]["quality"][:, BEFORE] / STEPS_A_POINT
    for cards in map(hand, SAMPLES):
        quality, before = figures_of(cards, BEFORE)
        assert before == pytest.approx(50 + 50 * np.sign(quality - dealt_qualities).mean(), abs=0.001)
        scores = 50 + 50 * np.sign(value_of(cards, BELLS) - census.values)
        assert figures_of(cards, AFTER)[1] == pytest.approx(np.average(scores, weights=weights), abs=0.001)


def test_quality_before_the_exchange_is_the_mean_of_quality_after_it():
    for cards in map(hand, SAMPLES):
        draws = usual_draws(cards, BELLS)
        after = [figures_of(np.array(each), AFTER, np.setdiff1d(cards, each))[0] for each in draws]
        assert figures_of(cards, BEFORE)[0] == pytest.approx(np.mean(after), abs=0.15)


@pytest.mark.parametrize("pack", [PLAIN, BELLS])
def test_quality_is_close_to_playing_the_hand_out(pack):
    rng = np.random.default_rng(3)
    sizes = np.abs([errors(pack, rng) for _ in range(8)])
    assert sizes.mean() < 0.6 and sizes.max() < 2


def test_a_discarded_joker_is_one_that_the_opponent_cannot_hold():
    cards = hand("Ks Kd 9h 5c 3c")
    assert figures_of(cards, AFTER, [52])[0] > figures_of(cards, AFTER)[0] + 3


def test_jokers_are_read_only_where_a_pack_may_have_them():
    assert spell(parse_cards("Joker, 10h joker", jokers=True)) == "X1 Th X2"
    assert spell(parse_cards("x2As", jokers=True)) == "X2 As"
    for text, jokers in (("X1", False), ("X3", True), ("joker joker joker", True)):
        with pytest.raises(ArenaError):
            parse_cards(text, jokers=jokers)


def odds(arguments):
    result = CliRunner().invoke(app, ["odds", "draw", *arguments.split()], catch_exceptions=False)
    return result.stdout


def test_odds_gives_the_tables_and_the_even_chance_hand():
    facts = json.loads(odds("--players 2 --players 4 --json"))
    # A suit's four, another rank in another suit; less the 10 straights, each with 5 odd cards in 12 ways.
    assert facts["counts"]["prospects"]["four-flush"] == 4 * 715 * 27 - 600
    shares = list(facts["after_exchange"].values())
    assert sum(shares) == pytest.approx(1)
    assert sum(shares[-2:]) < 0.5 ** (1 / 3) < sum(shares[-3:])
    assert [row["even_chance"].split(" (")[0] for row in facts["least_hands"]] == ["pair", "two pairs"]


def test_odds_tells_of_one_hand():
    text = odds("joker 3d 3c 9c Qs --jokers 1 --no-five-of-a-kind")
    assert "three of a kind (3, Q 9)" in text and "usual discards: 9c Qs" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("As Ks", "5 cards, not 2"),
        ("X2 As Ks Qs Js --jokers 1", "--jokers 2"),
        ("--jokers 3", "jokers"),
        ("--dealt-wild", "needs wild cards"),
        ("As Ks Qs Js Ts --players 3", "leave out the hand"),
    ],
)
def test_odds_names_a_mistake(arguments, cause):
    with pytest.raises(ArenaError, match=cause):
        odds(arguments)
