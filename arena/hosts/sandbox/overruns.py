"""Words for a bot that has run out of time. They read on from its name, and give the limit's key."""

from arena.errors import counted
from arena.hosts.sandbox.clock import WALL_INCREMENT, Overrun
from arena.hosts.sandbox.settings import Sandbox


def stuck(overrun: Overrun, key: str | None) -> str:
    key = key or ("cpu_seconds" if overrun.of_cpu else "wall_seconds")
    had = (
        f"used {overrun.used:.2f} s of CPU time" if overrun.of_cpu else f"took {overrun.used:.2f} s to answer"
    )
    return f"{had}, and the limit was {overrun.allowed:.2f} s (sandbox.{key})"


def too_slow(overrun: Overrun, requests: int, limits: Sandbox) -> str:
    mean = f"{1000 * overrun.used_in_all / requests:,.1f} ms"
    sample = f"for each request, on average over {counted(requests, 'request')}"
    if overrun.of_cpu:
        limit = f"{limits.decision_ms:,g} ms (sandbox.decision_ms)"
        return f"was too slow: it used {mean} of CPU time {sample}, and the limit is {limit}"
    limit = f"{WALL_INCREMENT * limits.decision_ms:,g} ms ({WALL_INCREMENT} times sandbox.decision_ms)"
    return f"was too slow: it took {mean} {sample}, and the limit is {limit}"
