"""Ends a child process with its parent, on any system."""

import os
import threading


def exit_when_stdin_closes() -> None:
    """The parent holds the other end of the pipe, which closes however the parent ends.

    The pipe is first moved off standard input. On Windows, loading NumPy's or SciPy's libraries looks at
    standard input, and hangs for as long as another thread is reading it.
    """
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)

    def wait() -> None:
        os.read(pipe, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
