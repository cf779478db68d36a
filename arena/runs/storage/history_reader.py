"""Reads files of recorded hands, and checks each hand against the live rules."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from arena.cards.notation import Card, parse_cards
from arena.config.document import Document, read_document
from arena.config.text import decode
from arena.errors import ArenaError
from arena.games.actions import action_named
from arena.games.game import Transcript
from arena.games.holdem.phh.hand import OtherVariant, read_hand
from arena.games.holdem.phh.imports import ACPC_LINE, ADVICE, ROOM_HAND, acpc_hands, room_hands
from arena.games.holdem.phh.result import rake_of
from arena.games.holdem.phh.tables import FIELD, MAX_HAND_CHARACTERS, Fields, phh_hands
from arena.games.registry import find_game, game_reference
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from arena.runs.storage.history_writer import JSON_FILE, PHH_FILE
from arena.runs.storage.run_folder import CONFIG

Status = Literal["matched", "legal", "mismatched", "refused", "skipped"]
BLOCK_BYTES = 32_000_000
"""A file is decoded this much at a time, so that one of any length can be read."""
_PHH_SUFFIXES, _JSON_SUFFIXES = (".phh", ".phhs"), (".jsonl", ".json", ".ndjson")
_FOLDER_SUFFIXES = (*_PHH_SUFFIXES, ".jsonl", ".ndjson", ".txt", ".log", ".xml")
_JSON_LINE = re.compile(r'\s*\{"game":')
_LINE = re.compile(r"(?!\Z)\ufeff?([^\r\n]*)(?:\r*\n|\r|\Z)")  # joined files keep each one's mark
_LINES_BEFORE_A_HAND = 1000


class NotAHistory(ArenaError):
    """The file is in none of the formats that are read."""


@dataclass(frozen=True)
class Checked:
    status: Status
    """A hand is merely legal if its record gives no result to compare."""
    problem: str = ""
    narration: Callable[[], list[str]] = list
    rake: Decimal = Decimal(0)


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


def history_files(path: Path) -> list[Path]:
    """As `history_file`, but any other folder gives all that may be histories, in it and below it."""
    if not path.is_dir() or (path / CONFIG).is_file():
        return [history_file(path)]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in _FOLDER_SUFFIXES and not file.name.startswith(".") and file.is_file()
    ]
    if not files:
        raise ArenaError(
            f"{path} isn't a run folder, and has no file ending in {', '.join(_FOLDER_SUFFIXES)}."
        )
    return files


def read_hands(file: Path, rules: Document | None = None) -> Iterator[RecordedHand]:
    """One at a time, so that one bad hand spoils no other. `rules` gives the stakes of an ACPC log."""
    rest = _lines(file)
    head = list(islice(rest, _LINES_BEFORE_A_HAND))
    lines, suffix = chain(head, rest), file.suffix.lower()
    signs = (sign for line in head for sign in (FIELD, _JSON_LINE, ACPC_LINE, ROOM_HAND) if sign.match(line))
    sign = next(signs, None)
    if sign is _JSON_LINE or (sign is None and suffix in _JSON_SUFFIXES):
        for number, line in enumerate(filter(str.strip, lines), 1):
            yield RecordedHand(str(number), partial(_check_json, line))
        return
    if sign is ACPC_LINE:
        hands = acpc_hands(lines, rules)
    elif sign is ROOM_HAND:
        hands = room_hands(lines)
    elif sign is FIELD or suffix in _PHH_SUFFIXES:
        hands = phh_hands(lines)
    else:
        raise NotAHistory(
            f"{file} isn't a hand history: not PHH, Arena's JSON Lines, an ACPC log, "
            "or the text of a poker room that PokerKit knows."
        )
    yield from (RecordedHand(label, partial(_check_phh, fields)) for label, fields in hands)


def _lines(file: Path) -> Iterator[str]:
    with file.open("rb") as stream:
        while block := stream.read(BLOCK_BYTES) + stream.readline(MAX_HAND_CHARACTERS):
            # Blocks are cut after a line feed's byte, which would split a character of UTF-16.
            if stream.peek(1) and (b"\0" in block or not block.endswith(b"\n")):
                raise ArenaError(
                    f"{file} is larger than {BLOCK_BYTES // 10**6} MB, so it must be UTF-8 text "
                    f"in lines of under {MAX_HAND_CHARACTERS:,} characters."
                )
            yield from (line[1] for line in _LINE.finditer(decode(block)))


def _check_phh(parse: Callable[[], Fields]) -> Checked:
    from arena.games.holdem.phh.replay import PhhReplay  # a run of another game needn't load hold'em

    fields = parse()
    replay = PhhReplay(read_hand(fields))
    replay.play()
    outcome = replay.outcome()
    problem = outcome.problem and f"{outcome.problem}{fields.get(ADVICE, '')}"
    return Checked(outcome.status, problem, replay.narration, rake_of(replay.ending, outcome) / replay.scale)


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


def _require_whole_deal(table: SteppedTable, transcript: Transcript) -> None:
    """Where a record of hold'em lacks some cards, the rules deal on from the rest of the deck."""

    def cards(deal: dict[str, Any]) -> list[list[Card]]:
        return [parse_cards(text) for text in (*deal["cards"], deal["board"])]

    if table.game.name == "holdem":
        pairs = zip(cards(transcript.deal), cards(table.game.transcribe(table.record).deal), strict=True)
        if any(recorded[: len(dealt)] != dealt for recorded, dealt in pairs):
            raise ArenaError("it lacks some of the cards that were dealt")


def _check_json(line: str) -> Checked:
    try:
        table, transcript, names = table_and_transcript(json.loads(line))
        table.replay(transcript, names)
        _require_whole_deal(table, transcript)
    except json.JSONDecodeError as error:
        raise ArenaError(f"it isn't one JSON object on one line: {error.msg}") from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, ("settings", *first["loc"])))
        raise ArenaError(f"its {key} is wrong: {first['msg']}") from None
    except KeyError as error:
        raise ArenaError(f"it has no {error}") from None
    except (ValueError, TypeError, IndexError, OverflowError, AttributeError, RecursionError) as error:
        raise ArenaError(f"it isn't a recorded hand: {error}") from None
    narration = partial(table.game.narrate, table.record, names)
    if table.won != transcript.won:
        theirs, ours = (", ".join(map(str, amounts)) for amounts in (transcript.won, table.won))
        problem = f"the record's winnings are {theirs}, but the rules give {ours}"
        return Checked("mismatched", problem, narration)
    return Checked("matched", "", narration)
