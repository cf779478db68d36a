"""Reads files of recorded hands, and checks each hand against the live rules."""

import codecs
import json
import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from arena.config.document import read_document
from arena.config.text import decode
from arena.errors import ArenaError
from arena.games.actions import action_named
from arena.games.game import Transcript
from arena.games.registry import find_game, game_reference
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from arena.storage.history_writer import JSON_FILE, PHH_FILE
from arena.storage.phh_hand import OtherVariant, read_hand
from arena.storage.run_folder import CONFIG

Status = Literal["matched", "legal", "mismatched", "refused", "skipped"]
_HEADING = re.compile(r"\s*\[\s*['\"]?(\d+)['\"]?\s*\]\s*(#.*)?")
MAX_HAND_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Checked:
    status: Status
    """A hand is merely legal if its record gives no result to compare."""
    problem: str = ""
    narration: Callable[[], list[str]] = list


@dataclass(frozen=True)
class RecordedHand:
    label: str
    _replay: Callable[[], Checked]

    def check(self) -> Checked:
        try:
            return self._replay()
        except OtherVariant as error:
            return Checked("skipped", str(error))
        except ArenaError as error:
            return Checked("refused", str(error).removesuffix("."))


def load_game_of(folder: Path) -> None:
    """Makes a user's own game known by its name, from the copy in its run folder."""
    if (folder / CONFIG).is_file() and (game := read_document(folder / CONFIG, "config").data.get("game")):
        find_game(game_reference(str(game), folder))


def history_file(path: Path) -> Path:
    """A file itself, or the one in a run folder."""
    if path.is_file():
        return path
    if not path.is_dir():
        raise ArenaError(f"There is no file or run folder {path}.")
    load_game_of(path)
    for name in (PHH_FILE, JSON_FILE):
        if (path / name).is_file():
            return path / name
    raise ArenaError(
        f"{path} holds no recorded hands. A run records them with `record: all`, or `record: 1000`."
    )


def read_hands(file: Path) -> Iterator[RecordedHand]:
    """One at a time, so that a file of any length can be read, and one bad hand spoils no other."""
    if file.suffix.lower() in (".jsonl", ".json", ".ndjson"):
        lines = (line for line in _lines(file) if line.strip())
        yield from (
            RecordedHand(str(number), partial(_check_json, line)) for number, line in enumerate(lines, 1)
        )
        return
    text: list[str] = []
    label, start = "1", 1
    for number, line in enumerate(_lines(file), 1):
        if heading := _HEADING.fullmatch(line):
            yield from _phh_hand(label, text, start)
            label, text, start = heading[1], [], number + 1
        elif len(text) <= MAX_HAND_CHARACTERS:
            text.append(line)
    yield from _phh_hand(label, text, start)


def _lines(file: Path) -> Iterator[str]:
    with file.open("rb") as stream:
        if stream.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            with file.open(encoding="utf-16", errors="replace") as text:
                yield from (line.rstrip("\n") for line in text)
            return
        stream.seek(0)
        for line in stream:
            yield from decode(line).replace("\r\n", "\n").removesuffix("\n").split("\r")


def _phh_hand(label: str, lines: list[str], start: int) -> Iterator[RecordedHand]:
    if any(line.strip() and not line.lstrip().startswith("#") for line in lines):
        yield RecordedHand(label, partial(_check_phh, "\n".join(lines), start))


def _check_phh(text: str, first_line: int) -> Checked:
    from arena.storage.phh_replay import PhhReplay  # a run of another game needn't load hold'em

    if len(text) > MAX_HAND_CHARACTERS:
        raise ArenaError(f"it is longer than the {MAX_HAND_CHARACTERS:,} characters allowed for a hand")
    try:
        fields = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        placed = re.sub(r"line (\d+)", lambda line: f"line {int(line[1]) + first_line - 1}", str(error))
        raise ArenaError(f"it isn't valid TOML: {placed}") from None
    replay = PhhReplay(read_hand(fields))
    replay.play()
    recorded = replay.hand.finishing
    if recorded is None:
        return Checked("legal", "", replay.narration)
    if not replay.is_complete:
        return Checked(
            "mismatched", "it gives finishing stacks, but ends before the hand does", replay.narration
        )
    if not replay.matches(recorded):
        return Checked(
            "mismatched", _difference("stacks", recorded, replay.finishing_stacks()), replay.narration
        )
    return Checked("matched", "", replay.narration)


def table_and_transcript(fields: dict[str, Any]) -> tuple[SteppedTable, Transcript, list[str]]:
    """A new table for a hand in the JSON Lines form, the hand itself, and its players."""
    if str(fields["game"]).endswith(".py"):
        raise ValueError("a record names its game, and never a file to run")
    game, names = find_game(fields["game"]), [str(name) for name in fields["players"]]
    settings = game.settings_type.model_validate(fields["settings"])
    if len(names) not in game.seats:
        raise ValueError(f"{game.name} isn't played by {len(names)}")
    game.check_seats(settings, len(names))
    table = SteppedTable(Ruleset(game, settings, len(names)))
    actions = [(int(seat), action_named(action)) for seat, action in fields["actions"]]
    transcript = Transcript(int(fields["hand"]), fields["deal"], actions, list(fields["won"]))
    return table, transcript, names


def _check_json(line: str) -> Checked:
    try:
        table, transcript, names = table_and_transcript(json.loads(line))
        table.replay(transcript, names)
    except ValidationError as error:
        raise ArenaError(f"its settings are wrong: {error.errors()[0]['msg']}") from None
    except KeyError as error:
        raise ArenaError(f"it has no {error}") from None
    except (ValueError, TypeError, IndexError, OverflowError, AttributeError, RecursionError) as error:
        raise ArenaError(f"it isn't a recorded hand: {error}") from None
    narration = partial(table.game.narrate, table.record, names)
    if table.won != transcript.won:
        return Checked("mismatched", _difference("winnings", transcript.won, table.won), narration)
    return Checked("matched", "", narration)


def _difference(what: str, recorded: list[Any], ours: list[Any]) -> str:
    theirs, right = (", ".join(map(str, amounts)) for amounts in (recorded, ours))
    return f"the record's {what} are {theirs}, but the rules give {right}"
