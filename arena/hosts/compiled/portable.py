"""A bot's machine code as bytes, for processes that can't use the cache folder.

Loading such bytes runs whatever their maker put there, so only the bot's own processes may do it.
"""

import pickle
from typing import Any

from arena.compiling.stored_code import as_bytes, from_bytes
from arena.errors import ArenaError


class PortableCode:
    """Stands in for the cache. It gathers what is compiled or, given `content`, supplies that."""

    def __init__(self, content: bytes = b"") -> None:
        self._functions: dict[str, bytes] = pickle.loads(content) if content else {}
        self._may_compile = not content
        self._name = ""

    def __bytes__(self) -> bytes:
        return pickle.dumps(self._functions)

    def serve(self, function: Any) -> None:
        """Takes a C function that is about to be compiled. Its name has a digest of all that it needs."""
        function._cache, self._name = self, function.__qualname__

    def load_overload(self, signature: Any, context: Any) -> Any:
        if self._may_compile:
            return None
        if self._name not in self._functions:
            raise ArenaError(
                "Its methods, or the globals that they read, differ from one import to the next."
            )
        return from_bytes(self._functions[self._name], context)

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            raise ArenaError("It reads a global that can't be compiled in, such as an array of over 1 MB.")
        self._functions[self._name] = as_bytes(result)
