"""Finds the decision in a reply, such as a language model's, among its reasons and its second thoughts."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from arena.games.actions import Action
from arena.games.wording import plain_words

Read = Callable[[str], Action | None]
"""A game's own reading of a few plain words."""


class UnclearSize(Exception):
    """Raised by a game's reading, for a bet whose size can't be worked out."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.DOTALL)


_THINKING = _any_of(r"<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", r"\A.*?</think>")
_ACTION_KEYS = ("final_action", "final_answer", "action", "decision", "move", "answer", "choice", "type")
_AMOUNT_KEYS = ("amount", "raise_to", "to", "total", "size", "raise_amount", "bet_size", "bet", "cards")
_SIZE_KEY = re.compile("amount|size|chips|raise")
_IN_BLINDS = re.compile(r"bbs?\b|blinds?\b")
_TAKES_AN_AMOUNT = re.compile(r"(?:raise|bet|stake|discard|keep|throw(?: in)?)(?: to)?")
_ANSWER = "(?:answer|action|decision|choice|move)"
_FINAL_LABEL = _any_of(rf"\bfinal {_ANSWER}\b[\s*_]*(?:is\b|would be\b)?", "<answer>", r"\\boxed\b")
_LABEL = re.compile(rf"(?:^|[.!?\n,{{]|\bmy)[ \t*_#\"'-]{{0,20}}{_ANSWER}[ *_\"']*(?::|=|is\b)")

_ASIDE = re.compile(r"^\W{0,20}(?:alternat\w+|previous|last|other|earlier)\b[ \w*_]{0,30}:.*", re.MULTILINE)
_LABELS_TRIED, _LONGEST_LINE = 5, 1000

_SENTENCE = re.compile(r"(?:[^.!?;\n]|\.(?=\d))+[.!?;]*")
_CLAUSE_END = _any_of(
    r"[,:](?!\s*(?:and )?(?:the )?(?:\$?\d|[tjqka][cdhs♣♦♥♠](?!\w)|to\b))",  # not before an amount or a card
    r"\s-+\s|[\u2014\u2013()]|/(?=[a-z])|\band(?= i\b)",
    r"\b(?:but|so|because|since|although|though|however|therefore|thus|given|while|then|otherwise)\b",
    r"\bor\b(?! \$?\d)",
    r"\bas(?= (?:i|he|she|it|my|the|they|we)\b)",  # and not the ace of spades
)
_SUPPOSING = re.compile(r"\b(?:if|unless|whether|in case)\b")
_TENTATIVE = re.compile(r"\b(?:could|might|may|can|consider|considered|options?|tempt\w+|thought about)\b")
_CORRECTION = re.compile(r"\b(?:actually|wait|on second thoughts?|changed? my mind|scratch that)\b")

# The rest are for plain words.
_RULED_OUT = _any_of(
    r"\b(?:not|never|cannot|rather than|instead of|without|avoid|no (?:point|reason|need|way))\b.*",
    r"\b\w+n t\b.*",
    r"\b(?:too \w+ (?:to|for)|better than|worse than)\b.*",
    r"^(?:an? )?\w+(?: here)? (?:is|seems|would be) (?:too \w+|wrong|bad|weak|a mistake)\b.*",
    r"\bwas going to\b.*",
)
_OTHERS = r"he|she|they|his|her|their|opponents?|villains?|dealer|seat \d|facing|against|after|despite"
_OTHERS += "|players|people"
_NOT_ONES_OWN = _any_of(
    rf"\b(?:{_OTHERS})\b.*?(?=\bi\b|$)",
    r"\b(?:the|that|this|(?<=call )an?|(?<=to )an?) (?:\w+ )?(?:bet|raise|all in|shove)\b(?: (?:of|to) \S+)?",
    r"\b(?:flush|straight|gutshot) draw\b",
    r"\b\d\S* to call\b",
    r"\ban? \w+ would\b.*",
    r"\b(?:and )?\w+(?: on)? (?:later|next street)\b|\band \w+(?: on)? the (?:turn|river)\b",
    r"\b\d+ % of the time\b",
    # Figures of speech.
    r"\bfold equity\b|\b(?:close|tough|judge?ment) call$|\bstand an?\b|\bsee no\b",
    r"\bi bet (?=he|she|they|you)|\bi bet$",
    r"\bcheck (?:the|my) (?:pot )?(?:odds|math|cards)\b|\blet (?:s|me) see$",
)
_FIRST_PERSON = re.compile(r"\b(?:i|we|let s|lets)\b")
_LEADING = re.compile(r"^(?:(?:ok|okay|well|just|now|and|no|yes|actually|wait|definitely|please) )+")


def actions_meant(text: str, read: Read) -> list[Action]:
    """One if the reply is clear, and otherwise none or several."""
    text = _ASIDE.sub("", without_thinking(text))
    for stated in (_labelled(text, _FINAL_LABEL, read), _in_json(text, read), _labelled(text, _LABEL, read)):
        if stated is not None:
            return list(dict.fromkeys(stated))
    is_cut_json = re.match(r'\W*\{\s*"', text)
    return [] if is_cut_json else _in_prose(text, read)


def without_thinking(text: str) -> str:
    return _THINKING.sub(" ", re.sub(r"(?<=\s)\.(?=\d)", "0.", text.lower()))


def _labelled(text: str, label: re.Pattern[str], read: Read) -> list[Action] | None:
    for stated in reversed(list(label.finditer(text))[-_LABELS_TRIED:]):
        line, _, rest = text[stated.end() :].lstrip(' \t\r\n*_:=#"').partition("\n")
        if line.startswith("{") and (found := _in_json(line + rest, read)):
            return found
        if not _is_in_json(text, stated.end()) and (found := _in_prose(line[:_LONGEST_LINE], read, True)):
            return found + _second_thoughts(rest, read)
    return None


def _is_in_json(text: str, place: int) -> bool:
    return any(start <= place < end for _, start, end in _json_objects(text))


def _in_json(text: str, read: Read) -> list[Action] | None:
    objects = [(words, end) for each, _, end in _json_objects(text) if (words := _words_of(each)) is not None]
    if not objects or not _in_prose(objects[-1][0], read):
        return [] if objects else None
    found = [action for words, _ in objects[-_LABELS_TRIED:] for action in _in_prose(words, read)]
    return found + _second_thoughts(text[objects[-1][1] :], read)


def _second_thoughts(rest: str, read: Read) -> list[Action]:
    correction = _CORRECTION.search(rest)
    return _in_prose(rest[correction.start() :], read) if correction else []


def _json_objects(text: str) -> Iterator[tuple[dict[str, Any], int, int]]:
    """With where each starts and ends."""
    decoder, end = json.JSONDecoder(strict=False), 0
    for brace in re.finditer(r'\{\s*"', text):
        if brace.start() >= end:
            try:
                found, end = decoder.raw_decode(text, brace.start())
            except (ValueError, RecursionError):
                continue
            yield found, brace.start(), end


def _words_of(reply: dict[str, Any]) -> str | None:
    """Its action, with its amount where the action takes one."""
    action = next((reply[key] for key in _ACTION_KEYS if reply.get(key)), None)
    if isinstance(action, dict):
        return _words_of(action)
    if not isinstance(action, str):
        return None
    keys = [key for key in (*_AMOUNT_KEYS, *filter(_SIZE_KEY.search, reply)) if reply.get(key)]
    keys, verb = [key for key in keys if not re.search("pot|stack", key)], plain_words(action)
    if not (keys and _TAKES_AN_AMOUNT.fullmatch(verb)):
        return action
    amount = " ".join(map(str, given)) if isinstance(given := reply[keys[0]], list) else given
    return f"{verb} {amount} {'bb' if _IN_BLINDS.search(keys[0]) else reply.get('unit') or ''}"


def _in_prose(text: str, read: Read, first_only: bool = False) -> list[Action]:
    """What the writer says that he does counts before what he only mentions."""
    decided: list[Action] = []
    mentioned: list[Action] = []
    sentences = [sentence for sentence in _SENTENCE.findall(text) if plain_words(sentence)]
    is_alone = len(sentences) == 1 and not _CLAUSE_END.search(sentences[0])
    for sentence in sentences:
        if (sentence.endswith("?") and not is_alone) or (first_only and (decided or mentioned)):
            continue
        if _CORRECTION.search(sentence):
            decided, mentioned = [], [*decided, *mentioned]
        for words in _own_clauses(sentence):
            # A bare number or letter is an action only by itself.
            if (is_alone or re.search(r"[^\W\d]{2}|\d[cdhs]", words)) and (action := read(words)):
                (decided if _is_a_decision(words, read) else mentioned).append(action)
    return list(dict.fromkeys(decided or mentioned))


def _own_clauses(sentence: str) -> Iterator[str]:
    """In plain words, without what is supposed, ruled out or done by others."""
    if supposing := _SUPPOSING.search(sentence):
        sentence = sentence[: supposing.start()] + "," + sentence[supposing.start() :].partition(" but ")[2]
    for clause in _CLAUSE_END.split(sentence):
        words = _RULED_OUT.sub("", plain_words(clause))
        if not _TENTATIVE.search(words) and (words := " ".join(_NOT_ONES_OWN.sub(" ", words).split())):
            yield words


def _is_a_decision(words: str, read: Read) -> bool:
    """It is in the first person, or starts with its action as an order does."""
    if _FIRST_PERSON.search(words):
        return True
    opening = _LEADING.sub("", words).split()[:2]
    if not opening or opening[0].endswith("ing") or " is " in f" {words} ":
        return False
    try:
        return read(" ".join(opening)) is not None
    except UnclearSize:  # the rest of the size follows
        return True
