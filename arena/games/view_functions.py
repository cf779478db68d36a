"""Compiles a function that reads a view, for one game, so that kernels can call it by address."""

from functools import cache
from typing import Any

from arena.compiling.kernel import find_field
from arena.compiling.view_code import compile_over
from arena.games.game import AnyGame


@cache
def compile_for(game: AnyGame, template: Any, **more: Any) -> Any:
    """A C function of two numbers. Its copy of the template has `view_at`, `view_offset` and `more`."""
    offset = find_field(game.table, "spot")[1]
    return compile_over(game.view_type, template, [game.name, type(game)], view_offset=offset, **more)
