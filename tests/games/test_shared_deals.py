"""A game's own intervals count a deal once, however many of a bot's seats and sittings share it."""

import numpy as np
import pytest

import arena
from arena.games.blackjack.layout import TALLY
from arena.games.registry import find_game
from arena.runs.storage.opening import open_database
from tests.references.rare_pots import matches


def spread_over_margin(config, table, edge, high):
    """The real deviation of the first bot's edge among many runs, over the one that they claim."""
    game, rows = find_game(config["game"]), []
    for stage in matches(config, 60):
        found = game.findings(game.settings_type(), {"first": stage.ledger.tallies[0]})
        rows += next(each.rows for each in found if each.name == table)
    return np.std([row[edge] for row in rows], ddof=1) / np.mean(
        [(row[high] - row[edge]) / 2 for row in rows]
    )


def test_blackjack_where_one_bot_fills_the_table():
    config = {"game": "blackjack", "pool": ["basic"], "tables": {"seats": 5}, "tournament": {"hands": 10_000}}
    assert spread_over_margin(config, "outcomes", "edge", "high") == pytest.approx(1, abs=0.3)


def test_pontoon_where_two_bots_fill_the_table():
    pool = [{"bot": "bell", "count": 2}]
    config = {"game": "pontoon", "pool": pool, "tables": {"seats": 6}, "tournament": {"hands": 12_000}}
    assert spread_over_margin(config, "roles", "dealer_edge", "dealer_high") == pytest.approx(1, abs=0.3)


def test_a_blackjack_run_stored_without_its_rounds_moments_goes_on(play):
    run = play(["basic"], 20_000, "blackjack")
    with open_database(run.folder, writing=True) as database:
        sums = database.get_arrays("tournament")
        database.put_arrays("tournament", sums | {"tallies": sums["tallies"][:, : TALLY.itemsize // 8]})
    longer = arena.resume(run.folder, hands=20_000, workers=1, progress=False)
    (row,), (risks,) = longer.rows("outcomes"), longer.rows("risks")
    assert row["high"] - row["edge"] == pytest.approx(196 * risks["deviation"] / 40_000**0.5, rel=0.3)
