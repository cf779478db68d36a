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


def read_hand(text: str) -> list[int]:
    """Cards, or a total such as '16' or 'soft 18', which stands for usual cards of that total."""
    match = re.fullmatch(r"(hard|soft)?\s*(\d{1,2})", text.strip().lower())
    if not match or not (match[1] or 4 <= int(match[2]) <= 21):  # 22 is a pair
        return read_values(text)
    total, is_soft = int(match[2]), match[1] == "soft"
    if not (12 if is_soft else 4) <= total <= 21:
        raise ArenaError(f"A hard total is from 4 to 21, and a soft one from 12 to 21; not {text!r}.")
    if total == 21:  # and no natural
        return [ACE_VALUE, 8, 2] if is_soft else [10, 9, 2]
    if is_soft:
        return [ACE_VALUE, ACE_VALUE if total == 12 else total - ACE_VALUE]
    return [10, total - 10] if total >= 12 else [total - 2, 2]
