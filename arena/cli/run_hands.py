"""What `arena replay` does with a run's hands that have to be dealt again."""

from bdb import BdbQuit
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import arena
from arena.cli.options import playing, print_json, say, whole_from
from arena.cli.shown_hands import MORE, as_row, in_lines
from arena.errors import ArenaError

if TYPE_CHECKING:
    from arena.analysis.playback import Playback
    from arena.analysis.rebuilt_run import RebuiltRun
    from arena.interop.recorded import Checked


def is_run(path: Path) -> bool:
    from arena.runs.storage.database import FILE_NAME

    return (path / FILE_NAME).is_file()


def needs_dealing(path: Path, label: str | None) -> bool:
    """A recorded hand is read from its file, which runs no bot; but a slow bot's reasons aren't there."""
    from arena.hosts.concurrent.answers import FILE_NAME
    from arena.runs.storage.history_reader import history_file, read_hands

    if not is_run(path):
        return False
    if (path / FILE_NAME).exists():
        return True
    with suppress(ArenaError):
        return not any(label in (None, hand.label) for hand in read_hands(history_file(path)))
    return True


def show_from_run(
    folder: Path,
    label: str | None,
    filters: dict[str, Any],
    limit: int,
    debug: str | None,
    workers: int | None,
    as_json: bool,
) -> None:
    from arena.analysis.choosing import Choice, choose_hands
    from arena.analysis.debugging import bot_to_debug, debug_hand, played_as
    from arena.analysis.rebuilt_run import rebuild_run
    from arena.parallel.task_pool import where_from

    if debug and as_json:
        raise ArenaError("--debug shows what the bot prints, so it has no --json.")
    number = None if label is None else whole_from("--hand", label)
    with playing(as_json):
        played = rebuild_run(arena.open_run(folder))
        found = bot_to_debug(played, debug) if debug else None
        if found and not filters["bot"]:
            filters = filters | {"bot": played_as(played, found)}
        hands = choose_hands(played, Choice(number, **filters), limit + 1, where_from(workers, None))
    if number and not hands:
        raise ArenaError(_why_not(number, filters))
    shown = [(hand, *_read_back(played, hand)) for hand in hands[:limit]]
    if as_json:
        return print_json(
            {"hands": [as_row(str(hand.number), each, None, more) for hand, each, more in shown]}
        )
    for hand, checked, remarks in shown:
        say(in_lines(f"Hand {hand.number}", checked, remarks))
        if found:
            try:
                debug_hand(hand, found, say)
            except BdbQuit:
                return
            print()
    if len(hands) > limit or not hands:
        print(MORE if hands else f"None of the run's {len(played.hands):,} hands is such a hand.")


def _why_not(number: int, filters: dict[str, Any]) -> str:
    chosen = [name for name, value in filters.items() if value]
    if chosen == ["bot"]:
        return f"{filters['bot']} wasn't dealt into hand {number}."
    if chosen:
        return f"Hand {number} isn't such a hand. To see it all the same, give --hand alone."
    return f"Hand {number} was never dealt: its sitting ended early, or the run didn't get so far."


def _read_back(played: "RebuiltRun", hand: "Playback") -> "tuple[Checked, list[str]]":
    """By way of the run's own format, so that it reads as it would have if it had been recorded."""
    from arena.runs.storage.history_reader import hand_from_text
    from arena.runs.storage.history_writer import HistoryWriter

    writer, (table, remarks) = HistoryWriter(played.run.folder, played.plan), hand.finish()
    text = writer.text(table.game.transcribe(table.record), hand.names, hand.job.first_sitting, hand.number)
    return hand_from_text(text, writer.file).check(), remarks
