"""The formats of hold'em history that `arena replay` reads. Each is checked as PHH."""

from collections.abc import Callable, Iterator
from functools import partial

from arena.games.holdem.phh_writer import PHH
from arena.interop.phh.acpc_logs import ACPC_LINE, acpc_hands
from arena.interop.phh.hand import ADVICE, CONTRADICTION, OtherVariant, PhhHand, read_hand
from arena.interop.phh.result import rake_of
from arena.interop.phh.tables import FIELD, Fields, Unparsed, phh_hands
from arena.interop.recorded import Checked, Reader, RecordedHand
from arena.interop.rooms.ipoker import IPOKER_TAG, ipoker_hands
from arena.interop.rooms.text import ROOM_HAND, room_hands


def _recorded(hands: Iterator[Unparsed]) -> Iterator[RecordedHand]:
    return (RecordedHand(label, partial(_check, parse)) for label, parse in hands)


def _check(parse: Callable[[], Fields]) -> Checked:
    from arena.interop.phh.replay import PhhReplay  # another game's history needn't load hold'em's rules

    try:
        fields = parse()
        replay = PhhReplay(read_hand(fields))
    except OtherVariant as error:
        return Checked("skipped", str(error))
    replay.play()
    outcome = replay.outcome()
    if CONTRADICTION in fields and outcome.status != "mismatched":
        outcome = outcome._replace(status="mismatched", problem=str(fields[CONTRADICTION]))
    problem = outcome.problem and f"{outcome.problem}{fields.get(ADVICE, '')}"
    rake, won = rake_of(replay.ending, outcome) / replay.scale, _gains(replay.hand)
    won = won if outcome.status == "matched" else None
    return Checked(outcome.status, problem, replay.narration, rake, replay.hand.players, won, fields)


def _gains(hand: PhhHand) -> list[float] | None:
    if hand.finishing and all(stack.is_finite() for stack in hand.stacks):
        return [float(end - start) for start, end in zip(hand.stacks, hand.finishing, strict=True)]
    return list(map(float, hand.gains)) if hand.gains else None


READERS = [
    Reader("PHH", FIELD, lambda lines, _: _recorded(phh_hands(lines)), (".phh", ".phhs"), PHH.file_name),
    Reader("an ACPC log", ACPC_LINE, lambda lines, rules: _recorded(acpc_hands(lines, rules))),
    Reader("iPoker's XML", IPOKER_TAG, lambda lines, _: _recorded(ipoker_hands(lines))),
    Reader("a poker room's text", ROOM_HAND, lambda lines, _: _recorded(room_hands(lines))),
]
