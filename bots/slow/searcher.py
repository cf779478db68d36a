from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from math import inf, log, sqrt

from arena import CALL, Action, BettingView, Bot, Setting, State


@dataclass
class Tried:
    """What has come of one action in one spot."""

    visits: int = 0
    won: float = 0


class Searcher(Bot):
    """Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), over imagined deals.

    It takes no hint from the others' bets about their cards, so it is an example to build on.
    """

    game = ("leduc", "brag")
    deals = Setting(200)
    exploration = Setting(1.0)  # in pots

    def act(self, view: BettingView) -> Action:
        tree = defaultdict[Hashable, dict[Action, Tried]](dict)
        for _ in range(self.deals):
            self.play_out(view.imagine(int(self.random() * 2**53)), tree, self.exploration * view.pot)
        tried = tree[view.key]
        return max(tried, key=lambda action: tried[action].visits)

    def play_out(self, state: State, tree: dict[Hashable, dict[Action, Tried]], exploration: float) -> None:
        """Each seat chooses by its own view. Beyond the tree's edge, everyone calls."""
        path: list[tuple[int, Tried]] = []
        while state.seat is not None and (not path or path[-1][1].visits):
            tried = tree[state.view().key]
            action = most_promising(tried, state, exploration)
            path.append((state.seat, tried.setdefault(action, Tried())))
            state.play(action)
        while not state.over:
            state.play(CALL)
        for seat, each in path:
            each.visits += 1
            each.won += state.winnings[seat]


def most_promising(tried: dict[Action, Tried], state: State, exploration: float) -> Action:
    """By the upper confidence bound. Calling is the first to be tried, since many spots are met only once."""
    visits = sum(each.visits for each in tried.values())

    def bound(action: Action) -> float:
        if not (each := tried.get(action)):
            return inf
        return each.won / each.visits + exploration * sqrt(log(visits) / each.visits)

    return max(state.legal_actions, key=lambda action: (bound(action), action == CALL))
