"""What passes between the dealer and a bot's process.

The dealer sends a pickled Assignment. Then, for each batch, it lays the requests and their views in the
buffer, and sends a header. Replies are never unpickled: each is a header, one number for each request, and
any further words as JSON.
"""

import socket
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from arena.players.loading import Source

HEADER = struct.Struct("2q")
"""A message's number, and the size of the rest, or for a batch how many requests it has.

The dealer's messages to a bot count from 0, and each reply repeats the number.
"""

NO_SEAT = -1
"""The seat that a process is serving between batches."""

MAX_REPLY_WORDS = 2_000_000
"""In bytes of JSON."""


class MachineCode(NamedTuple):
    """What came of compiling a bot in its sandbox."""

    code: str = ""
    """Compressed, in base 64."""
    problem: str = ""
    """Why there is none."""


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
    buffer: str | None = None
    machine_code: MachineCode = field(default_factory=MachineCode)
    compiles: bool = False
    """Whether it is to compile the bot, and answer with the machine code, in place of playing."""


def receive_exactly(channel: socket.socket, size: int) -> bytes:
    """From a peer that is trusted. Raises EOFError once it has gone."""
    data = channel.recv(size, socket.MSG_WAITALL) if size else b""
    while len(data) < size:
        if not (more := channel.recv(size - len(data))):
            raise EOFError
        data += more
    return data


def without_folder(text: str, source: Source) -> str:
    """An entrant is shown its errors, but not where the host keeps its files."""
    return text.replace(str(Path(source.file.parent, "_"))[:-1], "") if source.file else text
