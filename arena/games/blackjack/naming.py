"""Cards and hands as blackjack players name them: by value, with no suit."""

CARD_VALUES = range(2, 12)
ACE_VALUE = 11
_NAMED = {"a": 11, "ace": 11, "aces": 11, "1": 11, "ten": 10, "tens": 10, **dict.fromkeys("tjqk", 10)}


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
