"""Carries a bot's range down every line of betting, and the value of each of one's own hands back up."""

from dataclasses import dataclass, field

import numpy as np

from arena.compiling.kernel import Array
from arena.games.betting.layout import MAX_STREETS
from arena.solving.ranges.asking import CHOOSING, SCORING, Asker, Range
from arena.solving.ranges.boards import Boards
from arena.solving.ranges.lines import Line


@dataclass
class Node:
    """A line on some boards. It is a decision with `branches`, a card to come with `deals`, or the end."""

    line: Line
    theirs: Range
    branches: dict[Line, "Node"] = field(default_factory=dict)
    deals: list["Node"] = field(default_factory=list)
    choices: Array | None = None
    """Where the reply is to act: its best option, by cell."""


class BestReply:
    """`base` asks the strategy that the reply would otherwise play. Values are sums over the bot's range."""

    def __init__(self, target: Asker, base: Asker | None = None) -> None:
        self._target, self._base, self._seat = target, base, 1 - target.seat
        self._following: dict[Boards, list[Boards]] = {}
        self.gains = np.zeros(MAX_STREETS)
        """What it wins more than the base on each street, if it also plays the later ones."""

    def solve(self, line: Line, theirs: Range, own: Range) -> tuple[Node, Array]:
        """`own` is the base's range. Returns the values by sample and cell."""
        node, boards = Node(line, theirs), theirs.boards
        if _needs_a_card(line, boards):
            return node, self._deal(node, own)
        if line.over:
            return node, self._at_the_end(line, theirs)
        askers = [asker for asker in (self._target, self._base) if asker]
        memories = [asker.memories for asker in askers]
        values = self._choose(node, own) if line.view.seat == self._seat else self._follow(node, own)
        for asker, count in zip(askers, memories, strict=True):
            asker.memories = count
        return node, values

    def _at_the_end(self, line: Line, theirs: Range) -> Array:
        if not len(theirs.hands):
            return self._nothing(theirs.boards)
        payoffs = line.payoffs(self._seat)
        return np.array(
            [theirs.boards.paid(theirs.chances(sample), payoffs) for sample in self._target.samples]
        )

    def _deal(self, node: Node, own: Range) -> Array:
        boards = node.theirs.boards
        if boards not in self._following:
            # Each hand has its own copy of the bot's memory, so all the boards together could take gigabytes.
            self._following[boards] = boards.following(apart=self._target.traits.remembers)
        total = self._nothing(boards)
        for following in self._following[boards]:
            dealt, values = self.solve(node.line, node.theirs.on(following), own.on(following))
            node.deals.append(dealt)
            total += values.reshape(len(total), -1, boards.size).sum(axis=1)
        return total / boards.next_cards

    def _follow(self, node: Node, own: Range) -> Array:
        """The lines that the bot never takes are added too, so that advice can point to them."""
        line, total = node.line, self._nothing(node.theirs.boards)
        untaken = dict.fromkeys(line.plain_options, node.theirs.emptied())
        for following, part in (untaken | self._target.split(line, node.theirs)).items():
            node.branches[following], values = self.solve(
                following, part, own if len(part.hands) else own.emptied()
            )
            total += values
        return total

    def _choose(self, node: Node, own: Range) -> Array:
        """Where the bot never comes, the reply calls."""
        line, theirs = node.line, node.theirs
        options = line.options if len(theirs.hands) else line.options[:1]
        parts = dict.fromkeys(options, own.emptied()) | (self._base.split(line, own) if self._base else {})
        values = {}
        for following, part in parts.items():
            node.branches[following], values[following] = self.solve(following, theirs, part)
        best, node.choices = values[options[0]].copy(), np.zeros(theirs.boards.size, np.int8)
        for number, option in enumerate(options[1:], 1):
            is_better = values[option][CHOOSING] > best[CHOOSING] + _ROUNDING
            np.copyto(best, values[option], where=is_better)
            np.copyto(node.choices, number, where=is_better)
        for following, part in parts.items():
            cells, weights = part.hands["cell"], part.hands["weights"][:, SCORING]
            gains = best[SCORING, cells] - values[following][SCORING, cells]
            self.gains[line.view.street] += theirs.boards.chance * (weights * gains).sum()
        return best

    def _nothing(self, boards: Boards) -> Array:
        return np.zeros((len(self._target.samples), boards.size))


_ROUNDING = 1e-11


def _needs_a_card(line: Line, boards: Boards) -> bool:
    if line.over:
        return line.view.players_in > 1 and not boards.is_complete
    return len(line.view.board) > boards.rows.shape[1]
