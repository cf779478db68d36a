"""The command that shows and checks hands: recorded ones, and any of a run's."""

import sys
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from arena.cli.options import JsonOption, TrustOption, WorkersOption, print_json, say
from arena.cli.run_hands import is_run, needs_dealing, show_from_run
from arena.cli.shown_hands import MORE, as_row, in_lines
from arena.errors import ArenaError, counted

if TYPE_CHECKING:
    from arena.interop.recorded import RecordedHand

_PROBLEMS_LISTED = 100


class Order(StrEnum):
    """Which of a run's hands come first."""

    LOSS = "loss"
    WIN = "win"


def replay(
    sources: Annotated[
        list[Path],
        Argument(
            metavar="FILE_OR_FOLDER...",
            help="Run folders, or files or folders of PHH, JSON Lines, ACPC logs or poker rooms' histories.",
        ),
    ],
    verify: Annotated[
        bool, Option("--verify", help="Plays every hand through the rules, and compares the results.")
    ] = False,
    hand: Annotated[
        str | None,
        Option("--hand", metavar="N", help="Only the hand with this number, or this name in its file."),
    ] = None,
    limit: Annotated[int, Option("--limit", min=1, help="How many hands to show.")] = 5,
    rules: Annotated[
        str | None,
        Option("--rules", metavar="CONFIG", help="The stakes of an ACPC log, if not the stock ones."),
    ] = None,
    bot: Annotated[str | None, Option("--bot", metavar="NAME", help="Only this bot's hands.")] = None,
    loss: Annotated[
        float | None,
        Option("--loss", metavar="CHIPS", min=0, help="Only hands that lost at least this many chips."),
    ] = None,
    street: Annotated[
        str | None,
        Option(
            "--street",
            metavar="STREET",
            help="Only hands whose last decision was on this street, such as river or 2.",
        ),
    ] = None,
    parts: Annotated[
        list[str] | None,
        Option(
            "--part", metavar="WORDS", help="Only hands of a part that `arena leaks` names. Can be repeated."
        ),
    ] = None,
    faults: Annotated[bool, Option("--faults", help="Only hands with a fault.")] = False,
    adjusted: Annotated[
        bool,
        Option("--adjusted", help="Only hands in which the rules changed an action, such as a bet's size."),
    ] = False,
    sort: Annotated[
        Order | None, Option("--sort", case_sensitive=False, help="`loss` or `win` shows the largest first.")
    ] = None,
    debug: Annotated[
        str | None,
        Option(
            "--debug",
            metavar="BOT",
            help="Asks this bot to play each hand shown, as plain Python, for debugging.",
        ),
    ] = None,
    workers: WorkersOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Shows any hand of a run, or a file's hands, or checks recorded hands against the rules."""
    from arena.progress import showing_progress

    filters = {"bot": bot, "loss": loss, "street": street, "parts": parts or (), "sort": sort}
    filters |= {"faults": faults, "adjusted": adjusted}
    if loss is not None or debug or any(filters.values()):
        if verify or rules or len(sources) > 1 or not is_run(sources[0]):
            raise ArenaError(
                "Choosing, sorting and --debug take one run's folder, without --verify or --rules."
            )
        return show_from_run(sources[0], hand, filters, limit, debug, workers, as_json)
    if not verify and len(sources) == 1 and needs_dealing(sources[0], hand):
        return show_from_run(sources[0], hand, {}, limit, None, workers, as_json)
    histories = _Histories(sources, hand, rules)
    with showing_progress(True):
        if verify:
            _verify(histories, as_json)
        else:
            _show(histories, limit, as_json)
    if histories.failed:
        sys.exit(1)


class _Histories:
    """The chosen hands of some files. Among several, a file that can't be read is named and passed over."""

    def __init__(self, sources: list[Path], label: str | None, rules: str | None) -> None:
        from arena.config.document import open_config
        from arena.runs.storage.history_reader import history_files

        self._files = list(dict.fromkeys(file for source in sources for file in history_files(source)))
        self._label, self._rules = label, open_config(rules) if rules else None
        self.name = str(self._files[0]) if len(self._files) == 1 else counted(len(self._files), "file")
        self.unread: list[dict[str, str]] = []
        self.failed = False
        """Whether any that is a history went unread."""

    def __iter__(self) -> "Iterator[tuple[Path, RecordedHand]]":
        from arena.runs.storage.history_reader import NotAHistory, UnreadableFile, read_hands

        found = False
        for file in self._files:
            try:
                for hand in read_hands(file, self._rules):
                    if self._label in (None, hand.label):
                        found = True
                        yield file, hand
            except (ArenaError, OSError) as error:
                if len(self._files) == 1:
                    raise
                self.unread.append({"file": str(file), "problem": str(error)})
                self.failed |= not isinstance(error, NotAHistory)
                is_named = isinstance(error, UnreadableFile) or getattr(error, "filename", None)
                say(error if is_named else f"{file}: {error}", sys.stderr)
        if not found:
            verb = "has" if len(self._files) == 1 else "have"
            raise ArenaError(f"{self.name} {verb} no {f'hand {self._label}' if self._label else 'hands'}.")

    def title(self, file: Path, hand: "RecordedHand") -> str:
        return f"Hand {hand.label} of {file}" if len(self._files) > 1 else f"Hand {hand.label}"


def _show(histories: _Histories, limit: int, as_json: bool) -> None:
    hands = list(islice(histories, limit + 1))
    shown = [(file, hand, hand.check()) for file, hand in hands[:limit]]
    if as_json:
        print_json({"hands": [as_row(hand.label, checked, file) for file, hand, checked in shown]})
    else:
        for file, hand, checked in shown:
            say(in_lines(histories.title(file, hand), checked))
        if len(hands) > limit:
            print(MORE)
    if all(checked.status in ("refused", "skipped") for *_, checked in shown):
        raise ArenaError(f"No hand of {histories.name} could be shown: {shown[0][2].problem}.")


def _verify(histories: _Histories, as_json: bool) -> None:
    counts: Counter[str] = Counter()
    problems, raked, rake = [], 0, Decimal(0)
    for file, hand in histories:
        checked = hand.check()
        counts[checked.status] += 1
        if checked.rake and checked.status == "matched":
            raked, rake = raked + 1, rake + checked.rake
        if checked.problem and counts[checked.status] <= _PROBLEMS_LISTED:
            status, problem = checked.status, checked.problem
            problems.append({"hand": hand.label, "status": status, "problem": problem, "file": str(file)})
            say(f"{histories.title(file, hand)} {status}: {problem}.", sys.stderr)
    others = {status: counts[status] for status in ("legal", "mismatched", "refused", "skipped")}
    if as_json:
        print_json(
            {"hands": counts.total(), "matched": counts["matched"], **others, "problems": problems}
            | {"raked": raked, "rake": float(rake), "unread": histories.unread}
        )
    else:
        words = {"legal": "legal, with no result that can be checked"}
        first = f"{counts['matched']:,} of {counts.total():,} hands matched"
        if raked:
            first += f", less a rake of {rake:,.2f}"
            if counts["matched"] > 1:
                first += f" from {raked:,} of them"
        rest = [f"{count:,} {words.get(status, status)}" for status, count in others.items() if count]
        if histories.unread:
            rest.append(f"{counted(len(histories.unread), 'file')} not read")
        print("; ".join([first, *rest]) + ".")
    if counts["mismatched"] or counts["refused"]:
        sys.exit(1)
    if counts["skipped"] == counts.total():
        raise ArenaError("No hand was of a variant that is played here.")
