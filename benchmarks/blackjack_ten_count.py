"""Finds the Ten Count's index plays, from the tables learned for decks with more and fewer tens.

arena learn blackjack thorp-tens --json | python benchmarks/blackjack_ten_count.py

A play's index is where its gain passes zero, as a ratio of the cards that are left once the hand and the
up-card are out. It prints those that are worth the most, as bots/blackjack/ten_count.yaml has them.
"""

import json
import sys
from collections import defaultdict
from statistics import NormalDist

import numpy as np

OTHERS, USUAL_TENS = 36, 16
KEPT = 30
SHARES_MET = NormalDist(USUAL_TENS / 52, 0.08)
"""Roughly how the share of tens varies as a single deck is dealt."""
RIVALS = {"stand": ["hit"], "double": ["stand", "hit"], "split": ["stand", "hit", "double"]}


def ratio_left(hand: str, up: str, tens: float) -> float:
    """A hard 12 or more is taken to hold one ten."""
    kind, size = hand.split()
    tens_out = (up == "10") + (2 if hand == "pair 10" else kind == "hard" and int(size) >= 12)
    return (OTHERS - (3 - tens_out)) / (tens - tens_out)


def index(play: str, hand: str, up: str, gains: dict[int, tuple[float, int]]) -> tuple[float, str] | None:
    """What it is worth, and its line; None unless the best play changes once."""
    tens = sorted(gains)
    gain, trials = np.array([gains[each] for each in tens]).T
    (changes,) = np.nonzero(np.diff(gain > 0))
    if len(changes) != 1 or USUAL_TENS not in gains:
        return None
    at = changes[0]
    crossing = tens[at] + (tens[at + 1] - tens[at]) * gain[at] / (gain[at] - gain[at + 1])
    weights = [SHARES_MET.pdf(each / (each + OTHERS)) for each in tens]
    worth = (weights * trials * abs(gain))[(gain > 0) != (gains[USUAL_TENS][0] > 0)].sum()
    named = hand.removeprefix("hard ").removeprefix("pair " * (play == "split"))
    return (
        worth,
        f"{play} {named} v {up} {'at' if gain[-1] > 0 else 'below'} {ratio_left(hand, up, crossing):.2f}",
    )


def main() -> None:
    gains: dict[tuple[str, str, str], dict[int, tuple[float, int]]] = defaultdict(dict)
    for variant in json.load(sys.stdin)["variants"]:
        tens = int(variant["name"].split()[0])
        rows = {(row["action"], row["hand"], row["up"]): row for row in variant["values"]}
        for (play, hand, up), row in rows.items():
            if tens and play in RIVALS and (play == "split") == hand.startswith("pair"):
                best = max(rows[rival, hand, up]["value"] for rival in RIVALS[play])
                gains[play, hand, up][tens] = row["value"] - best, row["trials"]
    found = sorted(filter(None, (index(*cell, each) for cell, each in gains.items())), reverse=True)
    for _, line in found[:KEPT]:
        print(f"    - {line}")


if __name__ == "__main__":
    main()
