"""Writes a run's recorded hands: in the game's own format where that fits, and otherwise as JSON Lines."""

import json
import os
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from arena.dealer.jobs import Job, Recorded
from arena.games.game import Transcript
from arena.runs.plan import Plan
from arena.runs.storage.database import Database
from arena.runs.storage.run_inputs import cannot_resume

JSON_FILE = "hands.jsonl"
_CHUNK_BYTES = 2**20


def hand_fields(plan: Plan[Any], transcript: Transcript, players: list[str], sitting: int) -> dict[str, Any]:
    """A line of the JSON Lines form."""
    return {
        "game": plan.game.name,
        "settings": plan.setup.settings.model_dump(exclude_none=True),
        "sitting": sitting,
        "hand": transcript.hand,
        "players": players,
        "deal": transcript.deal,
        "actions": [[seat, repr(action)] for seat, action in transcript.actions],
        "won": transcript.won,
    }


class HistoryWriter:
    """Appends hands to a run's file of them, and keeps the checksum by which a resumed run trusts it."""

    def __init__(self, folder: Path, plan: Plan[Any]) -> None:
        self._plan, self._settings = plan, plan.setup.settings
        self._format = own = plan.game.history_format
        if own:  # a run that has begun keeps to its file
            begun = [name for name in (own.file_name, JSON_FILE) if (folder / name).exists()]
            if not (begun == [own.file_name] if len(begun) == 1 else own.can_express(self._settings)):
                self._format = None
        self._file = folder / (self._format.file_name if self._format else JSON_FILE)
        self._count = self._checksum = 0

    def write(
        self, job: Job, transcripts: Sequence[Recorded], names: Sequence[str]
    ) -> dict[tuple[int, int], int]:
        """Returns each hand's number in the file, by its sitting and its number there."""
        numbers = {}
        with self._file.open("ab") as file:
            for place, transcript in sorted(transcripts, key=lambda each: each[0]):
                self._count += 1
                players, sitting = [names[player] for player in job.lineups[place]], job.first_sitting + place
                file.write(content := self._text(transcript, players, sitting).encode())
                self._checksum = zlib.crc32(content, self._checksum)
                numbers[sitting, transcript.hand] = self._count
        return numbers

    def _text(self, transcript: Transcript, players: list[str], sitting: int) -> str:
        if self._format:
            return self._format.text(self._settings, transcript, players, sitting, self._count)
        return json.dumps(hand_fields(self._plan, transcript, players, sitting)) + "\n"

    def save(self, database: Database) -> None:
        if self._count:
            database.put(
                recorded={"hands": self._count, "bytes": self._file.stat().st_size, "crc32": self._checksum}
            )

    def restore(self, database: Database) -> None:
        """Drops what was written after the last save, since those hands will be played again."""
        saved = database.get("recorded", {"hands": 0, "bytes": 0})
        size = self._file.stat().st_size if self._file.exists() else 0
        self._count, self._checksum = saved["hands"], self._checksum_of(min(size, saved["bytes"]))
        if size < saved["bytes"]:
            problem = (
                f"is cut short, to {size:,} of {saved['bytes']:,} bytes"
                if self._file.exists()
                else "is missing"
            )
            raise cannot_resume(self._file.parent, [f"{self._file.name} {problem}."], database.get("kind"))
        if self._checksum != saved.get("crc32", self._checksum):
            raise cannot_resume(self._file.parent, [f"{self._file.name} was edited."], database.get("kind"))
        if size > saved["bytes"]:
            os.truncate(self._file, saved["bytes"])

    def _checksum_of(self, length: int) -> int:
        """Of the start of the file."""
        checksum = 0
        if length:
            with self._file.open("rb") as file:
                while chunk := file.read(min(length - file.tell(), _CHUNK_BYTES)):
                    checksum = zlib.crc32(chunk, checksum)
        return checksum
