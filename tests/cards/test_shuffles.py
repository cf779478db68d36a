"""Imperfect shuffles, against the exact law of the riffle."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare
from support import new_table, take_turns

from arena import CALL
from arena.cards.deck import DECK, MAX_CARDS, draw, fill_deck, shuffle, stack_deck
from arena.cards.riffles import throw_in, throw_in_sorted
from arena.cards.shuffling import Shuffling
from arena.cards.streams import derive_key
from arena.errors import ArenaError
from tests.references.shuffle_leaks import paired_share


def new_deck(cards, **shuffling):
    deck = np.zeros(1, DECK)[0]
    deck["key"] = derive_key(1, "deals")
    fill_deck(deck, cards)
    Shuffling(**shuffling).write(deck)
    shuffle(deck)
    return deck


def order(deck):
    return deck["cards"][: deck["size"]].tolist()


def shuffled_from_sorted(deck):
    fill_deck(deck, sorted(order(deck)))
    shuffle(deck)
    return tuple(order(deck))


def rising_sequences(cards):
    return 1 + int((np.diff(np.argsort(cards)) < 0).sum())


@pytest.mark.parametrize("riffles", [1, 2, 3])
def test_each_order_has_the_chance_that_its_rising_sequences_give(riffles):
    size, trials, packets = 4, 20_000, 2**riffles
    deck = new_deck(range(size), riffles=riffles, cut=False)
    counts = Counter(shuffled_from_sorted(deck) for _ in range(trials))
    chances = {
        cards: math.comb(packets + size - rising_sequences(cards), size) / packets**size
        for cards in itertools.permutations(range(size))
    }
    possible = [cards for cards, chance in chances.items() if chance]
    assert set(counts) == set(possible)
    expected = [trials * chances[cards] for cards in possible]
    assert chisquare([counts[cards] for cards in possible], expected).pvalue > 0.001


def test_a_riffle_of_a_full_shoe_tosses_a_fresh_fair_coin_for_every_place():
    deck = new_deck([place // 2 for place in range(MAX_CARDS)], riffles=1, cut=False)
    orders = np.array([shuffled_from_sorted(deck) for _ in range(1000)])
    assert (np.sort(orders) == np.sort(deck["pack"])).all()
    from_top = orders < (np.arange(MAX_CARDS) / 4 + MAX_CARDS / 8)  # midway between the two packets' cards
    assert abs(from_top.mean(axis=0) - 0.5).max() < 0.08
    assert abs(np.corrcoef(from_top.T) - np.eye(MAX_CARDS)).max() < 0.2


def test_a_cut_falls_anywhere_inside_the_deck():
    deck = new_deck(range(6), riffles=0)
    counts = Counter(shuffled_from_sorted(deck) for _ in range(3000))
    assert set(counts) == {(*range(cut, 6), *range(cut)) for cut in range(1, 6)}
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_the_first_shuffle_is_a_perfect_one():
    perfect = new_deck(range(52))
    assert order(new_deck(range(52), riffles=0)) == [draw(perfect) for _ in range(52)]


def test_the_pile_goes_on_top_then_the_cards_left_out_then_the_undealt_ones():
    deck = new_deck([1, 1, 2, 2, 3, 3, 4, 4, 5, 5], riffles=0, cut=False)
    before = order(deck)
    dealt = [draw(deck) for _ in range(7)]
    throw_in(deck, dealt[4])
    throw_in_sorted(deck, np.array(dealt[:4]))
    shuffle(deck)
    assert order(deck) == [dealt[4], *sorted(dealt[:4]), *before[5:]]


def test_a_stacked_deck_is_never_riffled():
    deck = new_deck(range(52), riffles=3)
    stack_deck(deck, [9, 3])
    for _ in range(2):
        shuffle(deck)
        assert [draw(deck), draw(deck)] == [9, 3]


@pytest.mark.parametrize("game", ["holdem", "brag"])
def test_hands_are_thrown_in_sorted_from_the_buttons_left(game):
    table = new_table(game, 3, shuffling={"riffles": 0, "cut": False})
    table.start_hand(0)
    while table.seat is not None:
        take_turns(table, CALL)
    hands = [table.result(seat).cards for seat in range(3)] + [getattr(table.result(0), "board", ())]
    thrown = [card for hand in hands for card in sorted(hand)]
    table.start_hand(1)
    assert order(table.record["deck"])[: len(thrown)] == thrown


@pytest.mark.parametrize("game", ["holdem", "brag", "draw"])
def test_duplicate_play_and_luck_removal_need_a_perfect_shuffle(game):
    rules = new_table(game, 2).game
    for shuffling, valid in (({}, True), ({"riffles": 7}, False)):
        settings = rules.settings_type.model_validate({"shuffling": shuffling})
        assert rules.allows_duplicate(settings) == rules.measures_luck(settings, False) == valid


@pytest.mark.parametrize(
    ("shuffling", "key"),
    [({"riffles": -1}, "riffles"), ({"riffles": True}, "riffles"), ({"cut": False}, "cut")],
)
def test_a_bad_setting_is_named(play, shuffling, key):
    with pytest.raises(ArenaError, match=f"shuffling.{key}"):
        play(["caller", "folder"], game="brag", shuffling=shuffling)


def test_three_riffles_leak_pairs_into_the_next_hand_of_draw():
    without_a_pair = 1287 * 4**5 / math.comb(52, 5)
    share, margin = paired_share("draw", 3, sittings=30)
    assert share - margin > 100 * (1 - without_a_pair)
