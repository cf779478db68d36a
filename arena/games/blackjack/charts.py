"""A decision table, or chart: for each hand, the play against each up-card.

It is held as a mapping such as {"hard 16": "S S S S S H H Rh Rh Rh"}.
"""

import re
from collections.abc import Mapping
from typing import Any

from arena.games.blackjack.naming import ACE_VALUE, CARD_VALUES, read_value, value_name

Chart = dict[str, str]

HANDS = {"hard": range(5, 21), "soft": range(13, 21), "pair": CARD_VALUES}
ROWS = [
    f"{kind} {value_name(hand) if kind == 'pair' else hand}"
    for kind, hands in HANDS.items()
    for hand in hands
]
COLUMNS = [value_name(value) for value in CARD_VALUES]
UNSAID = "-"
CLOSE = "?"
"""Follows the code of a cell that is too close to call."""
MEANINGS = {
    "H": "hit",
    "S": "stand",
    "Dh": "double, or else hit",
    "Ds": "double, or else stand",
    "P": "split",
    "Ph": "split with DAS, or else hit",
    "Ps": "split with DAS, or else stand",
    "Pd": "split with DAS, or else double",
    "Rh": "surrender, or else hit",
    "Rs": "surrender, or else stand",
    "Rp": "surrender, or else split",
    UNSAID: "as basic strategy",
}
_SPELLINGS = {code.lower(): code for code in MEANINGS} | {
    **{"hit": "H", "stand": "S", "stay": "S", "\u2013": UNSAID, "\u2014": UNSAID},
    **dict.fromkeys(["d", "double", "doubledown"], "Dh"),
    **dict.fromkeys(["sp", "split", "y"], "P"),
    **dict.fromkeys(["r", "su", "sur", "surrender"], "Rh"),
}
_CARD = r"(10|[2-9atjqk])"
_TOTALS = re.compile(
    r"(hard|soft|h|s)? ?(\d\d?)(?:\.0)?(?: ?(?:-|\u2013|to) ?(\d\d?)| ?(\+|or more)| (or less))?"
)


def read_code(text: str, row: str) -> str:
    code = _SPELLINGS.get(re.sub(r"[\s/?*']", "", text).lower())
    if code is None:
        said = f"{text[:20]!r} is no play" if text.strip() else "it is empty"
        raise ValueError(f"{said}. Choose from: {', '.join(MEANINGS)}")
    if "p" in code.lower() and not row.startswith("pair"):
        raise ValueError(f"{text!r} splits, and only a pair can")
    return code


def rows_named(label: str, section: str = "hard") -> list[str] | None:
    """The rows that a label such as 'soft 18', 'A,7', '8-8' or '17+' stands for; None if it is no label.

    A bare number is taken for a hand of the section's kind. Hands with no row, such as 21, give none.
    """
    text = " ".join(label.lower().split())
    two_cards = re.fullmatch(rf"{_CARD} ?[,;/+ -]? ?{_CARD}", text)
    low, high = sorted(read_value(card) or 0 for card in two_cards.groups()) if two_cards else (0, 1)
    one_card = re.fullmatch(rf"(pair (?:of )?)?{_CARD}(?:ce)?(?:\.0|'?s)?", text)
    if one_card and (one_card[1] or section == "pair"):
        low = high = read_value(one_card[2]) or 0
    if low == high:
        return [f"pair {value_name(low)}"]
    if high == ACE_VALUE:
        return [row for row in ROWS if row == f"soft {low + high}"]
    totals = _TOTALS.fullmatch(text)
    if not totals:
        return None
    kind = {"h": "hard", "s": "soft"}[totals[1][0]] if totals[1] else section
    first, last = 2 if totals[5] else int(totals[2]), 21 if totals[4] else int(totals[3] or totals[2])
    if kind == "pair" or not (2 if totals[5] or kind == "hard" else 12) <= first <= last <= 21:
        return None
    return [f"{kind} {total}" for total in HANDS[kind] if first <= total <= last]


def check_blackjack_chart(rows: Any) -> Chart:
    """A decision table as a config gives it, with its rows and plays in their usual spelling.

    Raises ValueError, as a Setting's `check` should. Rows may be left out.
    """
    if not isinstance(rows, Mapping):
        raise ValueError(
            "should hold rows, as in {hard 16: S S S S S H H H H H}. To play a file, name it as the bot"
        )
    chart: Chart = {}
    for label, plays in rows.items():
        named, codes = (
            rows_named(str(label)),
            plays if isinstance(plays, list | tuple) else str(plays).split(),
        )
        if named is None:
            raise ValueError(f"{label!r} is no hand. Write as in hard 16, soft 18 or pair 8")
        if len(codes) != len(COLUMNS):
            raise ValueError(f"{label} has {len(codes)} plays, and needs ten: against 2 to 10 and the ace")
        for row in named:
            if row in chart:
                raise ValueError(f"gives {row} twice")
            try:
                chart[row] = " ".join(read_code(str(code), row) for code in codes)
            except ValueError as problem:
                raise ValueError(f"{label}: {problem}") from None
    return {row: chart[row] for row in ROWS if row in chart}


def plain_rows(chart: Chart) -> list[dict[str, str]]:
    """As in {"hand": "hard 16", "2": "S", ... "A": "Rh"}."""
    return [{"hand": row, **dict(zip(COLUMNS, codes.split(), strict=True))} for row, codes in chart.items()]
