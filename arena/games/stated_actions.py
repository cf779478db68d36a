"""Finds the action that a reply states: in JSON, in tags, after a label, or as the whole of the reply.

The prose around a statement is never played. A statement gives a command, such as "raise to 40", which the
game reads whole or not at all.
"""

import ast
import json
import re
from collections.abc import Callable
from typing import Any

from arena.games.actions import Action
from arena.games.wording import plain_words

Read = Callable[[str], Action | None]
"""A game's own reading of a command in plain words."""


class UnclearSize(Exception):
    """Raised by a game's reading, for a bet whose size can't be worked out."""


_THINKING = "think|thinking|thoughts?|reasoning"
_THOUGHTS = re.compile(
    rf"[<\[]({_THINKING})[>\]].*?[<\[]/\1[>\]]|(?:<(?:{_THINKING})>|\[think\]).*", re.DOTALL
)
"""One that is cut off runs to the end, but [Reasoning] by itself is only a heading."""
_OPENED_BY_THE_PROMPT = re.compile(rf"\A.*[<\[]/(?:{_THINKING})[>\]]", re.DOTALL)
_CODE_FENCE = re.compile(r"```(?:json|xml|text)?")

_ACTION_KEYS = ("final action", "final answer", "action", "decision", "move", "answer", "choice", "type")
_SIZE_KEY = re.compile(
    r"(?:(?:raise|bet|total) ?)?(?:amount|size|sizing|total|chips|to|(?P<by>by)|raise|bet)"
    r"(?: (?:in )?(?:chips|(?P<blinds>bbs?|big blinds)))?"
)
_TAKES_CHIPS = re.compile(r"(?:raise|bet|stake)(?: to| by)?")
_TAKES_CARDS = re.compile(r"discard|keep|throw(?: in)?")
_JSON_START = re.compile(r"""\{\s*["']""")
_PYTHON_DICT = re.compile(r"\{[^{}\\]{0,2000}\}")

_ANSWER = "(?:answer|action|decision|choice|move)"
_LONGEST = 300
"""Of what a statement holds, in characters."""
_STATEMENT = re.compile(
    rf"<(?P<tag>json|(?:final[_ -]?)?{_ANSWER})>"
    rf"(?P<tagged>(?:(?!<(?P=tag)>)[\s\S]){{0,{_LONGEST}}}?)</(?P=tag)>"
    rf"|\\boxed\{{(?:\\[a-z]+\{{)?(?P<boxed>[^{{}}]{{0,{_LONGEST}}})\}}"
    rf"|(?:(?P<final>\bfinal {_ANSWER}[*_ ]{{0,9}}(?:[:=]|is\b:?|$))"
    rf"|(?:^|(?<=[.!] ))[ \t*_#]{{0,9}}(?:my )?{_ANSWER}[*_ ]{{0,9}}[:=])"
    rf"[*_]{{0,9}}\s{{0,9}}(?P<line>.{{0,{_LONGEST}}})",
    re.MULTILINE,
)
_NEXT_FIELD = re.compile(r"[\s*_]{0,20}<?(?P<key>[a-z_ ]{1,30})[*_]{0,9}[:=>](?P<value>[^\n<]{1,80})")
_SENTENCE_END = re.compile(r"(?<=\w\w)[.!][*_]*\s")
_NO_COMMAND = re.compile(r"[?~]|^\s*[-*•] |(?<!\w)[-+]\d")
"""A question, a struck word, an item of a list or a signed number. Plain words would lose these marks."""
_FIRST_PERSON = re.compile(r"^i (?:ll |will )?")
_CLAUSE_END = re.compile(r"[.,!]\s|\n")
_OWN_COMMAND = re.compile(r"\bi(?:['’]ll| will| should)? ")  # noqa: RUF001


