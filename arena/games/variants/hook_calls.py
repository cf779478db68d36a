"""How the rules call a twist's hooks. They find them by the twist's key, so no table holds an address."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from arena.cards.masks import card_at_bit
from arena.compiling.bits import lowest_bit
from arena.compiling.kernel import Array, Record, inlined, kernel, layout
from arena.compiling.pointers import SharedRecord, call_address, record_caster, scratch_space
from arena.errors import ArenaError
from arena.games.betting.layout import MAX_HAND_CARDS
from arena.games.variants.layout import MAX_BOARD

HOOKS = ("deal", "after_choices", "pay", "usual_choice", "strength", "board_goes_on")
DEAL, AFTER_CHOICES, PAY, USUAL_CHOICE, STRENGTH, BOARD_GOES_ON, ON_FAILURE = range(len(HOOKS) + 1)
_MAX_TWISTS = 1000

CARDS = layout(
    ("number", "i8"),  # the usual strength, or the last card
    ("card_count", "i8"),
    ("cards", "i8", MAX_HAND_CARDS),
    ("board_count", "i8"),
    ("board", "i8", MAX_BOARD),
)
"""What the hooks that see only cards are given."""
_LOADED = layout(
    ("has_failed", "?"),  # since Python last looked
    ("keys", "i8", _MAX_TWISTS),
    ("addresses", "i8", (_MAX_TWISTS, ON_FAILURE + 1)),
)

cards_at, _room_for_cards = record_caster(CARDS), scratch_space(CARDS)
_shared = SharedRecord("arena_twists", _LOADED)
_loaded = _shared.get
_failures: list[str] = []


class HookFailed(ArenaError):
    """A twist's own code has raised an exception."""


@cache
def _loaded_twists() -> Record:
    _shared.attach(twists := np.zeros(1, _LOADED))
    return twists[0]


def add_hooks(key: int, addresses: Sequence[int]) -> None:
    """`addresses` has 0 for each hook that the twist lacks."""
    loaded = _loaded_twists()
    places = np.flatnonzero(np.isin(loaded["keys"], (0, key)))
    if not places.size:
        raise ArenaError(f"One process can load {_MAX_TWISTS:,} versions of twists. Start Python again.")
    loaded["addresses"][places[0]], loaded["keys"][places[0]] = addresses, key


def note_failure(describe: Callable[[], str]) -> None:
    """Compiled code can't raise it, so the first is kept for `raise_any_failure`."""
    if not _failures:
        _failures.append(describe())
        _loaded_twists()["has_failed"] = True


def raise_any_failure() -> None:
    if _failures:
        _loaded_twists()["has_failed"] = False
        raise HookFailed(_failures.pop())


@inlined
def has_failed(key: int) -> bool:
    return key != 0 and _loaded().has_failed


@inlined
def hook_address(key: int, hook: int) -> int:
    """0 if there is no twist, or it lacks the hook."""
    if key:
        loaded = _loaded()
        for place in range(_MAX_TWISTS):
            if loaded.keys[place] == key:
                return loaded.addresses[place, hook]
    return 0


@kernel
def call_on_cards(hook: int, holding: int, board: int, number: int) -> int:
    """`hook` is an address, and the cards are masks."""
    address = _room_for_cards()
    asked = cards_at(address)
    asked.number = number
    asked.card_count, asked.board_count = _list_cards(holding, asked.cards), _list_cards(board, asked.board)
    return call_address(hook, address, 0)


@inlined
def _list_cards(mask: int, cards: Array) -> int:
    count = 0
    while mask:
        cards[count] = card_at_bit(lowest_bit(mask))
        count += 1
        mask &= mask - 1
    return count
