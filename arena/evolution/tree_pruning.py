"""Takes out of a tree what can't change its answer, which limits bloat and keeps it readable."""

import math
import operator

from arena.players.trees.declaration import Tree
from arena.players.trees.syntax import FIELD, FLAG, IF, NUMBER, Node

_CALCULATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_COMPARISONS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_OPPOSITE = {"<": ">=", ">": "<=", "<=": ">", ">=": "<"}

_Facts = dict[Node, bool]
"""The conditions whose outcome is known on the way to a node."""


def is_threshold(node: Node) -> bool:
    """Whether it holds a field against a number."""
    return node.symbol in _COMPARISONS and [part.symbol for part in node.parts] == [FIELD, NUMBER]


def pruned(tree: Node, gene: Tree) -> Node:
    return _Pruner(gene).branch(tree, {})


class _Pruner:
    def __init__(self, gene: Tree) -> None:
        self._words, self._fields = gene.words, gene.fields

    def branch(self, node: Node, facts: _Facts) -> Node:
        if node.symbol != IF:
            return node
        condition, then, otherwise = self._condition(node.parts[0], facts), *node.parts[1:]
        if isinstance(condition, bool):
            return self.branch(then if condition else otherwise, facts)
        if condition.symbol == "not":
            condition, then, otherwise = condition.parts[0], otherwise, then
        then = self.branch(then, facts | self._implied(condition, True))
        otherwise = self.branch(otherwise, facts | self._implied(condition, False))
        return then if then == otherwise else Node(IF, (condition, then, otherwise))

    def _condition(self, node: Node, facts: _Facts) -> Node | bool:
        """A bool where the outcome is certain."""
        if node.symbol == "not":
            return _negated(self._condition(node.parts[0], facts))
        if node.symbol in ("and", "or"):
            return self._junction(node, facts)
        if node.symbol in _COMPARISONS:
            left, right = node.parts
            if left == right and self._is_steady(left):
                return _COMPARISONS[node.symbol](0, 0)
            if not any(each.symbol == FIELD for each in node.walk()):
                return _COMPARISONS[node.symbol](_value(left), _value(right))
            if left.symbol == NUMBER:
                node = Node(_MIRRORED[node.symbol], (right, left))
        return self._settled(node, facts)

    def _junction(self, node: Node, facts: _Facts) -> Node | bool:
        neutral = node.symbol == "and"
        left = self._condition(node.parts[0], facts)
        if isinstance(left, bool):
            return self._condition(node.parts[1], facts) if left == neutral else left
        right = self._condition(node.parts[1], facts | self._implied(left, neutral))
        if isinstance(right, bool):
            return left if right == neutral else right
        if self._condition(left, facts | self._implied(right, neutral)) is neutral:
            return self._condition(right, facts)
        return Node(node.symbol, (left, right))

    def _settled(self, node: Node, facts: _Facts) -> Node | bool:
        """Where `pot > 12` is known, so are `pot > 8` and `pot < 5`."""
        for fact, outcome in facts.items() if is_threshold(node) else ():
            if is_threshold(fact) and fact.parts[0] == node.parts[0]:
                known, bound = self._bound(fact if outcome else _opposite(fact))
                asked, number = self._bound(node)
                if _COMPARISONS[known[0]](bound, number):
                    return known[0] == asked[0]
                if bound == number and asked in (known, _OPPOSITE[known]):
                    return asked == known
        return facts.get(node, node)

    def _bound(self, threshold: Node) -> tuple[str, float]:
        """Of a whole number, `> 0` says `>= 1`."""
        symbol, (field, number) = threshold.symbol, threshold.parts
        if self._fields[self._words.fields[int(field.value)]].kind != "integer" or "=" in symbol:
            return symbol, number.value
        return (">=", math.floor(number.value) + 1) if symbol == ">" else ("<=", math.ceil(number.value) - 1)

    def _implied(self, condition: Node, outcome: bool) -> _Facts:
        if condition.symbol == "not":
            return self._implied(condition.parts[0], not outcome)
        if condition.symbol == ("and" if outcome else "or"):
            return self._implied(condition.parts[0], outcome) | self._implied(condition.parts[1], outcome)
        return {condition: outcome} if self._is_steady(condition) else {}

    def _is_steady(self, node: Node) -> bool:
        """A call, such as self.random(), may answer differently each time."""
        names = {FIELD: self._words.fields, FLAG: self._words.flags}
        return not any(
            "(" in names[each.symbol][int(each.value)] for each in node.walk() if each.symbol in names
        )


def _negated(condition: Node | bool) -> Node | bool:
    if isinstance(condition, bool):
        return not condition
    if condition.symbol in _OPPOSITE:
        return _opposite(condition)
    return condition.parts[0] if condition.symbol == "not" else Node("not", (condition,))


def _opposite(comparison: Node) -> Node:
    return comparison._replace(symbol=_OPPOSITE[comparison.symbol])


def _value(node: Node) -> float:
    return _CALCULATIONS[node.symbol](*map(_value, node.parts)) if node.parts else node.value
