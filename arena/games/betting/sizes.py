"""Reads the size of a bet in chips or big blinds, as a multiple, or as a share of the pot."""

import re
from typing import Any

from arena.games.actions import Action
from arena.games.betting.actions import RAISE, raise_to
from arena.games.stated_actions import UnclearSize, without_thinking
from arena.games.wording import NUMBER, as_number, plain_words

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
_VERB = r"(?:(?:re ?|min ?)?raises?|(?:[3-5] ?|over)?bets?)"
_SIZE_AFTER = re.compile(
    rf"{_VERB}(?: it)?(?: to| (?P<by>by))?(?: (?P<size>.+?))??(?: total| (?P<more>more))?"
)
_SIZE_BEFORE = re.compile(rf"(?:a )?(?P<size>.*pot)(?: sized?)? {_VERB}")
_POT = r"(?:of )?(?:the )?(?:full |size of the )?pot"
_FORMS = {
    "blinds": rf"({NUMBER}) (?:x |times )?(?:the )?(?:bbs?|big blinds?|blinds)",
    "fraction": rf"(\d{{1,3}})/([1-9]\d{{0,2}})(?: {_POT})?",
    "percent": rf"({NUMBER}) (?:%|percent)(?: {_POT})?",
    "pots": rf"(?:({NUMBER}) (?:x |times )?)?{_POT}|({NUMBER}) pots",
    "multiple": rf"({NUMBER}) (?:x|times)(?: the bet)?|x ({NUMBER})",
    "thousands": rf"({NUMBER}) k",
    "chips": rf"({NUMBER})(?: chips?)?",
}
_NEAR_A_SIZE = re.compile(rf"\b(?:{_VERB}|raising|betting|make it|amount|size|sizing)\b(?=((?: \S+){{1,7}}))")


def read_raise(view: Any, words: str) -> Action | None:
    """Such as "raise", "bet 3x" or "half pot bet". None if the words are no raise."""
    words = _in_digits(words)
    command = _SIZE_AFTER.fullmatch(words) or _SIZE_BEFORE.fullmatch(words)
    if command is None:
        return None
    size, parts = command["size"], command.groupdict()
    if size in (None, "min", "minimum", "the minimum"):
        return RAISE
    for form, pattern in _FORMS.items():
        match = re.fullmatch(pattern, size)
        if match:
            return raise_to(_total(view, form, match, is_added=bool(parts.get("by") or parts.get("more"))))
    if command.re is _SIZE_AFTER:
        raise UnclearSize
    return None


def refuse_a_size_left_out(view: Any, reply: str) -> None:
    """For a reply that states a bare "raise". It isn't played as the least if the rest names a larger one."""
    text = without_thinking(reply)
    if view.min_raise_to == view.max_raise_to:
        return
    for following in _NEAR_A_SIZE.findall(_in_digits(plain_words(text))):
        for form, pattern in _FORMS.items():
            match = re.search(rf" (?:{pattern})(?!\S)", following)
            if match and any(match.groups()):  # "the pot" by itself is in nearly every reply
                if _total(view, form, match, is_added=False) > view.min_raise_to:
                    raise UnclearSize
                break


def _in_digits(words: str) -> str:
    for phrase, digits in _IN_DIGITS.items():
        words = re.sub(rf"\b(?:{phrase})\b", digits, words)
    return re.sub(r"(?<=\d)(?=(?:x|bbs?|k)\b)|(?<=\bx)(?=\d)", " ", words)


def _total(view: Any, form: str, size: re.Match[str], is_added: bool) -> float:
    numbers = [as_number(each) for each in size.groups() if each] or [1]
    called, amount = view.bet + view.to_call, numbers[0]
    if form in ("fraction", "percent", "pots"):
        whole = numbers[1] if form == "fraction" else 100 if form == "percent" else 1
        return called + (view.pot + view.to_call) * amount / whole
    if form == "multiple":
        if not called or amount <= 1:
            raise UnclearSize
        return called * amount
    chips = amount * {"blinds": view.big_blind, "thousands": 1000}.get(form, 1)
    return called + chips if is_added else chips
