"""Progress bars. Any layer may report progress; the caller decides whether it is shown."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rich.console import Console
from rich.progress import BarColumn, Progress, Task, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.text import Text

Advance = Callable[[float], None]

_REDRAW_SECONDS = 0.1
_PLAIN_LINE_SECONDS = 30.0
"""Outside a terminal, only long work says how far it has come."""
_shown = ContextVar("progress shown", default=False)


class _Decisions:
    """Of slow bots, since a bar began."""

    def __init__(self) -> None:
        self.asked = self.stored = 0
        self.redraw: Advance = lambda amount: None

    def in_words(self, share: float, seconds: float) -> str:
        """Stored answers take no time, so they count for the work to come but not for its pace."""
        made = self.asked + self.stored
        if not made:
            return ""
        text = f"{made:,} decisions"
        if not (share and self.asked):
            return text
        return f"{text}, {_time_left(made * (1 - share) / share * seconds / self.asked)}"


def _time_left(seconds: float) -> str:
    return f"about {f'{seconds:.0f} s' if seconds < 100 else f'{seconds / 60:,.0f} min'} left"


_decisions: ContextVar[_Decisions | None] = ContextVar("decisions", default=None)


def count_decisions(asked: int = 0, stored: int = 0) -> None:
    if decisions := _decisions.get():
        decisions.asked += asked
        decisions.stored += stored
        decisions.redraw(0)


@contextmanager
def showing_progress(shown: bool) -> Iterator[None]:
    token = _shown.set(shown)
    try:
        yield
    finally:
        _shown.reset(token)


def is_showing_progress() -> bool:
    return _shown.get()


def announce(work: str) -> None:
    """For a wait whose length isn't known."""
    tell(f"{work}...")


def tell(sentence: str) -> None:
    if _shown.get():
        Console(stderr=True, markup=False, highlight=False, soft_wrap=True).print(sentence)


@contextmanager
def progress(label: str, total: float, seconds: float | None = None) -> Iterator[Advance]:
    """Yields a function to call with each amount of work done. With `seconds`, time may run out first."""
    if not _shown.get():
        yield lambda amount: None
        return
    started, decisions = time.monotonic(), _Decisions()
    token = _decisions.set(decisions)
    try:
        with _drawing(label) as (show, interval):

            def draw(done: float) -> None:
                spent = time.monotonic() - started
                share = min(max(done / max(total, 1), spent / seconds if seconds else 0), 1)
                show(share, decisions.in_words(share, spent))

            decisions.redraw = _throttled(draw, interval)
            yield decisions.redraw
    finally:
        _decisions.reset(token)


@contextmanager
def _drawing(label: str) -> Iterator[tuple[Callable[[float, str], None], float]]:
    """Yields a function that shows a share and a remark, and how often to call it."""
    console = Console(stderr=True, markup=False, highlight=False)
    if not (console.is_terminal or console.is_jupyter):
        console.print(f"{label}...")
        started = time.monotonic()

        def print_line(share: float, remark: str) -> None:
            if share and not remark:
                remark = _time_left((time.monotonic() - started) * (1 - share) / share)
            done = f"{label}: {share:.0%} done"
            console.print(f"{done}, {remark}" if remark else done)

        yield print_line, _PLAIN_LINE_SECONDS
        return
    columns = TextColumn(label, markup=False), BarColumn(), TaskProgressColumn(), _TimeLeft()
    # No drawing thread, since workers may be forked meanwhile; and bots' prints go where they would.
    with Progress(
        *columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=1, remark="")
        yield (
            lambda share, remark: bar.update(task, completed=share, remark=remark, refresh=True),
            _REDRAW_SECONDS,
        )


class _TimeLeft(TimeRemainingColumn):
    def render(self, task: Task) -> Text:
        return Text(task.fields["remark"]) or super().render(task)


def _throttled(draw: Callable[[float], None], seconds: float) -> Advance:
    done = 0.0
    due = time.monotonic() + seconds

    def advance(amount: float) -> None:
        nonlocal done, due
        done += amount
        now = time.monotonic()
        if now >= due:
            due = now + seconds
            draw(done)

    return advance
