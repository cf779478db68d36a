"""Gives a view's features to Python from the same machine code that a compiled bot would use."""

import ctypes
import logging
from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np
from numba.extending import overload

from arena.compiling.kernel import Array, dual, layout
from arena.compiling.pointers import record_caster
from arena.compiling.view_code import compile_over, is_built_in
from arena.games.features import MAX_FEATURES, as_array, new_features

_CALLS_BEFORE_COMPILING = 50
"""A look at a few views isn't worth the wait."""
_FAILED = -1
_Features = ctypes.c_float * (1 + MAX_FEATURES)
_COUNT_SIZE = ctypes.sizeof(ctypes.c_float)
_Filling = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_char_p, ctypes.c_void_p)
_features_at = record_caster(layout(("features", "f4", 1 + MAX_FEATURES)))
_first_calls = defaultdict[type, list[tuple[bytes, bytes]]](list)
_trusted: dict[type, Any] = {}

view_at: Any = None
"""Filled in for each class of view."""

log = logging.getLogger(__name__)


@dual
def listed_features(view: Any) -> Array:
    """In the caller's own language, Python or machine code."""
    features = new_features()
    view._put_features(features)
    return as_array(features)


def features_of(view: Any) -> Array:
    """Whatever fails in machine code is left to Python, which can say why."""
    shown = view._plain_class
    if fill := _trusted.get(shown):
        features = _filled(fill, view._data)
        if features is not None:
            return features
    listed = listed_features(view)
    if shown not in _trusted:
        calls = _first_calls[shown]
        calls.append((view._data, listed.tobytes()))
        if len(calls) >= _CALLS_BEFORE_COMPILING:
            _trusted[shown] = _tried(compiled_features(shown), calls)
    return listed


def _filled(fill: Any, data: bytes) -> Array | None:
    features: Any = _Features()
    count = fill(data, features)
    return None if count == _FAILED else np.frombuffer(features, np.float32, count, _COUNT_SIZE)


def _tried(fill: Any, calls: list[tuple[bytes, bytes]]) -> Any:
    """None unless it gives what Python gave, since machine code can't follow all that Python may do."""
    for data, expected in calls if fill else ():
        features = _filled(fill, data)
        if features is None or features.tobytes() != expected:
            return None
    return fill


@overload(features_of, strict=False)
def _compiled_features_of(view: Any) -> Any:
    return lambda view: listed_features(view)


@cache
def compiled_features(shown: Any) -> Any:
    """None if they are a user's, or don't compile."""
    if not is_built_in(shown):
        return None
    try:
        function = compile_over(shown, _fill_features, ())
    except Exception as error:
        log.debug("The features of %s are left to Python: %s", shown.__name__, error)
        return None
    fill: Any = _Filling(function.address)
    fill.kept_alive = function
    return fill


def _fill_features(view: int, address: int) -> int:
    features = _features_at(address).features
    try:
        view_at(view)._put_features(features)
    except Exception:
        return _FAILED
    return int(features[0])
