"""Compiles a function that reads a view, for one game, so that kernels can call it by address."""

import inspect
import types
from functools import cache
from pathlib import Path
from typing import Any

import numba

from arena.compiling.cache import digest, source_digest
from arena.compiling.kernel import find_field
from arena.compiling.pointers import caster
from arena.compiling.record_view_types import record_view_type
from arena.compiling.stored_code import stored_c_function
from arena.games.game import AnyGame


@cache
def compile_for(game: AnyGame, template: Any, **more: Any) -> Any:
    """A C function of two numbers. Its copy of the template has `view_at`, `view_offset` and `more`."""
    view_type: Any = game.view_type
    sources = __file__, *map(inspect.getfile, (template, type(game), view_type))
    key = digest(game.name, [source_digest(Path(file)) for file in sources])
    filled = {
        "view_at": caster(record_view_type(view_type)),
        "view_offset": find_field(game.table, "spot")[1],
    }
    function = types.FunctionType(template.__code__, template.__globals__ | filled | more)
    function.__qualname__ += f"_{key}"  # machine code is linked by name
    return stored_c_function(function, numba.int64(numba.int64, numba.int64), f"view-{key}")
