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
from arena.runs.storage.database import Database, Row
from arena.runs.storage.run_inputs import run_changed
from arena.runs.storage.states import RecordedHands, RunState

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


def hand_columns(plan: Plan[Any], job: Job, recorded: Recorded, names: Sequence[str]) -> Row:
    """For a table of the hands that a report replays."""
    place, transcript = recorded
    players = [names[player] for player in job.lineups[place]]
    fields = hand_fields(plan, transcript, players, job.first_sitting + place)
    return {"hand": json.dumps(fields), "number": job.number_of(place, transcript.hand)}


class HistoryWriter:
    """Appends hands to a run's file of them, and keeps the checksum by which a resumed run trusts it."""

    def __init__(self, folder: Path, plan: Plan[Any]) -> None:
        self._plan, self._settings = plan, plan.setup.settings
        self._format = own = plan.game.history_format
        if own:  # a run that has begun keeps to its file
            begun = [name for name in (own.file_name, JSON_FILE) if (folder / name).exists()]
            fits = own.can_express(self._settings, plan.setup.seats)
            if not (begun == [own.file_name] if len(begun) == 1 else fits):
                self._format = None
        self.file = folder / (self._format.file_name if self._format else JSON_FILE)
        self._count = self._checksum = 0

    def write(
        self, job: Job, transcripts: Sequence[Recorded], names: Sequence[str]
    ) -> dict[tuple[int, int], int]:
        """Returns the number by which each hand is found there, by its sitting and its place in that."""
        numbers = {}
        with self.file.open("ab") as file:
            for place, transcript in sorted(transcripts, key=lambda each: each[0]):
                self._count += 1
                players, sitting = [names[player] for player in job.lineups[place]], job.first_sitting + place
                number = job.number_of(place, transcript.hand)
                content = self.text(transcript, players, sitting, number).encode()
                file.write(content)
                self._checksum = zlib.crc32(content, self._checksum)
                numbers[sitting, transcript.hand] = number or self._count
        return numbers

    def text(self, transcript: Transcript, players: list[str], sitting: int, number: int | None) -> str:
        """A hand with no number in its run goes by its place in the file."""
        if self._format:
            return self._format.text(self._settings, transcript, players, sitting, number or self._count)
        numbered = {"number": number} if number else {}
        return json.dumps(hand_fields(self._plan, transcript, players, sitting) | numbered) + "\n"

    def save(self, database: Database) -> None:
        if self._count:
            RunState(database).recorded = RecordedHands(self._count, self.file.stat().st_size, self._checksum)

    def restore(self, database: Database) -> None:
        """Drops what was written after the last save, since those hands will be played again."""
        saved = RunState(database).recorded
        size = self.file.stat().st_size if self.file.exists() else 0
        self._count, self._checksum = saved.hands, self._checksum_of(min(size, saved.bytes))
        if size < saved.bytes or saved.crc32 not in (None, self._checksum):
            problem = "was edited" if self.file.exists() else "is missing"
            if self.file.exists() and size < saved.bytes:
                problem = f"is cut short, to {size:,} of {saved.bytes:,} bytes"
            raise run_changed(self.file.parent, "resumed", [f"{self.file.name} {problem}."])
        if size > saved.bytes:
            os.truncate(self.file, saved.bytes)

    def _checksum_of(self, length: int) -> int:
        """Of the start of the file."""
        checksum = 0
        if length:
            with self.file.open("rb") as file:
                while chunk := file.read(min(length - file.tell(), _CHUNK_BYTES)):
                    checksum = zlib.crc32(chunk, checksum)
        return checksum
