"""Cards, the poker ranking and shuffles, against published counts and naive twins."""

import random
from collections import Counter

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import StandardHighHand
from scipy.stats import chisquare
from support import new_table

from arena import ArenaError
from arena.cards.masks import ALL_CARDS, mask_of, next_set
from arena.cards.notation import parse_cards, spell
from arena.cards.poker import poker_value
from arena.cards.streams import philox


@pytest.mark.parametrize("text", ["As Th", "AsTh", "as 10h", "a♠ 10♥", "A♠\ufe0f, T♥\ufe0f", " AS;TH "])
def test_cards_are_read_as_people_type_them(text):
    assert spell(parse_cards(text)) == "As Th"


@pytest.mark.parametrize(("text", "cause"), [("As 1h", "'1h'"), ("As as", "As appears twice")])
def test_a_wrong_card_is_named(text, cause):
    with pytest.raises(ArenaError, match=cause):
        parse_cards(text)


@given(st.text() | st.text("AKT910 shc♠,"))
def test_any_text_gives_cards_or_our_own_error(text):
    try:
        cards = parse_cards(text)
    except ArenaError:
        return
    assert parse_cards(spell(cards)) == cards


@numba.njit
def distinct_values(size):
    values, cards, last = set(), (1 << size) - 1, 0
    while cards <= ALL_CARDS:
        value = poker_value(cards)
        if value != last:
            values.add(value)
        cards, last = next_set(cards), value
    return len(values)


@pytest.mark.slow
def test_distinct_values():
    assert (distinct_values(5), distinct_values(7)) == (7462, 4824)


def test_showdowns_are_judged_as_pokerkit_judges_them():
    rng = random.Random(1)
    for _ in range(600):
        cards = rng.sample(range(rng.choice([0, 28]), 52), 9)  # a short deck makes the rare classes common
        hands = [cards[:7], cards[2:]]
        ours = [poker_value(mask_of(hand)) for hand in hands]
        theirs = [StandardHighHand.from_game(spell(hand, "")) for hand in hands]
        assert (ours[0] > ours[1], ours[0] == ours[1]) == (theirs[0] > theirs[1], theirs[0] == theirs[1])


def test_the_generator_is_numpys_philox():
    key = np.array([0x0123456789ABCDEF, 0xFEDCBA9876543210], np.uint64)
    theirs = np.random.Philox(key=key, counter=[6, 8, 9, 0]).random_raw(4)  # which counts up first
    assert list(philox(key, 7, 8, 9)) == theirs.tolist()


def test_every_card_is_as_likely_in_every_place():
    table, counts = new_table("holdem", 10), Counter()
    for hand in range(5200):
        table.start_hand(hand)
        counts.update(enumerate(table.record["deck"]["cards"][:20].tolist()))
    assert len(counts) == 20 * 52
    assert chisquare(list(counts.values()), ddof=19).pvalue > 0.001
