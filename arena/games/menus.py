"""Compiles a view's menu, so that a State lists its legal actions without making a view."""

import ctypes
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from arena.compiling.kernel import layout
from arena.compiling.pointers import record_caster
from arena.games.actions import Action
from arena.games.game import AnyGame
from arena.games.view_functions import compile_for
from arena.games.views import Decision

Menu = Callable[[Any], tuple[Action, ...]]
"""Gives a table's legal actions."""
_Filling = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)

view_at: Any = None
"""Filled in for each game, as are the offset of its view and the type of its menu."""
view_offset = 0
menu_at: Any = None


def fill_menu(table: int, menu: int) -> int:
    """Writes an action's code, or CLOSED, for each entry of the menu."""
    view, codes = view_at(table + view_offset), menu_at(menu).codes
    for index in range(len(codes)):
        codes[index] = view._menu_action(index).code
    return 0


@cache
def compiled_menu(game: AnyGame) -> Menu | None:
    """None for a game whose view lists its choices in Python, with `_choices`."""
    if game.view_type._choices is not Decision._choices:
        return None
    game.view_type._require_menu()
    size = len(game.view_type._MENU)
    function = compile_for(game, fill_menu, menu_at=record_caster(layout(("codes", "i8", size))))
    buffer = ctypes.c_int64 * size
    fill = _Filling(function.address)

    def legal_actions(table: Any) -> tuple[Action, ...]:
        codes = buffer()
        fill(table, codes)
        return _actions(bytes(codes))

    return legal_actions


@lru_cache(4096)
def _actions(codes: bytes) -> tuple[Action, ...]:
    return tuple(Action(code) for code in dict.fromkeys(np.frombuffer(codes, np.int64).tolist()) if code)
