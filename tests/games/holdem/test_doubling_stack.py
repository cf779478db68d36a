"""Ten Dyke's players have no bankroll, so the default stack must outlast every doubling."""

from pathlib import Path

import pytest
from support import TESTS

import arena
from arena import CALL, RAISE
from arena.games.conditions import Conditions
from arena.games.registry import find_game
from arena.players.finding import rules_bred_for


def dearest_hand(seats, **betting):
    """Everyone doubles while they can, and then stays. Returns the streets on which each seat decided."""
    state = arena.deal("holdem", seats=seats, seed=1, betting={"structure": "doubling", **betting})
    streets = [set() for _ in range(seats)]
    while not state.over:
        view = state.view()
        assert view.stack > view.to_call
        streets[view.seat].add(view.street)
        state.play(RAISE if view.can_raise else CALL)
    return streets


@pytest.mark.parametrize("seats", [2, 7, 10])
@pytest.mark.parametrize(
    "betting",
    [
        {},
        {"before_flop": 7},
        {"blinds": [5], "ante": 3, "doublings": 10},
        {"doublings": 24, "before_flop": 24},
        {"blinds": [596], "doublings": 24},  # twice its highest stake is more than a stack can hold
    ],
)
def test_everyone_decides_on_every_street_of_the_dearest_hand(seats, betting):
    assert dearest_hand(seats, **betting) == [{0, 1, 2, 3}] * seats


def test_stakes_that_no_stack_covers_are_refused():
    with pytest.raises(arena.ArenaError, match="a hand could cost 16,777,216,000"):
        dearest_hand(2, blinds=[1000], doublings=24)


@pytest.mark.parametrize(
    ("betting", "stack"),
    [
        ({}, 128),
        ({"blinds": [5], "ante": 3, "doublings": 10}, 5123),
        ({"doublings": 3}, 100),
        ({"stack": 256}, 256),
    ],
)
def test_a_genome_that_names_no_stack_was_bred_with_the_highest_stake(betting, stack):
    genome = {"bot": "threshold", "bred_for": {"betting": {"structure": "doubling", **betting}}}
    assert rules_bred_for(genome, "holdem", Path())["betting"]["stack"] == [stack]


def test_a_stored_champion_keeps_its_stack():
    folder = TESTS / "fixtures/format-2/evolution"
    assert rules_bred_for("champion.yaml", "holdem", folder)["betting"]["stack"] == [128]


def test_new_genomes_name_the_default_stack():
    rules = Conditions.read(find_game("holdem"), {"betting": {"structure": "doubling"}}).as_config()
    assert rules["betting"] == {"structure": "doubling", "stack": [256]}
    assert rules_bred_for("doubling-champion", "holdem", Path())["betting"] == rules["betting"]
