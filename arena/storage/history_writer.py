"""Writes a run's recorded hands: as PHH where that can express the game, and otherwise as JSON Lines."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from arena.dealer.jobs import Job
from arena.dealer.plan import Plan
from arena.games.game import Transcript
from arena.storage.database import Database
from arena.storage.phh_writer import can_be_phh, phh_table

PHH_FILE, JSON_FILE = "hands.phhs", "hands.jsonl"


class HistoryWriter:
    def __init__(self, folder: Path, plan: Plan[Any]) -> None:
        self._game, self._settings = plan.game.name, plan.setup.settings
        self._plain_settings = self._settings.model_dump(exclude_none=True)
        self._as_phh = can_be_phh(self._game, self._settings)
        self._file = folder / (PHH_FILE if self._as_phh else JSON_FILE)
        self._count = 0

    def write(self, job: Job, transcripts: Sequence[tuple[int, Transcript]], names: Sequence[str]) -> None:
        with self._file.open("a", encoding="utf-8", newline="\n") as file:
            for place, transcript in sorted(transcripts, key=lambda each: each[0]):
                self._count += 1
                players = [names[player] for player in job.lineups[place]]
                file.write(self._text(transcript, players, job.first_sitting + place))

    def _text(self, transcript: Transcript, players: list[str], sitting: int) -> str:
        if self._as_phh:
            return f"[{self._count}]\n{phh_table(self._settings, transcript, players, sitting)}\n"
        line = {
            "game": self._game,
            "settings": self._plain_settings,
            "sitting": sitting,
            "hand": transcript.hand,
            "players": players,
            "deal": transcript.deal,
            "actions": [[seat, repr(action)] for seat, action in transcript.actions],
            "won": transcript.won,
        }
        return json.dumps(line) + "\n"

    def save(self, database: Database) -> None:
        if self._count:
            database.put(recorded={"hands": self._count, "bytes": self._file.stat().st_size})

    def restore(self, database: Database) -> None:
        """Drops what was written after the last save, since those hands will be played again."""
        saved = database.get("recorded", {"hands": 0, "bytes": 0})
        self._count = saved["hands"]
        if self._file.exists() and self._file.stat().st_size > saved["bytes"]:
            os.truncate(self._file, saved["bytes"])
