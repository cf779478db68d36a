"""Keeps a function's machine code in the cache folder, in place of numba's own cache.

To load anything, numba's cache first imports the whole compiler and SciPy's linear algebra, which takes
longer than a short run. It also keeps an index of each function's signatures, which two processes can mix
up. Here each signature has a file and a lock of its own.
"""

import pickle
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock
from llvmlite import binding
from numba.core.ccallback import CFunc
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from arena.compiling.cache import code_folder, digest
from arena.whole_files import replacing

FOR_PYTHON, FOR_C = "python", "c"
"""The two forms in which a function is compiled."""
_CHECKSUM_SIZE = 4


def as_bytes(result: Any) -> bytes:
    """What numba has compiled, after the names of the symbols that it needs from the process."""
    module = result.library._final_module
    declared = [each.name for each in (*module.functions, *module.global_variables) if each.is_declaration]
    needed = [name for name in declared if not name.startswith("llvm.")]
    # Each function that was linked in has an environment, whose loading imports its module. Few are read.
    *parts, environments = result._reduce()
    text = str(module)
    read = [each for each in environments if text.count(each.env_name) > 1]
    return pickle.dumps((needed, dumps((*parts, read))))


def from_bytes(content: bytes, context: Any) -> Any:
    """Readies only as much of numba as defines those symbols."""
    needed, reduced = pickle.loads(content)
    if not all(map(binding.address_of_symbol, needed)):
        rtsys.initialize(context)
    if not all(map(binding.address_of_symbol, needed)):
        context.refresh()
    return CompileResult._rebuild(context, *pickle.loads(reduced))


class StoredCode:
    """One function's files. The folder's name must change with whatever goes into its code."""

    is_in_use = True
    loads = 0
    """How many functions this process has loaded or compiled."""

    def __init__(self, folder: str, function: Any, form: str) -> None:
        self._folder, self._function = code_folder(folder), function
        self._stem = f"{function.__code__.co_name}-{form}"

    def is_empty(self) -> bool:
        return not any(self._folder.glob(f"{self._stem}-*.bin"))

    @contextmanager
    def compiling(self, signature: Any) -> Iterator[None]:
        """A second process waits here, and then loads what the first one made."""
        lock: Any = nullcontext()
        if self.is_in_use and not self._file(signature).exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self._file(signature).with_suffix(".lock"))
        with global_compiler_lock, lock:
            yield

    def load_overload(self, signature: Any, context: Any) -> Any:
        """None if the file is missing or damaged, so that it is compiled."""
        StoredCode.loads += 1
        if not (self.is_in_use and self._file(signature).exists()):
            return None
        stored = self._file(signature).read_bytes()
        content = stored[_CHECKSUM_SIZE:]
        return from_bytes(content, context) if stored[:_CHECKSUM_SIZE] == _checksum(content) else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if self.is_in_use and not result.library.has_dynamic_globals:  # those are addresses in this process
            content = as_bytes(result)
            with replacing(self._file(signature)) as partial:
                partial.write_bytes(_checksum(content) + content)

    def _file(self, signature: Any) -> Path:
        function, code = self._function, self._function.__code__
        place = function.__module__, code.co_filename, code.co_firstlineno, function.__qualname__
        closure = [dumps(cell.cell_contents) for cell in function.__closure__ or ()]
        processor = cpu_target.target_context.codegen().magic_tuple()
        return self._folder / f"{self._stem}-{digest(place, closure, str(signature), processor)}.bin"


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_SIZE)


def stop_caching() -> None:
    """For a process that can't use the cache folder."""
    StoredCode.is_in_use = False


def stored_c_function(
    function: Any, signature: Any, folder: str, pipeline_class: Any = Compiler, **options: Any
) -> Any:
    """A C function, whose `address` other compiled code can call while it is kept alive."""
    made = CFunc(function, (signature.args, signature.return_type), {}, options, pipeline_class)
    made._cache = stored = StoredCode(folder, function, FOR_C)
    with stored.compiling(signature):
        made.compile()
    return made