def actions_meant(text: str, read: Read) -> list[Action]:
    """One if the reply is clear, and otherwise none or several."""
    text = _with_json_as_tags(_CODE_FENCE.sub("", without_thinking(text)))
    commands = _commands(text)
    actions = [_action_of(command, read) for command in dict.fromkeys([*commands, _last_words(text)])]
    if _action_of(commands[-1], read) is None:
        return []
    # An earlier statement that can't be read, such as an echo of the prompt's form, contradicts nothing.
    return list(dict.fromkeys(action for action in actions if action is not None))


def without_thinking(text: str) -> str:
    """In lower case."""
    return _OPENED_BY_THE_PROMPT.sub("", _THOUGHTS.sub("\n", text.lower()))


def _last_words(text: str) -> str:
    """A command that ends the reply, as in "Action: call. No, I fold.", contradicts what was stated."""
    clause = _CLAUSE_END.split(text[-_LONGEST:].rstrip(" \n.!*_"))[-1]
    return _OWN_COMMAND.split(clause)[-1]


def _action_of(command: str, read: Read) -> Action | None:
    if len(command.strip()) > _LONGEST or _NO_COMMAND.search(command):
        return None
    return read(_FIRST_PERSON.sub("", plain_words(command)))


def _commands(text: str) -> list[str]:
    """Those that are stated, or else the whole text. A final answer overrules the drafts before it."""
    finals: list[str] = []
    drafts: list[str] = []
    for statement in _STATEMENT.finditer(text):
        line = _SENTENCE_END.split(statement["line"] or "")[0]
        commands = _commands(statement["tagged"] or statement["boxed"] or line)
        field = _NEXT_FIELD.match(text, statement.end())
        if field:
            commands[-1:] = _with_amounts(commands[-1], {plain_words(field["key"]): field["value"]})
        if statement["final"] or statement["boxed"] or statement["tag"] not in (None, "json"):
            finals, drafts = finals + commands, []
        else:
            drafts += commands
    return finals + drafts or [text]


def _with_json_as_tags(text: str) -> str:
    """Each object gives way to its commands, so that nothing in its strings is taken for a statement."""
    pieces, place = [], 0
    while brace := _JSON_START.search(text, place):
        pieces.append(text[place : brace.start()])
        found, place = _object_at(text, brace.start())
        commands = [""] if found is None else _commands_of(found)
        pieces += [f"<json>{re.sub('[<>]', '?', command)[:_LONGEST]}</json>" for command in commands]
    return "".join([*pieces, text[place:]])


def _object_at(text: str, start: int) -> tuple[Any, int]:
    """And where it ends. One that is broken or cut off is None, and takes up the rest of its paragraph."""
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, start)
    except (ValueError, RecursionError):
        pass
    written = _PYTHON_DICT.match(text, start)
    if written:
        try:
            return dict(ast.literal_eval(re.sub(r"\bnone\b", "None", written[0]))), written.end()
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            pass
    paragraph_end = text.find("\n\n", start)
    return None, len(text) if paragraph_end < 0 else paragraph_end


def _commands_of(reply: dict[Any, Any]) -> list[str]:
    fields = {plain_words(str(key)): value for key, value in reply.items() if value}
    action = next((fields[key] for key in _ACTION_KEYS if key in fields), None)
    if isinstance(action, dict):
        return _commands_of(action)
    return _with_amounts(action, fields) if isinstance(action, str) else []


def _with_amounts(command: str, fields: dict[str, Any]) -> list[str]:
    """A command for each field that gives it an amount or cards; or else the command as it is."""
    verb, commands = plain_words(command), []
    for key, value in fields.items():
        amount = " ".join(map(str, value)) if isinstance(value, list) else value
        size = _SIZE_KEY.fullmatch(key)
        if size and _TAKES_CHIPS.fullmatch(verb):
            unit = "bb" if size["blinds"] else fields.get("unit", "")
            commands.append(f"{command.strip()} {size['by'] or ''} {amount} {unit}")
        elif key in ("cards", "amount") and _TAKES_CARDS.fullmatch(verb):
            commands.append(f"{command.strip()} {amount}")
    return commands or [command]
