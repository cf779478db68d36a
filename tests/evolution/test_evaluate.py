"""The details that arena.evaluate gives, against Kuhn's exact values."""

import numpy as np
import pytest

import arena
from arena import ArenaError
from tests.references.kuhn import first_players_value

GENES = "opens", "bets_when_checked_to", "calls", "calls_after_checking"
COIN, BOLD, MEEK = (dict.fromkeys(GENES, [chance] * 3) for chance in (0.5, 1, 0))
RIVALS = [{"bot": "mixed", "name": "bold", "genes": BOLD}, {"bot": "mixed", "name": "meek", "genes": MEEK}]
KUHN = {"game": "kuhn", "pool": ["mixed", *RIVALS]}


def exact(own, other):
    return 50 * (first_players_value(own, other) - first_players_value(other, own))


def test_the_details_agree_with_exact_values_and_with_the_plain_call():
    genomes, keys = [COIN, BOLD, MEEK], {"hands": 200_000, "seed": 1, "workers": 1}
    overall, by_opponent = arena.evaluate(KUHN, genomes, details=True, **keys)
    assert overall["mean"].tolist() == pytest.approx(arena.evaluate(KUHN, genomes, **keys))
    assert overall["hands"].tolist() == [200_000] * 3 and len(by_opponent) == 6
    for row in by_opponent.itertuples():
        value = exact(genomes[row.genome], {"bold": BOLD, "meek": MEEK}[row.opponent])
        assert abs(row.mean - value) <= row.high - row.low < 3
    # Bold bets every time, but for the quarter of its hands in which a bold opponent has bet first.
    assert overall["raises"].tolist()[1:] == [75, 0] and overall["folds"][1] == 0


@pytest.mark.slow
def test_an_interval_covers_the_exact_value_as_often_as_it_should():
    value = (exact(COIN, BOLD) + exact(COIN, MEEK)) / 2
    runs = [
        arena.evaluate(KUHN, [COIN], hands=2000, seed=seed, workers=1, details=True).overall.loc[0]
        for seed in range(200)
    ]
    assert 0.91 <= np.mean([row["low"] <= value <= row["high"] for row in runs]) <= 0.99


def test_too_few_tables_give_no_interval():
    assert arena.evaluate(KUHN, [COIN], hands=8, seed=1, details=True).overall["low"].isna().all()


def test_at_a_larger_table_each_opponent_fills_one():
    config = {"pool": ["threshold", "folder", "raiser"], "tables": {"seats": 3}}
    never_plays = {"thresholds": 100}
    overall, by_opponent = arena.evaluate(config, [never_plays], hands=1200, seed=1, workers=1, details=True)
    assert overall["mean"][0] == pytest.approx(arena.evaluate(config, [never_plays], hands=1200, seed=1)[0])
    results = dict(zip(by_opponent["opponent"], by_opponent["mean"], strict=True))
    assert results["raiser"] == pytest.approx(-50, abs=1) and results["folder"] >= 0


def test_settings_act_as_they_do_in_the_pool():
    def scores(first, genomes, **keys):
        config = {"pool": [first, "caller"]}
        return arena.evaluate(config, genomes, hands=2000, seed=1, workers=1, **keys).tolist()

    narrow, wide = (scores({"bot": "threshold", "settings": {"band": band}}, [{}])[0] for band in (5, 30))
    assert narrow != wide
    assert scores("threshold", [{}] * 3, settings=[{"band": 30}, {}, {"band": 30}]) == [wide, narrow, wide]
    assert scores("threshold", [{}], settings={"band": 30}) == [wide]
    assert scores("threshold", [{}], set={"pool.0.settings.band": 30}) == [wide]
    with pytest.raises(ArenaError, match="one for each genome"):
        scores("threshold", [{}], settings=[{}, {}])
    with pytest.raises(ArenaError, match="Did you mean 'band'"):
        scores("threshold", [{}], settings={"bands": 3})


def test_with_no_opponents_genomes_meet_each_other_or_the_house():
    each_other = arena.evaluate({"game": "kuhn", "pool": ["mixed"]}, [BOLD, MEEK], seed=1, details=True)
    assert each_other.by_opponent.set_index(["genome", "opponent"])["mean"][0, "genome 1"] == 100
    house = arena.evaluate({"game": "blackjack", "pool": ["genome"]}, [{}], seed=1, details=True)
    assert house.by_opponent.empty and house.overall["low"][0] < house.overall["mean"][0]
