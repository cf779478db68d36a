"""Reads a decision table and a counting system from a config, into arrays for compiled code.

Each answers questions such as whether to stand. An answer is the range of counts at which it is yes.
"""

import math
import re
from functools import cache
from typing import Any

import numpy as np

from arena import Setting, check_blackjack_chart

STANDING, DOUBLING, SPLITTING, SURRENDERING, INSURING, SITTING_OUT = range(6)
HARD, SOFT, PAIR = range(3)
ANSWERS = (6, 3, 21, 12, 2)
"""By question, kind of hand, total or paired card, and up-card. It is NaN where nothing is said."""
RAMP_STEPS = 32

_ALWAYS, _NEVER = (-math.inf, math.inf), (math.inf, math.inf)
_KINDS = {"hard": HARD, "soft": SOFT, "pair": PAIR}
_QUESTIONS = {"stand": STANDING, "hit": STANDING, "double": DOUBLING, "split": SPLITTING}
_QUESTIONS |= {"surrender": SURRENDERING, "insure": INSURING, "sit out": SITTING_OUT}
_INDEX = re.compile(
    r"(?:(?P<wager>insure|sit out)|(?P<play>stand|hit|double|split|surrender) (?:(?P<kind>hard|soft|pair) )?"
    r"(?P<hand>[2-9at]|1\d|20) vs?\.? (?P<up>[2-9at]|1[01])) (?P<side>at|below) (?P<count>[-+]?\d+(\.\d+)?)"
)


class Chart(Setting):
    def check(self, value: Any) -> dict[str, str]:
        return check_blackjack_chart(value)


class CardValues(Setting):
    def check(self, value: Any) -> Any:
        if not (isinstance(value, list | tuple) and len(value) == 10):
            raise ValueError(f"should be ten numbers, for 2, 3, ... 10 and the ace, not {value!r}")
        return super().check(value)


class Ramp(Setting):
    def check(self, value: Any) -> dict[float, float]:
        try:
            steps = {float(count): float(units) for count, units in value.items()}
        except (AttributeError, TypeError, ValueError):
            steps = {math.nan: 0}
        if len(steps) > RAMP_STEPS or not all(
            math.isfinite(at) and units >= 1 for at, units in steps.items()
        ):
            raise ValueError(f"should give a bet of 1 or more units by count, as in {{2: 4}}, not {value!r}")
        return steps


class Indices(Setting):
    def check(self, value: Any) -> Any:
        lines = super().check([value] if isinstance(value, str) else value)
        for line in lines:
            _read_index(line)
        return lines


@cache
def answers(chart: tuple[tuple[str, str], ...], indices: tuple[str, ...], das: bool, sign: int) -> Any:
    """`sign` is -1 for a count that is better the lower it is, and which is therefore kept negated."""
    table = np.full(ANSWERS, math.nan)
    for row, codes in chart:
        kind, hand = row.split()
        for up, code in enumerate(codes.split(), 2):
            if code != "-":
                table[:INSURING, _KINDS[kind], _value(hand), up] = _answers_in(code, das)
    table[:, HARD, 4], table[:, SOFT, 12] = table[:, HARD, 5], table[:, SOFT, 13]  # pairs that can't split
    for question, hand_kind, total, up, from_count_up, count in map(_read_index, indices):
        counts = (sign * count, math.inf) if from_count_up else (-math.inf, sign * count)
        table[question, hand_kind, total, up] = counts
        # A total's index holds for a pair of that total too, but it is no reason to give up two 8s.
        if hand_kind == HARD and total % 2 == 0 and (question, total) != (SURRENDERING, 16):
            table[question, PAIR, total // 2, up] = counts
    return table


def _answers_in(code: str, das: bool) -> list[tuple[float, float]]:
    """A code's second letter is the play where its first isn't allowed."""
    splits = code in ("P", "Rp") or (code[0] == "P" and das)
    plays = code in ("S", "Ds", "Ps", "Rs"), code[0] == "D" or code == "Pd", splits, code[0] == "R"
    return [_ALWAYS if play else _NEVER for play in plays]


def _read_index(line: Any) -> tuple[int, int, int, int, bool, float]:
    match = _INDEX.fullmatch(" ".join(str(line).lower().replace("\u2212", "-").split()))
    if not match:
        raise ValueError(
            f"can't read {line!r}. Write as in 'stand 16 v 10 at 0', 'double soft 19 v 6 at 1', "
            "'split 10 v 5 at 5', 'insure at 3' or 'sit out below -1'"
        )
    play, count = match["wager"] or match["play"], float(match["count"])
    from_count_up = (match["side"] == "at") != (play == "hit")
    if match["wager"]:
        return _QUESTIONS[play], HARD, 0, 0, from_count_up, count
    kind, hand = _KINDS[match["kind"] or ("pair" if play == "split" else "hard")], _value(match["hand"])
    if hand not in (range(4, 21), range(12, 21), range(2, 12))[kind] or (play == "split" and kind != PAIR):
        raise ValueError(
            f"{line!r} names no such hand. A pair is named by one card, as in 'split 8 v A at 0'"
        )
    return _QUESTIONS[play], kind, hand, _value(match["up"]), from_count_up, count


def _value(word: str) -> int:
    return {"a": 11, "t": 10}.get(word.lower()) or int(word)
