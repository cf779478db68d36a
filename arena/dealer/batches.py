"""Chooses whom to ask next, and lays out the requests of the sittings that wait for them.

A batch goes to one process: this one, or a sandboxed one. A round trip costs as much as dozens of
decisions, so the longest queue is served first, and the others grow meanwhile.
"""

import numpy as np

from arena.compiling.kernel import Array, Record, inlined
from arena.compiling.pointers import address_of, copy_bytes
from arena.dealer.layout import FAULT, FINISHED, HERE, QUEUE
from arena.games.table import MAX_SEATS
from arena.games.turns import view_size
from arena.hosts.requests import REQUEST_KIND, REQUEST_SEAT, VIEW_END, VIEW_START, first_view


def new_queue(buffer: Array, most_requests: int) -> Array:
    """An array of one."""
    queues = np.zeros(1, QUEUE)
    queues["buffer"], queues["first_view"] = address_of(buffer), first_view(most_requests)
    return queues


@inlined
def join_queue(sitting: Record, queues: Array) -> None:
    sitting.waits_for = sitting.seats[sitting.seat].queue if sitting.stopped_for < FAULT else HERE
    queues[sitting.waits_for].waiting += 1


@inlined
def is_asked(driver: Record, sitting: Record) -> bool:
    return sitting.stopped_for < FINISHED and sitting.waits_for == driver.asked


@inlined
def make_batch(driver: Record, sittings: Array, requests: Array, queues: Array) -> int:
    """Returns the number of requests. The queue's buffer gets a copy of them, and only their views."""
    driver.asked = _next_to_ask(queues)
    queue = queues[driver.asked]
    buffer, count = queue.buffer, queue.waiting
    row = 0
    for place in range(len(sittings)):
        sitting = sittings[place]
        if is_asked(driver, sitting):
            start = queue.first_view + row * driver.view_room
            size = _copy_view(driver, buffer + start, sitting.table)
            requests[row, REQUEST_KIND] = sitting.stopped_for
            requests[row, REQUEST_SEAT] = place * MAX_SEATS + sitting.seat
            requests[row, VIEW_START], requests[row, VIEW_END] = start, start + size
            row += 1
    copy_bytes(buffer, requests.ctypes.data, count * requests.strides[0])
    for number in range(len(queues)):
        queues[number].waiting = 0
    return count


@inlined
def _copy_view(driver: Record, target: int, table: int) -> int:
    """Returns its size. Each row's view has a place of its own, so what is skipped there stays zero."""
    source, size, start = table + driver.game.view_offset, view_size(driver.game, table), 0
    for gap in range(driver.gap_count):
        copy_bytes(target + start, source + start, driver.gaps[gap, 0] - start)
        start = driver.gaps[gap, 1]
    copy_bytes(target + start, source + start, size - start)
    return size


@inlined
def _next_to_ask(queues: Array) -> int:
    """Asking this process takes no round trip, so it never waits."""
    longest = HERE
    if not queues[HERE].waiting:
        for queue in range(len(queues)):
            if queues[queue].waiting > queues[longest].waiting:
                longest = queue
    return longest
