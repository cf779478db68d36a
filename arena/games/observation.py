"""Any game's view as a vector of fixed length, for learning agents.

Trained policies depend on the order, which tests/surface.txt pins: a field that is added to a released view
has to be named in its `_UNOBSERVED`.
"""

import inspect
from functools import cache
from typing import Any

import numpy as np

from arena.cards.notation import Card
from arena.compiling.kernel import Array
from arena.compiling.record_views import RecordView, Slot
from arena.games.actions import KIND_MASK, Action

LARGEST = 1e12
"""It stands for anything larger, such as a bankroll without limit."""
_CARD_KINDS = 54  # with two jokers
_LATEST = 10
"""Of a list of records, such as a hand's actions, this many of the last are kept."""


def as_numbers(view: Any) -> Array:
    """Its public numbers, in alphabetical order. Cards are counted, and seats start from one's own."""
    return np.clip(_numbers(view._plain_class, view, view.seat), -LARGEST, LARGEST).astype(np.float32)


def _numbers(kind: Any, view: Any, own_seat: int) -> list[float]:
    """With no view, as many zeros as one would give."""
    numbers: list[float] = []
    for name in _numeric_attributes(kind):
        value = None if view is None else getattr(view, name)
        slot = kind._slots.get(name)
        if slot and slot.layout.shape:
            items = list(value or ())
            first = own_seat if kind._declared[name].length == "seats" else 0
            numbers += _sequence(slot, items[first:] + items[:first], own_seat)
        elif slot and slot.item is Card:
            numbers += _counted([] if value is None else [value])
        else:
            numbers.append(_number(value))
    return numbers


def _sequence(slot: Slot, items: list[Any], own_seat: int) -> list[float]:
    if slot.item is Card:
        return _counted(items)
    if inspect.isclass(slot.item) and issubclass(slot.item, RecordView):
        kept = min(slot.layout.shape[0], _LATEST)
        return [
            number
            for item in [*items[-kept:], *[None] * kept][:kept]
            for number in _numbers(slot.item, item, own_seat)
        ]
    return [*map(_number, items), *[0] * (slot.layout.shape[0] - len(items))]


def _counted(cards: list[int]) -> list[float]:
    return np.bincount([card for card in cards if card >= 0], minlength=_CARD_KINDS).tolist()


def _number(value: Any) -> float:
    return value.code & KIND_MASK if isinstance(value, Action) else float(value or 0)


@cache
def _numeric_attributes(kind: Any) -> list[str]:
    def is_numeric(name: str) -> bool:
        return name in kind._slots or getattr(kind, name).fget.__annotations__.get("return") in (
            int,
            float,
            bool,
        )

    left_out = getattr(kind, "_UNOBSERVED", ())
    return [name for name in kind._attributes() if is_numeric(name) and name not in left_out]
