"""The features that every poker-like game has."""

from typing import Any

from arena.compiling.kernel import dual
from arena.games.betting.actions import RAISE
from arena.games.betting.layout import MAX_STREETS
from arena.games.features import put, put_one_of, scaled, share

_MIDDLING_POT, _MIDDLING_STACK = 10, 100
"""In big blinds."""


@dual
def put_betting(view: Any, features: Any) -> None:
    put(features, "quality", view.quality / 100)
    put(features, "percentile", view.percentile / 100)
    put_one_of(features, "street {}", 0, MAX_STREETS - 1, min(view.street, MAX_STREETS - 1))
    put(features, "position", share(view.position, view.players_dealt - 1))
    put(features, "players in", view.players_in / view.seats)
    put(features, "pot", scaled(view.pot, _MIDDLING_POT * view.big_blind))
    put(features, "pot against stack", scaled(view.pot, view.stack))
    put(features, "pot odds", scaled(view.to_call, view.pot))
    put(features, "call against stack", share(view.to_call, view.stack))
    put(features, "can raise", view.can_raise)
    for street in range(MAX_STREETS):
        _put_raises(view, features, street)
    for step in range(view.seats):
        seat = (view.seat + step) % view.seats
        put(features, "seat +{} is in", not view.folded[seat], step)
        put(features, "seat +{} share of pot", share(view.paid[seat], view.pot), step)
        put(features, "seat +{} stack", scaled(view.stacks[seat], _MIDDLING_STACK * view.big_blind), step)


@dual
def _put_raises(view: Any, features: Any, street: int) -> None:
    own = others = 0
    for move in view.actions:
        if move.action == RAISE and min(move.street, MAX_STREETS - 1) == street:
            own += move.seat == view.seat
            others += move.seat != view.seat
    put(features, "own raises on street {}", scaled(own, 1), street)
    put(features, "others' raises on street {}", scaled(others, 1), street)
