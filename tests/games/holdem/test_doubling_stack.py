"""Ten Dyke's players have no bankroll, so the default stack must outlast every doubling."""

import pytest

import arena
from arena import CALL, RAISE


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
