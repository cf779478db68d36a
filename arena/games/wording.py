"""Reads an action from the words of a person or a language model."""

import re
from collections.abc import Iterable
from functools import lru_cache

_AMOUNT = re.compile(r"\d[\d,_]{0,19}(?:\.\d{1,9})?")


@lru_cache(1024)
def plain_words(text: str) -> str:
    """Lower case, with one space between words, and no marks but those inside numbers, suit signs and %."""
    return " ".join(
        re.findall(r"\d[\d,_./]*\d[^\W\d_]*|[^\W_]+|[♣♦♥♠%]", text.lower().replace("\u00d7", "x"))
    )


def last_phrase(words: str, phrases: Iterable[str]) -> str | None:
    """The phrase that ends last, since reasons come before a decision. The longest wins a tie."""
    padded = f" {words} "
    ends = {
        phrase: padded.rfind(f" {phrase} ") + len(phrase) for phrase in phrases if f" {phrase} " in padded
    }
    return max(ends, key=lambda phrase: (ends[phrase], len(phrase)), default=None)


def amount_after(words: str, phrase: str) -> float | None:
    """The number that follows the phrase's last mention, within three words."""
    following = f" {words} ".rpartition(f" {phrase} ")[2].split()[:3]
    match = next(filter(None, map(_AMOUNT.fullmatch, following)), None)
    return float(re.sub("[,_]", "", match[0])) if match else None
