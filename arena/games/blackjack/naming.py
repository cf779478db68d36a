"""Cards and hands as blackjack players name them: by value, with no suit."""

import re

from arena.errors import ArenaError

CARD_VALUES = range(2, 12)
ACE_VALUE = 11
_NAMED = {"a": 11, "ace": 11, "aces": 11, "1": 11, "ten": 10, "tens": 10, **dict.fromkeys("tjqk", 10)}
_CARD = re.compile(r"(10|11|ace|[2-9tjqka])[cdhs♣♦♥♠]?")


def value_name(value: int) -> str:
    return "A" if value == ACE_VALUE else str(value)


def read_value(text: str) -> int | None:
    """2 to 11, or None if the text names no card."""
    word = text.strip().lower().removesuffix(".0")
    return _NAMED.get(word) or next((value for value in CARD_VALUES if word == str(value)), None)


def total_name(total: int, soft: bool) -> str:
    return f"{'soft' if soft else 'hard'} {total}"


def money(tenths: int, sign: str = "") -> str:
    """In chips."""
    return f"{tenths / 10:{sign},.1f}".removesuffix(".0")


def read_values(text: str) -> list[int]:
    """Reads cards as people type them, with or without suits: '10 6', 'A,7', 'T6', 'Ks 6d'."""
    spelled = re.sub(r"[\s,;+/\ufe0e\ufe0f-]+", " ", text.lower())
    if _CARD.sub("", spelled).strip():
        raise ArenaError(f"Can't read {text[:40]!r} as cards. A card is 2 to 10, T, J, Q, K or A.")
    return [read_value(rank) or 0 for rank in _CARD.findall(spelled)]
