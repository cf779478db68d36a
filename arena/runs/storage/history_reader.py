"""Reads files of recorded hands, and checks each hand against the live rules."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from arena.config.document import Document, read_document
from arena.config.text import decode
from arena.errors import ArenaError
from arena.games.actions import action_named
from arena.games.game import Transcript
from arena.games.registry import find_game, game_reference
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from arena.interop.recorded import MAX_HAND_CHARACTERS, Checked, Reader, RecordedHand
from arena.runs.storage.history_writer import JSON_FILE
from arena.runs.storage.inputs import CONFIG
from arena.runs.storage.run_folder import LOG

BLOCK_BYTES = 32_000_000
"""A file is decoded this much at a time, so that one of any length can be read."""
_TEXT_SUFFIXES = (".txt", ".log", ".xml")
_LINE = re.compile(r"(?!\Z)\ufeff?([^\r\n]*)(?:\r*\n|\r|\Z)")  # joined files keep each one's mark
_LINES_BEFORE_A_HAND = 1000


class UnreadableFile(ArenaError):
    """Its message names the file, which a reader's own errors don't."""


class NotAHistory(UnreadableFile):
    """The file is in none of the formats that are read."""


def _readers() -> list[Reader]:
    """Those with suffixes of their own come first."""
    from arena.interop.readers import READERS  # it loads hold'em, which a report of another game doesn't need

    sign, suffixes = re.compile(r'\s*\{"game":'), (".jsonl", ".json", ".ndjson")
    ours = Reader("Arena's JSON Lines", sign, _json_hands, suffixes, JSON_FILE)
    return sorted([*READERS, ours], key=lambda reader: not reader.suffixes)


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
    for reader in _readers():
        if (path / reader.run_file).is_file():
            return path / reader.run_file
    raise ArenaError(
        f"{path} holds no recorded hands. A run records them with `record: all`, or `record: 1000`."
    )


def history_files(path: Path) -> list[Path]:
    """As `history_file`, but any other folder gives all that may be histories, in it and below it."""
    if not path.is_dir() or (path / CONFIG).is_file():
        return [history_file(path)]
    suffixes = [each for reader in _readers() for each in reader.suffixes if each != ".json"]
    suffixes += _TEXT_SUFFIXES
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in suffixes and not file.name.startswith(".") and file.is_file()
        if not _is_our_log(file)
    ]
    if not files:
        raise ArenaError(f"{path} isn't a run folder, and has no file ending in {', '.join(suffixes)}.")
    return files


def _is_our_log(file: Path) -> bool:
    """An ACPC log may have the same name. Ours lies beside a run's config, or else is empty."""
    return file.name == LOG and (file.with_name(CONFIG).is_file() or not file.stat().st_size)


def read_hands(file: Path, rules: Document | None = None) -> Iterator[RecordedHand]:
    """One at a time, so that one bad hand spoils no other. `rules` gives stakes that a format leaves out."""
    return _hands_in(_lines(file), file, rules)


def hand_from_text(text: str, file: Path) -> RecordedHand:
    """Of one hand, as a run would have written it to that file."""
    return next(_hands_in(iter(text.split("\n")), file, None))


def _hands_in(rest: Iterator[str], file: Path, rules: Document | None) -> Iterator[RecordedHand]:
    head = list(islice(rest, _LINES_BEFORE_A_HAND))
    readers = _readers()
    by_sign = (reader for line in head for reader in readers if reader.sign.match(line))
    by_suffix = (reader for reader in readers if file.suffix.lower() in reader.suffixes)
    if not (reader := next(chain(by_sign, by_suffix), None)):
        *names, last = (each.name for each in readers)
        raise NotAHistory(f"{file} isn't a hand history: not {', '.join(names)}, or {last}.")
    yield from reader.read(chain(head, rest), rules)


def _json_hands(lines: Iterator[str], _: Document | None) -> Iterator[RecordedHand]:
    for number, line in enumerate(filter(str.strip, lines), 1):
        try:
            label = json.loads(line)["number"]
        except (ValueError, LookupError, TypeError, RecursionError):  # its check will say what is wrong
            label = number
        yield RecordedHand(str(label), partial(_check_json, line))


def _lines(file: Path) -> Iterator[str]:
    with file.open("rb") as stream:
        while block := stream.read(BLOCK_BYTES) + stream.readline(MAX_HAND_CHARACTERS):
            # Blocks are cut after a line feed's byte, which would split a character of UTF-16.
            if stream.peek(1) and (b"\0" in block or not block.endswith(b"\n")):
                raise UnreadableFile(
                    f"{file} is larger than {BLOCK_BYTES // 10**6} MB, so it must be UTF-8 text "
                    f"in lines of under {MAX_HAND_CHARACTERS:,} characters."
                )
            yield from (line[1] for line in _LINE.finditer(decode(block)))


def ruleset_and_transcript(fields: dict[str, Any]) -> tuple[Ruleset, Transcript, list[str]]:
    """The rules of a hand in the JSON Lines form, the hand itself, and its players."""
    if str(fields["game"]).endswith(".py"):
        raise ValueError("a record names its game, and never a file to run")
    game, names = find_game(fields["game"]), [str(name) for name in fields["players"]]
    settings = game.settings_type.model_validate(fields["settings"])
    if len(names) not in game.seats:
        raise ValueError(f"{game.name} isn't played by {len(names)}")
    game.check_seats(settings, len(names))
    actions = [(int(seat), action_named(action)) for seat, action in fields["actions"]]
    transcript = Transcript(int(fields["hand"]), fields["deal"], actions, list(fields["won"]))
    return Ruleset(game, settings, len(names)), transcript, names


def _check_json(line: str) -> Checked:
    try:
        fields = json.loads(line)
        ruleset, transcript, names = ruleset_and_transcript(fields)
        table = SteppedTable(ruleset)
        table.replay(transcript, names)
        table.game.check_replayed(table.record, transcript.deal)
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
    problem = ""
    if table.won != transcript.won:
        theirs, ours = (", ".join(map(str, amounts)) for amounts in (transcript.won, table.won))
        problem = f"the record's winnings are {theirs}, but the rules give {ours}"
    won = None if problem else table.winnings
    return Checked("mismatched" if problem else "matched", problem, narration, Decimal(0), names, won, fields)
