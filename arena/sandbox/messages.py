"""What passes between the dealer and a bot's process.

The dealer sends a pickled Assignment, and then batches. Replies are never unpickled: each is a header,
one number for each request, and any further words as JSON.
"""

import socket
import struct
from dataclasses import dataclass, field
from typing import Any

from arena.players.loading import Source

BATCH_HEADER_WORDS = 2
"""The number of requests and the size of the rest, which is the requests and then their views."""
BATCH_HEADER = struct.Struct(f"{BATCH_HEADER_WORDS}q")
REQUEST_WORDS = 4

REPLY_HEADER = struct.Struct("2q")
"""The reply's number, counting from 0, and the size of the rest."""
MAX_REPLY_WORDS = 2_000_000
"""In bytes of JSON."""


@dataclass(frozen=True)
class Assignment:
    """All that a bot's process is told. Nothing here leads back to the run's seed."""

    source: Source
    name: str = ""
    genes: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    streams: dict[int, int] = field(default_factory=dict)
    """The random stream of each seat that it holds."""
    globals_seed: int = 0


def receive_exactly(channel: socket.socket, size: int) -> bytes:
    """From a peer that is trusted. Raises EOFError once it has gone."""
    data = channel.recv(size, socket.MSG_WAITALL) if size else b""
    while len(data) < size:
        if not (more := channel.recv(size - len(data))):
            raise EOFError
        data += more
    return data
