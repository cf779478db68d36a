"""Reads the size of a bet in chips or big blinds, as a multiple, or as a share of the pot."""

import re
from typing import Any

from arena.games.actions import Action
from arena.games.betting.actions import RAISE, raise_to
from arena.games.replies import UnclearSize, without_thinking
from arena.games.wording import plain_words

_NUMBER = r"(\d[\d,_]{0,19}(?:\.\d{1,9})?)"
_IN_DIGITS = {
    r"(?:a |one )?half(?: of)?": "0.5 x",
    r"two thirds?(?: of)?": "2/3",
    r"three quarters?(?: of)?": "3/4",
    r"(?:a |one )?third(?: of)?": "1/3",
    r"(?:a |one )?quarter(?: of)?": "1/4",
    r"double|twice": "2 x",
    r"triple": "3 x",
} | {
    word: str(number)
    for number, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
_FILLERS = re.compile(
    r"(?:(?:it|up|to|by|you|him|of|for|about|around|an?|the|my"
    r"|total|sized?|amount|chips?|make|full|entire) )*"
)
_POT = r"(?:of )?(?:the )?(?:size of the )?pot\b"
_BLINDS = r"(?:x |times )?(?:the )?(?:bbs?|big blinds?|blinds)\b"
_FORMS = {
    "blinds": rf"{_NUMBER} {_BLINDS}",
    "fraction": r"(\d{1,3})/([1-9]\d{0,2})\b",
    "percent": rf"{_NUMBER} (?:%|percent\b)",
    "pots": rf"(?:{_NUMBER} (?:x |times )?)?{_POT}|{_NUMBER} pots\b",
    "multiple": rf"{_NUMBER} (?:x|times)\b|x {_NUMBER}",
    "thousands": rf"{_NUMBER} k\b",
    "chips": rf"{_NUMBER}(?!\S)",
}
_LARGER_NUMBERS = r"eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand"
_UNREAD = re.compile(rf"\d|(?:{_LARGER_NUMBERS}|big|large|huge|max|maximum)\b")
_SEVERAL_NUMBERS = re.compile(r"\S*\d (?:hundred|thousand|(?:or|and) \d|\d+/)")
_UNIT = r"(?:\s*(?:chips|bbs?|big blinds|total|x|%|(?:x )?(?:of )?(?:the )?pot))"
_AMOUNT = rf"(\$?\d[\d,./]{{0,12}}?{_UNIT}{{0,2}})(?=\s*(?:$|[)}}<'\"*!;\n]|[.,](?!\d)))"
_APART = re.compile(
    r"(?:^|[.,{<\n])[\s*_'\"#-]{0,20}(?:raise |bet )?(?:amount|size|sizing)"
    r"\W{0,9}?[:>=][\s*_'\"]{0,9}([^\n<]{1,40})"
    rf"|\bmake it {_AMOUNT}"
    rf"|\b(?:raise|bet)\b(?:[^.!?;\n\d]{{0,40}}?(?:\b(?:to|about|around) |- )|\s?\(){_AMOUNT}"
)
_SIZES_TRIED = 5


def raise_from(view: Any, before: str, after: str) -> Action:
    """From the words on either side of "raise" or "bet"."""
    after, before = _in_digits(after), _in_digits(before)
    lead = _FILLERS.match(after + " ")
    assert lead is not None
    rest, is_added = after[lead.end() :], bool({"by", "you"} & set(lead[0].split()))
    is_added = (is_added and "to" not in lead[0].split()) or bool(re.match(r"\S+ (?:\S+ )?more\b", rest))
    if _SEVERAL_NUMBERS.match(rest):
        raise UnclearSize
    for form, pattern in _FORMS.items():
        in_front = form != "chips" and re.search(rf"(?:{pattern})(?: {_POT})?(?: sized?)?$", before)
        if match := re.match(pattern, rest) or (not rest[:1].isdigit() and in_front):
            numbers = [float(re.sub("[,_]", "", each)) for each in match.groups() if each]
            return raise_to(_total(view, form, numbers, is_added))
    if view.min_raise_to < view.max_raise_to and _UNREAD.match(rest):
        raise UnclearSize
    return RAISE


def sizes_apart(view: Any, reply: str) -> list[Action]:
    """For a raise with no size beside it: those stated elsewhere in the reply, or else the least."""
    found = ["".join(groups) for groups in _APART.findall(without_thinking(reply))]
    sized = [raise_from(view, "", plain_words(words)) for words in found[-_SIZES_TRIED:]]
    return list(dict.fromkeys(action for action in sized if action != RAISE)) or [RAISE]


def _in_digits(words: str) -> str:
    for phrase, digits in _IN_DIGITS.items():
        words = re.sub(rf"\b(?:{phrase})\b", digits, words)
    return re.sub(r"(?<=\d)(?=(?:x|bbs?|k)\b)|(?<=\bx)(?=\d)", " ", words)


def _total(view: Any, form: str, numbers: list[float], is_added: bool) -> float:
    called, amount = view.bet + view.to_call, (*numbers, 1)[0]
    if form in ("fraction", "percent", "pots"):
        whole = numbers[1] if form == "fraction" else 100 if form == "percent" else 1
        return called + (view.pot + view.to_call) * amount / whole
    if form == "multiple":
        if not called or amount <= 1:
            raise UnclearSize
        return called * amount
    return amount * {"blinds": view.big_blind, "thousands": 1000}.get(form, 1) + is_added * called
