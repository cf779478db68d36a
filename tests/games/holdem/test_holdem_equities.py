"""The tables and the cache behind luck removal."""

import numpy as np

import arena
from arena.cards.masks import mask_of
from arena.cards.poker import poker_value
from arena.dealer.dealer import Dealer
from arena.games.holdem import value_table


def test_the_table_values_seven_cards_as_the_evaluator_does():
    value_table.load_value_tables()
    tables, flushes = value_table._shared.array[0], 0
    for cards in np.random.default_rng(0).random((20_000, 52)).argsort()[:, :7]:
        key, is_flush = int(value_table.CARD_KEYS[cards].sum()), np.bincount(cards % 4).max() >= 5
        assert value_table.has_flush(key) == is_flush
        flushes += is_flush
        assert is_flush or value_table.value_without_flush(tables, key) == poker_value(
            mask_of(cards.tolist())
        )
    assert flushes > 400


def test_sharing_equities_among_rotations_changes_no_luck(monkeypatch):
    """The twin plays each sitting alone, with an empty cache."""
    play_at_once, compared = Dealer._play_at_once, []

    def play_twice(dealer, job, on_hands):
        together = play_at_once(dealer, job, on_hands)
        for place in range(len(job.lineups)):
            dealer._luck_cache["entries"] = 0
            alone = play_at_once(dealer, job.part(place, place + 1), None)
            compared.append(np.array_equal(alone.outcomes["luck"][0], together.outcomes["luck"][place]))
        assert not job.size or together.outcomes["luck"].any()
        return together

    monkeypatch.setattr(Dealer, "_play_at_once", play_twice)
    rules = {"hands": 3600, "duplicate": True, "remove_luck": True}
    config = {
        "seed": 1,
        "pool": [{"bot": "threshold", "count": 3}],
        "tables": {"seats": 3},
        "tournament": rules,
    }
    arena.tournament(config, workers=1, progress=False)
    assert len(compared) >= 100 and all(compared)
