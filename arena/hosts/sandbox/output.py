"""Stops a bot at the line whose `print` passes the limit, so that the dealer can name that line."""

import io
import os
import sys
import time
from typing import Any


def stop_at_output_limit(most_bytes: int) -> None:
    """In the bot's process. It is the dealer that enforces the limit, however the bot writes."""
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(_Output(descriptor, most_bytes), "utf-8", "backslashreplace", write_through=True)
        for descriptor in (1, 2)
    )


class _Output(io.FileIO):
    """An unbuffered stream into the file that the dealer reads."""

    def __init__(self, descriptor: int, most_bytes: int) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._most_bytes = most_bytes

    def write(self, data: Any) -> int:
        written = super().write(data)
        is_over = os.fstat(self.fileno()).st_size > self._most_bytes
        while is_over:  # until the dealer ends the process
            time.sleep(1)
        return written
