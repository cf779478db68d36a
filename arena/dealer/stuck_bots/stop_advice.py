"""What a user is told to do next when play is stopped, whether by an exception or by the watchdog."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_advice: dict[int, tuple[str, ...]] = {}
"""By thread."""


@contextmanager
def advising_if_stopped(*advice: str) -> Iterator[None]:
    """The outermost block speaks, even if it has no advice, since the runs within it are only its parts."""
    thread = threading.get_ident()
    if thread in _advice:
        yield
        return
    _advice[thread] = advice
    try:
        with _keeping_interrupts():
            yield
    except (KeyboardInterrupt, OSError) as interrupt:
        for note in advice:
            interrupt.add_note(note)
        raise
    finally:
        del _advice[thread]


@contextmanager
def _keeping_interrupts() -> Iterator[None]:
    """Clean-up can fail after Ctrl-C, as zipfile's does halfway through an array, and so hide it."""
    try:
        yield
    except Exception as error:
        if isinstance(error.__context__, KeyboardInterrupt) and not error.__suppress_context__:
            raise KeyboardInterrupt from error
        raise


def advice_for(thread: int) -> tuple[str, ...]:
    return _advice.get(thread, ())
