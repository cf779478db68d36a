"""The driver for a job in the sandbox, which asks the bots' processes without leaving compiled code."""

from arena.compiling.kernel import Array, inlined, threaded
from arena.dealer.driver import sweep
from arena.hosts.requests import REQUEST_KIND
from arena.hosts.sandbox.trips import HEADER_WORDS, link_at, make_trip
from arena.players.methods import BEGIN


@threaded
def sweep_with_trips(drivers: Array, sittings: Array, answers: Array, requests: Array, queues: Array) -> int:
    """Sweeps until there is a batch that needs Python, and returns as `sweep` does."""
    driver = drivers[0]
    while True:
        count = sweep(drivers, sittings, answers, requests, queues)
        if count <= 0 or not queues[driver.asked].link or _opens_a_sitting(requests, count):
            return count
        link = link_at(queues[driver.asked].link)
        finished_at = make_trip(link, count, driver.clock)
        if not finished_at:
            return count
        driver.now = finished_at
        for row in range(count):
            answers[row] = link.reply[HEADER_WORDS + row]


@inlined
def _opens_a_sitting(requests: Array, count: int) -> bool:
    """Python keeps such a batch, to put it again to a process that takes over."""
    openings = 0
    for row in range(count):
        openings += requests[row, REQUEST_KIND] == BEGIN
    return openings > 0
