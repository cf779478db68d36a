"""A tree's nodes, and the Python that they are written as. Text is parsed, and never run."""

import ast
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from arena.errors import suggestion

IF, ACTION, FIELD, FLAG, NUMBER = "if", "action", "field", "flag", "number"
COMPARISONS = {ast.Lt: "<", ast.Gt: ">", ast.LtE: "<=", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
ARITIES = (
    dict.fromkeys((ACTION, FIELD, FLAG, NUMBER), 0)
    | {IF: 3, "not": 1}
    | dict.fromkeys(("and", "or", *COMPARISONS.values(), *ARITHMETIC.values()), 2)
)
LARGEST = 2.0**63
_PRECEDENCE = {"or": 1, "and": 2, "not": 3, **dict.fromkeys(COMPARISONS.values(), 4), "+": 5, "-": 5, "*": 6}
_MAX_CHARACTERS = 100_000


class Node(NamedTuple):
    """A tree or a subtree. The parts of an `if` are its condition and its two branches."""

    symbol: str
    parts: tuple["Node", ...] = ()
    value: float = 0
    """A number itself; for an action, a field or a flag, its place in the vocabulary."""

    def walk(self) -> Iterator["Node"]:
        """In prefix order."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def size(self) -> int:
        return sum(1 for _ in self.walk())


class Vocabulary(NamedTuple):
    """What a tree may read and return, each as Python."""

    fields: tuple[str, ...]
    flags: tuple[str, ...]
    actions: tuple[str, ...]


def as_python(tree: Node, words: Vocabulary) -> str:
    """The body of an `act`."""
    if tree.symbol == ACTION:
        return f"return {words.actions[int(tree.value)]}\n"
    condition, then, otherwise = tree.parts
    block = textwrap.indent(as_python(then, words), "    ")
    return f"if {_expression(condition, words)}:\n{block}{as_python(otherwise, words)}"


def _expression(node: Node, words: Vocabulary, least_precedence: int = 0) -> str:
    if node.symbol == NUMBER:
        return repr(float(node.value)).removesuffix(".0")
    if not node.parts:
        return (words.fields if node.symbol == FIELD else words.flags)[int(node.value)]
    own = _PRECEDENCE[node.symbol]
    if node.symbol == "not":
        text = f"not {_expression(node.parts[0], words, own)}"
    else:
        left, right = node.parts
        text = f"{_expression(left, words, own)} {node.symbol} {_expression(right, words, own + 1)}"
    return f"({text})" if own < least_precedence else text


@lru_cache(4096)
def parse(text: str, words: Vocabulary) -> Node:
    """Raises ValueError for anything that a tree can't hold."""
    if len(text) > _MAX_CHARACTERS:
        raise ValueError(f"is over {_MAX_CHARACTERS:,} characters long")
    try:
        return _block(ast.parse(textwrap.dedent(text)).body, words)
    except SyntaxError as error:
        raise ValueError(f"isn't valid Python: {error.msg}, in its line {error.lineno}") from None
    except (RecursionError, MemoryError):  # the latter is how Python's parser says so
        raise ValueError("is nested too deeply") from None


def _block(statements: list[ast.stmt], words: Vocabulary) -> Node:
    match statements:
        case []:
            raise ValueError("must return an action on every path, and from within each `if`")
        case [ast.Return(value=ast.expr() as action)]:
            return Node(ACTION, value=_place(action, words.actions, "its actions"))
        case [ast.If(test=test, body=body, orelse=otherwise), *rest] if not (otherwise and rest):
            return Node(IF, (_condition(test, words), _block(body, words), _block(otherwise or rest, words)))
        case [ast.Return() | ast.If(), extra, *_]:
            raise ValueError(
                f"has nothing to do after a `return` or an `else`, as in its line {extra.lineno}"
            )
    raise ValueError(f"takes only `if` and `return ACTION`, not {ast.unparse(statements[0])!r:.60}")


def _condition(node: ast.expr, words: Vocabulary) -> Node:
    match node:
        case ast.BoolOp(op=op, values=[*others, last]):
            first = others[0] if len(others) == 1 else ast.BoolOp(op, others)
            parts = _condition(first, words), _condition(last, words)
            return Node("and" if isinstance(op, ast.And) else "or", parts)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return Node("not", (_condition(operand, words),))
        case ast.Compare(left=left, ops=[op], comparators=[right]) if type(op) in COMPARISONS:
            return Node(COMPARISONS[type(op)], (_number(left, words), _number(right, words)))
    if (text := ast.unparse(node)) in words.flags:
        return Node(FLAG, value=words.flags.index(text))
    raise ValueError(f"needs a comparison of two numbers, or a field declared as bool, not {text!r:.60}")


def _number(node: ast.expr, words: Vocabulary) -> Node:
    match node:
        case ast.BinOp(left=left, op=op, right=right):
            if type(op) not in ARITHMETIC:
                raise ValueError(f"can add, subtract and multiply, but not {ast.unparse(node)!r:.60}")
            return Node(ARITHMETIC[type(op)], (_number(left, words), _number(right, words)))
        case ast.Constant(value=int() | float() as value):
            if value >= LARGEST:
                raise ValueError(f"takes numbers below {LARGEST:.0e}")
            return Node(NUMBER, value=float(value))
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant() as constant):
            return Node(NUMBER, value=0 - _number(constant, words).value)
    return Node(FIELD, value=_place(node, words.fields, "its fields that are numbers"))


def _place(node: ast.expr, known: tuple[str, ...], what: str) -> int:
    if (text := ast.unparse(node)) not in known:
        raise ValueError(f"{text!r:.60} is not one of {what}. {suggestion(text, known)}")
    return known.index(text)
