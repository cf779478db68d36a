"""A view as named numbers from 0 to 1, for learning agents.

A view lists them once, in `_put_features`. In Python these functions fill a dict, which gives the names.
In compiled code they fill an array, whose first item counts the others.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba.extending import overload

from arena.cards.notation import DECK_SIZE, Card
from arena.compiling.kernel import Array, dual
from arena.compiling.record_view_types import BOT_CODE

MAX_FEATURES = 512
USUAL_BET_SIZES = (0.5, 1.0)
"""As shares of the pot. With these, the actions are those of the view's menu."""


def new_features() -> Any:
    return {}


def as_array(features: Any) -> Array:
    return np.fromiter(features.values(), np.float32, len(features))


def put(features: Any, name: str, value: float, label: object = "") -> None:
    """`label` goes into the name's braces."""
    features[name.format(label)] = value


def put_cards(features: Any, name: str, cards: Sequence[int], kinds: int = DECK_SIZE) -> None:
    """For each card of the pack, whether it is among them."""
    features.update({f"{name} {Card(card)}": card in cards for card in range(kinds)})


@dual
def put_one_of(features: Any, name: str, first: int, last: int, chosen: int) -> None:
    for number in range(first, last + 1):
        put(features, name, number == chosen, number)


@dual
def share(part: float, whole: float) -> float:
    return part / whole if whole > 0 else 0.0


@dual
def scaled(amount: float, middle: float) -> float:
    """For an amount with no upper limit: a half at `middle`."""
    return share(amount, amount + middle)


@overload(new_features, strict=False)
def _compiled_new_features() -> Any:
    return lambda: np.zeros(1 + MAX_FEATURES, np.float32)


@overload(as_array, strict=False)
def _compiled_as_array(features: Any) -> Any:
    return lambda features: features[1 : 1 + int(features[0])]


@overload(put, strict=False, jit_options=BOT_CODE)
def _compiled_put(features: Any, name: Any, value: Any, label: Any = "") -> Any:
    def write(features: Any, name: Any, value: Any, label: Any = "") -> None:
        features[0] += 1
        features[int(features[0])] = value

    return write


@overload(put_cards, strict=False, jit_options=BOT_CODE)
def _compiled_put_cards(features: Any, name: Any, cards: Any, kinds: Any = DECK_SIZE) -> Any:
    def write(features: Any, name: Any, cards: Any, kinds: Any = DECK_SIZE) -> None:
        first = 1 + int(features[0])
        for card in range(kinds):
            features[first + card] = 0
        for card in cards:
            features[first + int(card)] = 1
        features[0] += kinds

    return write
