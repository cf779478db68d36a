"""Progress bars. Any layer may report progress; the caller decides whether it is shown."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

Advance = Callable[[float], None]

_REDRAW_SECONDS = 0.1
_PLAIN_LINE_SECONDS = 5.0
_shown = ContextVar("progress shown", default=False)


@contextmanager
def showing_progress(shown: bool) -> Iterator[None]:
    token = _shown.set(shown)
    try:
        yield
    finally:
        _shown.reset(token)


@contextmanager
def progress(label: str, total: float, seconds: float | None = None) -> Iterator[Advance]:
    """Yields a function to call with each amount of work done. With `seconds`, time may run out first."""
    if not _shown.get():
        yield lambda amount: None
        return
    console, started = Console(stderr=True), time.monotonic()

    def share(done: float) -> float:
        return min(max(done / max(total, 1), (time.monotonic() - started) / seconds if seconds else 0), 1)

    if not (console.is_terminal or console.is_jupyter):
        console.print(f"{label}...", markup=False, highlight=False)
        yield _throttled(
            lambda done: console.print(f"{label}: {share(done):.0%}", markup=False, highlight=False),
            _PLAIN_LINE_SECONDS,
        )
        return
    columns = TextColumn(label, markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    # No drawing thread, since workers may be forked meanwhile; and bots' prints go where they would.
    with Progress(
        *columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=1)
        yield _throttled(lambda done: bar.update(task, completed=share(done), refresh=True), _REDRAW_SECONDS)


def _throttled(draw: Callable[[float], None], seconds: float) -> Advance:
    done = 0.0
    due = time.monotonic() + seconds

    def advance(amount: float) -> None:
        nonlocal done, due
        done += amount
        if (now := time.monotonic()) >= due:
            due = now + seconds
            draw(done)

    return advance
