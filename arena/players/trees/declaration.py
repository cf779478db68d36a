"""The gene whose value is a rule."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from keyword import iskeyword
from typing import Any, Self, overload

from arena.games.actions import Action
from arena.players.bot import Bot
from arena.players.declarations import Gene
from arena.players.trees.interpreter import CELLS_A_NODE, function_from, interpreter, program_of, switch
from arena.players.trees.syntax import (
    ARITIES,
    LARGEST,
    NUMBER,
    Node,
    Vocabulary,
    as_python,
    parse,
)

_SMALLEST_LIMIT, _LARGEST_LIMIT = 6, 200
_MAX_WORDS = 100
_NAME = r"[A-Za-z]\w*"
_PATH = re.compile(rf"(view|self)(\.{_NAME})(\.{_NAME}|\[-?(0|[1-9]\d*)\]|\((view)?\))*", re.ASCII)
_NEGATIVE = "negative number"
_SYMBOLS = (_NEGATIVE, *ARITIES)
_SYMBOL_ROOM = 64
"""Checkpoints hold a symbol as its place among so many, so a new one must come last."""


class Tree(Gene):
    """A rule that evolution may change: nested `if`s over some of the view's fields, which return an
    action.

    `fields` names what it may read, such as "pot" or "cards[0].rank". Each has its usual values, from
    which thresholds are drawn: `(0, 100)` for real numbers, `range(4)` for whole ones, or `bool`. A field
    or an action may also be the bot's own, such as "self.random()" or "self.bet(view)".

    The gene's value is Python text, and `self.rule(view)` plays it. With no `default` it returns the first
    action. `max_size` is the most nodes, up to 200; an `if` on one threshold, with its `return`, takes
    five.
    """

    def __init__(
        self,
        fields: Mapping[str, Any],
        actions: Sequence[Action | str],
        default: str | None = None,
        *,
        max_size: int = 60,
    ) -> None:
        if not (isinstance(fields, Mapping) and 1 <= len(fields) <= _MAX_WORDS):
            raise ValueError(
                f"a tree needs 1 to {_MAX_WORDS} fields with their usual values, "
                f"as in {{'quality': (0, 100), 'can_raise': bool}}, not {fields!r:.60}"
            )
        if isinstance(actions, str | Action) or not 2 <= len(actions) <= _MAX_WORDS:
            raise ValueError(f"a tree needs a list of 2 to {_MAX_WORDS} actions, not {actions!r:.60}")
        if not (isinstance(max_size, int) and _SMALLEST_LIMIT <= max_size <= _LARGEST_LIMIT):
            raise ValueError(
                f"max_size is from {_SMALLEST_LIMIT} to {_LARGEST_LIMIT} nodes, not {max_size!r}"
            )
        self.fields = {_path(name): _usual_values(name, values) for name, values in fields.items()}
        self.actions, self.max_size = tuple(map(_action, actions)), max_size
        self.words = Vocabulary(
            tuple(name for name, usual in self.fields.items() if usual.kind != "flag"),
            tuple(name for name, usual in self.fields.items() if usual.kind == "flag"),
            tuple(map(str, self.actions)),
        )
        first = f"return {self.words.actions[0]}"
        super().__init__(0, 1, first if default is None else default, size=2 * max_size)

    @overload
    def __get__(self, bot: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, bot: Bot, owner: type | None = None) -> Callable[[Any], Action]: ...
    @overload
    def __get__(self, bot: object, owner: type | None = None) -> Any: ...
    def __get__(self, bot: object, owner: type | None = None) -> Any:
        return self if bot is None else _Rule(self, bot)

    def __set__(self, bot: object, value: Any) -> None:
        bot.__dict__[self.name] = self.check(value)

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"should be a rule in Python, such as 'return {self.words.actions[0]}'")
        tree = parse(value, self.words)
        if tree.size > self.max_size:
            raise ValueError(f"has {tree.size:,} nodes, and its max_size is {self.max_size}")
        return as_python(tree, self.words)

    def to_fractions(self, value: Any) -> list[float]:
        return self.encode(parse(value, self.words))

    def from_fractions(self, fractions: Sequence[float]) -> str:
        return as_python(self.decode(fractions), self.words)

    def encode(self, tree: Node) -> list[float]:
        """Each node's symbol and value, in prefix order, so that a genome holds a tree as it does any gene.

        Nothing is rounded, since values are divided by a power of two.
        """
        fractions = []
        for node in tree.walk():
            symbol = _NEGATIVE if node.value < 0 else node.symbol
            fractions += [(_SYMBOLS.index(symbol) + 0.5) / _SYMBOL_ROOM, abs(node.value) / LARGEST]
        return fractions + [0.0] * (2 * self.max_size - len(fractions))

    def decode(self, fractions: Sequence[float]) -> Node:
        return _read_node(map(float, fractions))

    @property
    def program_length(self) -> int:
        return CELLS_A_NODE * self.max_size

    def program(self, text: str) -> tuple[float, ...]:
        return program_of(text, self.words, self.max_size)

    def text_in(self, bot: object) -> str:
        return bot.__dict__.get(self.name, self.default)

    def method_over(self, field: str) -> Callable[[Any, Any], Any]:
        """For a compiled bot, whose state holds the program in that field."""
        return self._method(function_from(f"def program_in(self): return self.{field}", {}))

    @cached_property
    def plain_method(self) -> Callable[[Any, Any], Any]:
        return self._method(lambda bot: list(self.program(self.text_in(bot))))

    def _method(self, program_in: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
        read = switch("read", [f"1.0 * {name}" for name in (*self.words.fields, *self.words.flags)], {})
        constants = {f"action_{place}": action for place, action in enumerate(self.actions)}
        answers = [action if isinstance(action, str) else name for name, action in constants.items()]
        return interpreter(program_in, read, switch("answer", answers, constants))


@dataclass(slots=True)
class _Rule:
    """What a plain bot finds under a tree's name: something to call, which prints as Python."""

    gene: Tree
    bot: object

    def __call__(self, view: Any) -> Any:
        return self.gene.plain_method(self.bot, view)

    def __str__(self) -> str:
        return self.gene.text_in(self.bot)


