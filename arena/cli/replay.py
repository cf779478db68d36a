"""The command that shows and checks recorded hands."""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from arena.cli.options import JsonOption, print_json
from arena.errors import ArenaError

if TYPE_CHECKING:
    from arena.storage.history_reader import RecordedHand

_PROBLEMS_LISTED = 100


def replay(
    source: Annotated[
        Path, Argument(metavar="FILE_OR_RUN", help="A .phh, .phhs or .jsonl file, or a run folder.")
    ],
    verify: Annotated[
        bool, Option("--verify", help="Plays every hand through the rules, and compares the results.")
    ] = False,
    hand: Annotated[
        str | None, Option("--hand", metavar="N", help="Only the hand with this number in the file.")
    ] = None,
    limit: Annotated[int, Option("--limit", min=1, help="How many hands to show.")] = 5,
    as_json: JsonOption = False,
) -> None:
    """Shows recorded hands, or checks them against the rules."""
    from arena.progress import showing_progress

    with showing_progress(True):
        if verify:
            _verify(source, hand, as_json)
        else:
            _show(source, hand, limit, as_json)


def _chosen(source: Path, label: str | None) -> "Iterator[RecordedHand]":
    from arena.storage.history_reader import history_file, read_hands

    file, found = history_file(source), False
    for hand in read_hands(file):
        if label in (None, hand.label):
            found = True
            yield hand
    if not found:
        raise ArenaError(f"{file} has no hand {label}." if label else f"{file} has no hands.")


def _show(source: Path, label: str | None, limit: int, as_json: bool) -> None:
    from arena.report.tables import printable

    hands = list(islice(_chosen(source, label), limit + 1))
    shown = [(hand.label, hand.check()) for hand in hands[:limit]]
    if as_json:
        print_json(
            {
                "hands": [
                    {"hand": name, "lines": each.narration(), "problem": each.problem} for name, each in shown
                ]
            }
        )
    else:
        for name, each in shown:
            print(
                printable(
                    "\n".join(
                        [
                            f"Hand {name}",
                            *each.narration(),
                            *([f"But {each.problem}."] if each.problem else []),
                        ]
                    )
                ),
                end="\n\n",
            )
        if len(hands) > limit:
            print("There are more: see --limit and --hand.")
    if all(each.status in ("refused", "skipped") for _, each in shown):
        raise ArenaError(f"No hand of {source} could be shown: {shown[0][1].problem}.")


def _verify(source: Path, label: str | None, as_json: bool) -> None:
    from arena.report.tables import printable

    counts: Counter[str] = Counter()
    problems = []
    for hand in _chosen(source, label):
        checked = hand.check()
        counts[checked.status] += 1
        if checked.problem and counts[checked.status] <= _PROBLEMS_LISTED:
            problems.append({"hand": hand.label, "status": checked.status, "problem": checked.problem})
            print(printable(f"Hand {hand.label} {checked.status}: {checked.problem}."), file=sys.stderr)
    others = {status: counts[status] for status in ("legal", "mismatched", "refused", "skipped")}
    if as_json:
        print_json({"hands": counts.total(), "matched": counts["matched"], **others, "problems": problems})
    else:
        words = {"legal": "legal, with no result to compare"}
        rest = "".join(
            f"; {count:,} {words.get(status, status)}" for status, count in others.items() if count
        )
        print(f"{counts['matched']:,} of {counts.total():,} hands matched{rest}.")
    if counts["mismatched"] or counts["refused"]:
        sys.exit(1)
    if counts["skipped"] == counts.total():
        raise ArenaError("No hand was of a variant that is played here.")
