"""Lets a first run fill the cache on several cores."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from arena.locations import PACKAGE

_NICER = 5


@contextmanager
def in_another_process(function: Callable[[], None]) -> Iterator[None]:
    """Calls a module's function there during the block, and then waits for it.

    The function only fills the cache. So if it fails, the caller does that work itself, and meets the error.
    """
    module, name = function.__module__, function.__name__
    program = f"import sys; sys.path.insert(0, sys.argv[1]); from {module} import {name}; {name}()"
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    command = [sys.executable, "-P", "-c", program, str(PACKAGE.parent)]
    with subprocess.Popen(command, **quiet) as process:  # type: ignore[call-overload]
        try:
            if sys.platform != "win32":  # the caller has the most to do, so it keeps a core to itself
                os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICER)
            yield
            process.wait()
        finally:
            process.kill()