def _read_node(fractions: Iterator[float]) -> Node:
    symbol, value = _SYMBOLS[int(next(fractions) * _SYMBOL_ROOM)], next(fractions) * LARGEST
    if symbol == _NEGATIVE:
        return Node(NUMBER, value=-value)
    return Node(symbol, tuple([_read_node(fractions) for _ in range(ARITIES[symbol])]), value)


def _path(name: Any) -> str:
    """Only attributes, whole-number indexes and plain calls, since it becomes part of a function."""
    path = name if str(name).startswith(("self.", "view.")) else f"view.{name}"
    if not (isinstance(name, str) and _PATH.fullmatch(path)) or any(map(iskeyword, re.findall(_NAME, path))):
        raise ValueError(
            f"a tree can't read {name!r:.60}. Name a field, such as 'pot' or 'cards[0].rank', "
            "or something of the bot's own, such as 'self.odds(view)'"
        )
    return path


def _usual_values(name: str, values: Any) -> Gene:
    """Thresholds for a field are drawn as that gene's values would be."""
    if values is bool:
        return Gene.flag()
    try:
        if isinstance(values, range):
            return Gene.integer(values[0], values[-1])
        low, high = values
        return Gene(low, high)
    except (TypeError, ValueError, IndexError):
        raise ValueError(
            f"the field {name} needs its usual values, such as (0, 100), range(4) or bool, not {values!r:.60}"
        ) from None


def _action(action: Any) -> Action | str:
    if type(action) is Action:
        return action
    if isinstance(action, str) and action.startswith(("self.", "view.")):
        return _path(action)
    raise ValueError(f"a tree returns actions, such as CALL or 'self.bet(view)', not {action!r:.60}")
