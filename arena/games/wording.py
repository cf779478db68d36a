"""Reads an action from the words of a person or a language model."""

import re
from functools import lru_cache

NUMBER = r"(?:\d{1,3}(?:[,_]\d{3}){1,6}|\d{1,20})(?:\.\d{1,9})?"
_LAST_AMOUNT = re.compile(rf" (?:to |for )?{NUMBER}(?: chips?)?$")


@lru_cache(1024)
def plain_words(text: str) -> str:
    """Lower case, with one space between words, and no marks but those inside numbers, suit signs and %."""
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text.lower().replace("\u00d7", "x"))
    return " ".join(re.findall(r"\d[\d,_./]*\d[^\W\d_]*|[^\W_]+|[♣♦♥♠%]", text))


def as_number(text: str) -> float:
    """Of a match for NUMBER."""
    return float(re.sub("[,_]", "", text))


def without_amount(words: str) -> str:
    """For a command such as "call 200", whose amount is no choice."""
    return _LAST_AMOUNT.sub("", words)


def chips_bet(words: str) -> float | None:
    """Reads "bet 5", "stake 5 chips" or a bare "5"."""
    match = re.fullmatch(rf"(?:(?:bet|stake) )?({NUMBER})(?: chips?)?", words)
    return as_number(match[1]) if match else None
