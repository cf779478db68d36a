"""A game's betting as a tree, which is the same whatever the cards. It is found by playing the rules."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from arena.compiling.kernel import Array, dual, layout
from arena.errors import ArenaError
from arena.games.actions import CLOSED, KIND_BITS, KIND_MASK, Action
from arena.games.betting.actions import CALL, RAISE, RAISES, RAISES_TO
from arena.games.betting.views import BettingView
from arena.games.ruleset import Ruleset
from arena.games.state import State
from arena.games.stepping import SteppedTable

SIZES = {"least": 2, "half pot": 3, "pot": 4, "two pots": 4, "all in": 5}
"""Each size of bet, and its entry in the view's menu.

The menu has no overbet. A solution learns to answer one, and bets the pot where it would make one.
"""
LOSS, TIE, WIN = range(3)
MAX_NODES = 400_000
MAX_DEPTH = 256

NODE = layout(
    ("first", "i4"),  # its children lie together
    ("count", "i1"),  # 0 where the hand is over
    ("seat", "i1"),  # from the button's left
    ("street", "i1"),
    ("stage", "i1"),
    ("entry", "i1"),  # these three are of the action that leads here: its place in the menu,
    ("kind", "u1"),
    ("size", "f4"),  # and what a raise adds, in pots
    ("payoffs", "f4", 3),  # for seat 0 of two, where its hand is worse, equal and better
)

AnyState = TypeVar("AnyState", bound=State)
_SAMPLED_LINES = 150
_DEALS_FOR_A_TIE = 20_000
_NEARLY_ALL_IN = 0.7


class Sizes(NamedTuple):
    """Those that the tree has, where the rules leave the size open."""

    opens: Sequence[str] = ("half pot", "pot", "all in")
    """The first bet on the first street."""
    bets: Sequence[str] = ("half pot", "pot", "all in")
    raises: Sequence[str] = ("pot", "all in")
    reraises: Sequence[str] = ("pot", "all in")


class TreeTooLarge(ArenaError):
    """The betting has more lines than MAX_NODES."""


@dataclass(frozen=True)
class BettingTree:
    """Nodes come after their parents. A stage is a seat with a number of cards in sight."""

    nodes: Array
    actions: Array
    """The code of the action that leads to each node."""
    stages: list[Any]
    """A view from each."""
    has_sizes: bool

    @property
    def decisions(self) -> int:
        return int(np.count_nonzero(self.nodes["count"]))


@dual
def raise_in_pots(paid: int, behind: int, pot: int) -> float:
    """`behind` is how much less the raiser had put in than anyone else."""
    return max(paid - behind, 0) / (pot + behind)


def has_betting_tree(ruleset: Ruleset) -> bool:
    game = ruleset.game
    return issubclass(game.view_type, BettingView) and game.solvable and not game.secret_actions


def structure_of(settings: Any) -> str | None:
    return getattr(getattr(settings, "betting", None), "structure", None)


def starts_blind(settings: Any) -> bool:
    return getattr(getattr(settings, "betting", None), "start_blind", False)


def bets_in_antes(settings: Any) -> list[float]:
    """The least and the most, in brag."""
    return [bet / settings.betting.ante for bet in (settings.betting.min_bet, settings.betting.max_bet)]


def has_groups(ruleset: Ruleset) -> bool:
    """Whether its views group their lines of betting."""
    can_group = ruleset.game.view_type._groups is not BettingView._groups
    return can_group and structure_of(ruleset.settings) == "traditional"


def has_open_sizes(ruleset: Ruleset) -> bool:
    return has_betting_tree(ruleset) and structure_of(ruleset.settings) in ("no-limit", "pot-limit")


def build_tree(ruleset: Ruleset, sizes: Sizes, most: int = MAX_NODES) -> BettingTree:
    deals = deals_by_outcome(ruleset)
    if _is_vast(deals[0], sizes, most * 3 // 2):
        raise TreeTooLarge
    nodes, actions, stages = np.zeros(most, NODE), np.zeros(most, np.int64), dict[tuple[int, int], Any]()
    pending, count, has_sizes = [(0, 0, deals)], 1, False
    while pending:
        number, depth, states = pending.pop()
        node = nodes[number]
        if states[0].over:
            node["payoffs"] = [state.winnings[0] for state in states]
            continue
        view: Any = states[0].view()
        edges, stage = _edges(view, sizes), (view.seat, view._cards_seen())
        if count + len(edges) > most or depth == MAX_DEPTH:
            raise TreeTooLarge
        stages.setdefault(stage, view)
        has_sizes |= view.min_raise_to < view.max_raise_to
        node["first"], node["count"], node["seat"] = count, len(edges), view.seat
        node["street"], node["stage"] = view.street, list(stages).index(stage)
        for entry, action in edges:
            nodes[count] = 0, 0, 0, view.street, 0, entry, *_kind_and_size(view, action), 0
            actions[count] = action.code
            pending.append((count, depth + 1, [after(state, action) for state in states]))
            count += 1
    return BettingTree(nodes[:count].copy(), actions[:count].copy(), list(stages.values()), has_sizes)


def after(state: AnyState, action: Action) -> AnyState:
    following = state.copy()
    following.play(action)
    return following


def deals_by_outcome(ruleset: Ruleset, button: int | None = None) -> list[State]:
    """For two seats, a deal in which seat 0 has the worse hand, an equal one and the better."""
    found: dict[int, State] = {}
    for seed in range(_DEALS_FOR_A_TIE):
        table = SteppedTable(ruleset, seed)
        table.start_hand(0)
        if button not in (None, table.common["button"]):
            table.start_hand(0)
        if table.over:
            raise ArenaError("With these stacks nobody has a decision.")
        if ruleset.seats > 2:
            return [table]
        end = table.copy()
        while not end.over:
            end.play(CALL)
        found.setdefault(TIE + int(np.sign(end.winnings[0])), table)
        if len(found) == 3:
            break
    return [found.get(outcome, table) for outcome in (LOSS, TIE, WIN)]


def _edges(view: Any, sizes: Sizes) -> list[tuple[int, Action]]:
    """Each action of the tree, with its entry in the menu."""
    others = [entry for entry in range(len(view._MENU)) if entry not in SIZES.values()]
    edges = [(entry, action) for entry in others if (action := view._option(entry)) != CLOSED]
    return sorted(edges + (_raises(view, sizes) if view.can_raise else []))


def _raises(view: Any, sizes: Sizes) -> list[tuple[int, Action]]:
    least = [(SIZES["least"], RAISE)]
    if view.min_raise_to == view.max_raise_to:
        return least
    made = sum(move.action == RAISE and move.street == view.street for move in view.actions)
    names = (sizes.bets if view.street else sizes.opens, sizes.raises, sizes.reraises)[min(made, 2)]
    totals = {
        _total(view, action): (SIZES[name], action)
        for name in names
        if (action := _sized(view, name)) != CLOSED
    }
    all_in = view.bet + view.stack
    most = _NEARLY_ALL_IN * all_in if all_in in totals else all_in
    return [edge for total, edge in totals.items() if total <= most or total == all_in] or (
        least if names else []
    )


def _sized(view: Any, name: str) -> Action:
    return view._option(view._menu_size) if name == "two pots" else view._menu_action(SIZES[name])


def _total(view: Any, action: Action) -> int:
    return view.min_raise_to if action == RAISE else action.code >> KIND_BITS


def _kind_and_size(view: Any, action: Action) -> tuple[int, float]:
    if (kind := action.code & KIND_MASK) not in (RAISES, RAISES_TO):
        return kind, 0
    behind = max(view.paid) - view.paid[view.seat]
    return RAISES, raise_in_pots(_total(view, action) - view.bet, behind, view.pot)


def _is_vast(start: State, sizes: Sizes, most: int) -> bool:
    """Estimates the tree's size from a sample of the lines at each depth, so that a refusal is quick."""
    rng, level, weight, total = random.Random(0), [start], 1.0, 1.0
    while level and total <= most:
        following = [after(state, action) for state in level for _, action in _edges(state.view(), sizes)]
        total += weight * len(following)
        going_on = [state for state in following if not state.over]
        level = rng.sample(going_on, min(len(going_on), _SAMPLED_LINES))
        weight *= len(going_on) / max(len(level), 1)
    return total > most
