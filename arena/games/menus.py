"""Compiles a view's menu, so that a State lists its legal actions without making a view."""

import ctypes
import inspect
import types
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numba
import numpy as np

from arena.compiling.cache import cached_under, compile_lock, digest, source_digest
from arena.compiling.kernel import find_field, layout
from arena.compiling.pointers import caster, record_caster
from arena.compiling.record_view_types import record_view_type
from arena.games.actions import Action
from arena.games.game import AnyGame
from arena.games.views import Decision

Menu = Callable[[Any], tuple[Action, ...]]
"""Gives a table's legal actions."""
_Filling = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)

# Each game gets its own copy of fill_menu, in which these are filled in.
view_at: Any = None
menu_at: Any = None
view_offset = 0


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
    function, buffer = _compile(game), ctypes.c_int64 * len(game.view_type._MENU)
    fill = _Filling(function.address)

    def legal_actions(table: Any, kept_alive: Any = function) -> tuple[Action, ...]:
        fill(table, codes := buffer())
        return _actions(bytes(codes))

    return legal_actions


@lru_cache(4096)
def _actions(codes: bytes) -> tuple[Action, ...]:
    return tuple(Action(code) for code in dict.fromkeys(np.frombuffer(codes, np.int64).tolist()) if code)


def _compile(game: AnyGame) -> Any:
    view_type: Any = game.view_type
    sources = __file__, inspect.getfile(type(game)), inspect.getfile(view_type)
    key = digest(game.name, [source_digest(Path(file)) for file in sources])
    filled = {
        "view_at": caster(record_view_type(view_type)),
        "menu_at": record_caster(layout(("codes", "i8", len(view_type._MENU)))),
        "view_offset": find_field(game.table, "spot")[1],
    }
    function = types.FunctionType(fill_menu.__code__, globals() | filled)
    function.__qualname__ += f"_{key}"  # machine code is linked by name
    with compile_lock(), cached_under(f"menu-{key}"):
        return numba.cfunc(numba.int64(numba.int64, numba.int64), cache=True)(function)
