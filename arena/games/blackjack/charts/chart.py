"""A decision table, or chart: for each hand, the play against each up-card.

It is held as a mapping such as {"hard 16": "S S S S S H H Rh Rh Rh"}.
"""

from collections.abc import Mapping
from typing import Any

from arena.games.blackjack.charts.spellings import NO_SPLIT, SPLIT_WITH_DAS, hands_named, play_named
from arena.games.blackjack.naming import ACE_VALUE, CARD_VALUES, value_name

Chart = dict[str, str]


def row_name(kind: str, hand: int) -> str:
    return f"{kind} {value_name(hand) if kind == 'pair' else hand}"


HANDS = {"hard": range(5, 21), "soft": range(13, 21), "pair": CARD_VALUES}
ROWS = [row_name(kind, hand) for kind, hands in HANDS.items() for hand in hands]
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


def read_code(text: str, row: str) -> str:
    code = play_named(text)
    if code is None:
        said = f"{text[:20]!r} is no play" if text.strip() else "it is empty"
        raise ValueError(f"{said}. Choose from: {', '.join(MEANINGS)}")
    if (code in (NO_SPLIT, SPLIT_WITH_DAS) or "p" in code.lower()) and not row.startswith("pair"):
        raise ValueError(f"{text!r} says whether to split, and only a pair can")
    return code


def rows_named(label: str, section: str = "hard") -> list[str] | None:
    """The rows that a label stands for; None if it is no label. Hands with no row, such as 21, give none."""
    if (named := hands_named(label, section)) is None:
        return None
    kind, hands = named
    return [row_name(kind, hand) for hand in HANDS[kind] if hand in hands]


def in_usual_form(chart: Chart) -> Chart:
    """In the order of ROWS. A pair that is only said not to split gets the play of its total."""
    chart = dict(chart)
    for card in CARD_VALUES:
        if (row := row_name("pair", card)) in chart:
            total = "soft 13" if card == ACE_VALUE else f"hard {max(2 * card, 5)}"
            unsplit = chart[total].split() if total in chart else [UNSAID] * len(COLUMNS)
            chart[row] = " ".join(
                _pair_play(code, other, row, total)
                for code, other in zip(chart[row].split(), unsplit, strict=True)
            )
    return {row: chart[row] for row in ROWS if row in chart}


def _pair_play(code: str, unsplit: str, row: str, total: str) -> str:
    if code not in (NO_SPLIT, SPLIT_WITH_DAS):
        return code
    if unsplit == UNSAID:
        raise ValueError(f"{row} has {code}, which needs the plays of {total}")
    if code == NO_SPLIT:
        return unsplit
    return "Pd" if unsplit[0] == "D" else "P" + unsplit[-1].lower()


def check_blackjack_chart(rows: Any) -> Chart:
    """A decision table as a config gives it, with its rows and plays in their usual spelling.

    Raises ValueError for a mistake. Rows may be left out.
    """
    if not isinstance(rows, Mapping):
        raise ValueError(
            "should hold rows, as in {hard 16: S S S S S H H H H H}. To play a file, name it as the bot"
        )
    chart: Chart = {}
    for label, plays in rows.items():
        named = rows_named(str(label))
        codes = plays if isinstance(plays, list | tuple) else str(plays).split()
        if named is None:
            raise ValueError(f"{label!r} isn't a hand. Write as in hard 16, soft 18 or pair 8")
        if len(codes) != len(COLUMNS):
            raise ValueError(f"{label} has {len(codes)} plays, and needs ten: against 2 to 10 and the ace")
        for row in named:
            if row in chart:
                raise ValueError(f"gives {row} twice")
            try:
                chart[row] = " ".join(read_code(str(code), row) for code in codes)
            except ValueError as problem:
                raise ValueError(f"{label}: {problem}") from None
    return in_usual_form(chart)


def plain_rows(chart: Chart) -> list[dict[str, str]]:
    """As in {"hand": "hard 16", "2": "S", ... "A": "Rh"}."""
    return [{"hand": row, **dict(zip(COLUMNS, codes.split(), strict=True))} for row, codes in chart.items()]
