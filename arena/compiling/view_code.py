"""Compiles a function that reads one class of view, and caches it for as long as that class is unchanged."""

import inspect
import types
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numba

from arena.compiling.cache import digest, source_digest
from arena.compiling.pointers import caster
from arena.compiling.record_view_types import record_view_type
from arena.compiling.stored_code import stored_c_function


def compile_over(view_class: Any, template: Any, depends_on: Iterable[Any], **names: Any) -> Any:
    """A C function of two numbers. Its copy of the template has `view_at` and these names among its globals.

    `depends_on` is whatever else decides the machine code: words, or classes whose files count.
    """
    parts = compile_over, template, view_class, view_class.__qualname__, repr(view_class._layout), *depends_on
    key = digest([each if isinstance(each, str) else _digest_of_file(each) for each in parts])
    filled = {"view_at": caster(record_view_type(view_class))}
    function = types.FunctionType(template.__code__, template.__globals__ | filled | names)
    function.__qualname__ += f"_{key}"  # machine code is linked by name
    return stored_c_function(function, numba.int64(numba.int64, numba.int64), f"view-{key}")


def is_built_in(view_class: Any) -> bool:
    """Only these are known to give in machine code what they give in Python. A user's might overflow."""
    return view_class.__module__.startswith("arena.")


def _digest_of_file(member: Any) -> str:
    return source_digest(Path(inspect.getfile(member)))
