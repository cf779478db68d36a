"""The dealer's round trip to a bot's process, in compiled code.

It finishes only a trip that is quick and gets a plain reply. Any other is left as far as it has come, for
`BotProcess` to finish and to judge. So no limit is enforced here, and no reply is explained.
"""

from typing import NamedTuple

import numpy as np

from arena.compiling.kernel import Record, inlined, layout
from arena.compiling.pointers import address_of, call_address, record_caster
from arena.hosts.requests import MAX_BATCH
from arena.hosts.sandbox.messages import HEADER
from arena.hosts.sandbox.socket_calls import POLL_ENTRY_SIZE, poll, poll_entry, recv, send

LOOK_SECONDS = 0.05
"""How long a reply is awaited before the limits are looked at."""
_LOOK_MILLISECONDS = round(1000 * LOOK_SECONDS)
_HEADER_SIZE = HEADER.size
HEADER_WORDS = _HEADER_SIZE // 8

_LINK = layout(
    ("channel", "i8"),
    ("poll_entry", "u1", POLL_ENTRY_SIZE),
    ("replies", "i8"),  # so far, which is the number of the next
    # Of the trips that were finished here since Python last looked. Times are in nanoseconds.
    ("requests", "i8"),
    ("waited", "i8"),
    ("most_waited", "i8"),
    # Of the latest trip. The first three are 0 once it is finished.
    ("sent", "i8"),
    ("received", "i8"),
    ("took", "i8"),
    ("message", "i8", HEADER_WORDS),
    ("reply", "i8", HEADER_WORDS + MAX_BATCH + 1),  # with room to show that one is too long
)
link_at = record_caster(_LINK)


class Trip(NamedTuple):
    """How far one has come."""

    bytes_sent: int
    reply: bytes
    seconds: float


class Link:
    """All that the compiled trips to one process need and leave. It lies in the dealer's own memory."""

    def __init__(self, descriptor: int) -> None:
        self._records = np.zeros(1, _LINK)
        self._record, self.address = self._records[0], address_of(self._records)
        self._record["channel"] = descriptor
        self._record["poll_entry"] = list(poll_entry(descriptor))

    @property
    def replies(self) -> int:
        return int(self._record["replies"])

    def take_finished(self) -> tuple[int, float]:
        """The requests and the seconds of the trips that have yet to be charged."""
        record = self._record
        finished = int(record["requests"]), int(record["waited"]) / 1e9
        record["requests"] = record["waited"] = 0
        return finished

    def take_unfinished(self) -> Trip:
        """It is empty if none was begun."""
        record = self._record
        reply = record["reply"].tobytes()[: record["received"]]
        trip = Trip(int(record["sent"]), reply, int(record["took"]) / 1e9)
        record["sent"] = record["received"] = record["took"] = 0
        return trip

    def hand_back(self, seconds: float) -> None:
        """After a trip that Python has finished. The next ones may take this long in all."""
        self._record["replies"] += 1
        self._record["most_waited"] = int(seconds * 1e9)


@inlined
def make_trip(link: Record, count: int, clock: int) -> int:
    """Returns the time at which it finished, or else 0. The answers follow the header in `link.reply`."""
    link.message[0], link.message[1] = link.replies, count
    started = call_address(clock, 0, 0)
    link.sent = max(send(link.channel, link.message.ctypes.data, _HEADER_SIZE, 0), 0)
    if link.sent == _HEADER_SIZE and poll(link.poll_entry.ctypes.data, 1, _LOOK_MILLISECONDS) > 0:
        link.received = max(recv(link.channel, link.reply.ctypes.data, link.reply.nbytes, 0), 0)
    now = call_address(clock, 0, 0)
    link.took = now - started
    if not _is_plain(link, count) or link.waited + link.took > link.most_waited:
        return 0
    link.replies += 1
    link.requests += count
    link.waited += link.took
    link.sent = link.received = link.took = 0
    return now


@inlined
def _is_plain(link: Record, count: int) -> bool:
    """Whether the reply is this batch's, and has an answer for each request and nothing more."""
    size = 8 * count
    return link.received == _HEADER_SIZE + size and link.reply[0] == link.replies and link.reply[1] == size
