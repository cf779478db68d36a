"""Grows, mutates and crosses trees, with DEAP's typed genetic programming."""

import math
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from deap import gp

from arena.evolution.tree_pruning import is_threshold, pruned
from arena.players.declarations import Gene
from arena.players.trees.declaration import Tree
from arena.players.trees.syntax import ACTION, ARITHMETIC, COMPARISONS, FIELD, FLAG, IF, NUMBER, Node


class _Type(type):
    """DEAP's crossover draws from a set of types, whose order mustn't depend on their addresses."""

    def __hash__(cls) -> int:
        return len(cls.__name__)


_ACTION, _CONDITION, _NUMBER = (_Type(name, (), {}) for name in ("Act", "Test", "Value"))
_SIGNATURES = {
    IF: ([_CONDITION, _ACTION, _ACTION], _ACTION),
    "not": ([_CONDITION], _CONDITION),
    **dict.fromkeys(("and", "or"), ([_CONDITION, _CONDITION], _CONDITION)),
    **dict.fromkeys(COMPARISONS.values(), ([_NUMBER, _NUMBER], _CONDITION)),
    **dict.fromkeys(ARITHMETIC.values(), ([_NUMBER, _NUMBER], _NUMBER)),
}
_BRED = (IF, "and", "or", "not", "<", ">", "+", "-", "*")
_LEAF_TYPES = {ACTION: _ACTION, FLAG: _CONDITION, FIELD: _NUMBER, NUMBER: _NUMBER}
_FIRST_DEPTHS, _NEW_DEPTHS = (1, 3), (0, 2)
_NUDGE_CHANCE = 0.4
_ATTEMPTS = 10
_DIGITS = 2
"""A number is rounded to a hundredth of its range, or finer."""
_LARGEST = 1e18


class TreeOperators:
    """For one gene. To DEAP a threshold, such as `view.pot > 12`, is one leaf, drawn within its range."""

    def __init__(self, gene: Tree) -> None:
        self._gene, words = gene, gene.words
        self._fields = [gene.fields[name] for name in words.fields]
        self._set = primitives = gp.PrimitiveSetTyped("rule", [], _ACTION)
        for symbol in _BRED if words.fields else _BRED[:4]:
            primitives.addPrimitive(None, *_SIGNATURES[symbol], name=symbol)
        for symbol, names in (ACTION, words.actions), (FLAG, words.flags), (FIELD, words.fields):
            for place in range(len(names)):
                primitives.addTerminal(Node(symbol, value=place), _LEAF_TYPES[symbol])
        for place in range(len(words.fields)):
            primitives.addEphemeralConstant(f"threshold {place}", partial(self._threshold, place), _CONDITION)
            primitives.addEphemeralConstant(f"number {place}", partial(self._number, place), _NUMBER)
        self._limited = gp.staticLimit(lambda tree: _from_deap(tree).size, gene.max_size)

    def random_tree(self) -> Node:
        while True:
            tree = pruned(_from_deap(gp.genHalfAndHalf(self._set, *_FIRST_DEPTHS)), self._gene)
            if tree.size <= self._gene.max_size:
                return tree

    def mutate(self, tree: Node, sigma: float) -> Node:
        """A mutation that is pruned away, or too large, is drawn again: clones soon fill a pool."""
        attempts = (self._mutate_once(tree, sigma) for _ in range(_ATTEMPTS))
        return next((child for child in attempts if child != tree), tree)

    def _mutate_once(self, tree: Node, sigma: float) -> Node:
        """Moves one number by about `sigma` of its range, or else changes the tree's shape."""
        if random.random() < _NUDGE_CHANCE and any(node.symbol == NUMBER for node in tree.walk()):
            mutation = partial(self._nudge, sigma=sigma)
        else:
            grow = partial(gp.genGrow, min_=_NEW_DEPTHS[0], max_=_NEW_DEPTHS[1])
            mutation = random.choice(
                [
                    partial(gp.mutUniform, expr=grow, pset=self._set),
                    partial(gp.mutNodeReplacement, pset=self._set),
                    partial(gp.mutInsert, pset=self._set),
                    partial(gp.mutShrink),
                ]
            )
        (child,) = self._vary(mutation, tree)
        return child

    def cross(self, first: Node, second: Node) -> list[Node]:
        return self._vary(gp.cxOnePoint, first, second)

    def _vary(self, operator: Any, *parents: Node) -> list[Node]:
        children = self._limited(operator)(*(gp.PrimitiveTree(_to_deap(each)) for each in parents))
        return [pruned(_from_deap(child), self._gene) for child in children]

    def _nudge(self, tree: Any, sigma: float) -> tuple[Any]:
        leaves = [(at, each.value) for at, each in enumerate(tree) if not each.arity]
        at, leaf = random.choice([(at, leaf) for at, leaf in leaves if leaf.parts or leaf.symbol == NUMBER])
        if leaf.parts:
            field, number = leaf.parts
            moved = _moved(number, sigma, self._fields[int(field.value)])
            leaf = self._splitting(leaf.symbol, int(field.value), moved.value)
        else:  # within arithmetic, only a number's own size suggests a range
            leaf = _moved(leaf, sigma, Gene(0, abs(leaf.value) or 1))
        tree[at] = gp.Terminal(leaf, False, tree[at].ret)
        return (tree,)

    def _threshold(self, field: int) -> Node:
        return self._splitting(random.choice("<>"), field, self._number(field).value)

    def _splitting(self, symbol: str, field: int, number: float) -> Node:
        """A threshold, brought within the field's usual values so that some of them pass it."""
        usual = self._fields[field]
        low, high = usual.low, usual.high
        if usual.kind == "integer":
            low, high = (low + 1, high) if symbol in ("<", ">=") else (low, high - 1)
        return Node(symbol, (Node(FIELD, value=field), Node(NUMBER, value=min(max(number, low), high))))

    def _number(self, field: int) -> Node:
        usual = self._fields[field]
        return _rounded(random.uniform(usual.low, usual.high), usual)


def _moved(number: Node, sigma: float, usual: Gene) -> Node:
    step = random.gauss(0, sigma * (usual.high - usual.low))
    if usual.kind == "integer" and step:
        step = math.copysign(max(abs(step), 1), step)
    return _rounded(number.value + step, usual)


def _rounded(value: float, usual: Gene) -> Node:
    digits = 0 if usual.kind == "integer" else _DIGITS - math.floor(math.log10(usual.high - usual.low))
    return Node(NUMBER, value=round(min(max(value, -_LARGEST), _LARGEST), digits) + 0.0)  # never -0


def _to_deap(node: Node) -> Iterator[Any]:
    if is_threshold(node) or not node.parts:
        yield gp.Terminal(node, False, _LEAF_TYPES.get(node.symbol, _CONDITION))
        return
    yield gp.Primitive(node.symbol, *_SIGNATURES[node.symbol])
    for part in node.parts:
        yield from _to_deap(part)


def _from_deap(tree: list[Any]) -> Node:
    stack: list[Node] = []
    for each in reversed(tree):
        parts = tuple([stack.pop() for _ in range(each.arity)])
        stack.append(Node(each.name, parts) if parts else each.value)
    return stack[0]
