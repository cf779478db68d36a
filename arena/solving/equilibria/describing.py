"""A solution as tables that a person can read."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.games.actions import Action
from arena.games.betting.actions import FOLDS
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from arena.runs.storage.database import Row
from arena.solving.betting_tree import BettingTree, after
from arena.solving.equilibria.group_keys import BUCKETS, CHOICES, FOLDING, LIMIT, open_entries
from arena.solving.equilibria.grouped import bucket_shares
from arena.solving.equilibria.grouped_playing import NOT_FOUND, find_row
from arena.solving.equilibria.solution import Solution
from arena.solving.small.sequence_form import SmallGame

Played = Callable[[], Iterable[tuple[int, Array]]]
"""Gives each decision's node, and how much it plays each action, by bucket."""

_SPOTS, _GRIDS = 40, 6
_SELDOM = 0.005


def keyed_rows(game: SmallGame, chances: list[Array]) -> list[Row]:
    """Every spot, with each action's chance in percent."""
    rows = []
    for spot in game.every_spot():
        menu = spot.view._MENU
        words = [menu[entry] for entry in spot.choices.values()]
        own = dict(zip(words, 100 * chances[spot.seat][spot.sequences], strict=True))
        rows.append({"spot": str(spot.view), **dict.fromkeys(menu), **own})
    return rows


def tree_rows(
    ruleset: Ruleset, tree: BettingTree, solution: Solution, played: Played, even_steps: int | None
) -> tuple[list[Row], list[Row]]:
    """The commonest spots, and grids of starting hands. With `even_steps`, spots have thresholds."""
    shares = np.zeros(len(tree.nodes))
    for number, amounts in played():
        shares[tree.nodes["first"][number] :][: len(amounts)] = amounts.sum(axis=1) / (amounts.sum() or 1)
    commonest = {number: (reach, view) for number, reach, view in _commonest(ruleset, tree, shares)}
    amounts_at = {number: amounts for number, amounts in played() if number in commonest}
    menu = ruleset.game.view_type._MENU
    used = [menu[entry] for entry in np.unique(tree.nodes["entry"][1:])]
    rows, grids = [], list[Row]()
    for number, (reach, view) in commonest.items():
        node = tree.nodes[number]
        children = range(node["first"], node["first"] + node["count"])
        words = [menu[tree.nodes["entry"][child]] for child in children]
        row: Row = {
            "seats": ruleset.seats,
            "seat": view.seat,
            "round": view.street + 1,
            "after": view._story(),
        }
        row |= {
            "arises": 100 * reach,
            **dict.fromkeys(used),
            **{word: 100 * shares[children][np.equal(words, word)].sum() for word in words},
        }
        if even_steps:
            folds = tree.nodes["kind"][children] == FOLDS
            row[f"stays_from_{view._STRENGTH}"] = _threshold(amounts_at[number], folds, even_steps)
        rows.append(row)
        if solution.nodes["buckets"][number] == len(view._GRID) ** 2 and len(grids) < _GRIDS * len(
            view._GRID
        ):
            grids += _grid(view, words, solution.chances_at(number))
    return rows, grids


def grouped_rows(ruleset: Ruleset, strategy: dict[str, Array]) -> list[Row]:
    """The commonest spots of a solution over groups of lines."""
    start, prior, menu = SteppedTable(ruleset), bucket_shares(), ruleset.game.view_type._MENU
    start.start_hand(0)
    pending, rows, order = [(-1.0, 0, start, [prior] * ruleset.seats)], list[Row](), count(1)
    while pending and len(rows) < _SPOTS:
        unreach, _, state, ranges = heapq.heappop(pending)
        view: Any = state.view()
        entries = open_entries(view, False)
        if entries.bit_count() == 1:
            if not (following := after(state, view._spread_option(entries.bit_length() - 1))).over:
                heapq.heappush(pending, (unreach, next(order), following, ranges))
            continue
        if (number := find_row(strategy["keys"], view, entries)) == NOT_FOUND:
            continue
        chances = strategy["roots"][number].astype(float) ** 2
        amounts = ranges[view.seat] * chances / chances.sum(axis=0)
        shares = amounts.sum(axis=1)
        row: Row = {"seats": ruleset.seats, "seat": view.seat, "round": view.street + 1}
        row |= {"after": view._story(), "arises": -100 * unreach}
        for entry, share, taking in zip(CHOICES, shares, amounts, strict=True):
            row["raise to the limit" if entry == LIMIT else menu[entry]] = 100 * share
            if share and not (following := after(state, view._spread_option(entry))).over:
                narrowed = [taking / share if seat == view.seat else each for seat, each in enumerate(ranges)]
                heapq.heappush(pending, (unreach * share, next(order), following, narrowed))
        folds = np.equal(CHOICES, FOLDING)
        step = round((_threshold(amounts, folds, BUCKETS) or 0) * BUCKETS / 100)
        row[f"stays_from_{view._STRENGTH}"] = 100 * prior[:step].sum()
        rows.append(row)
    return rows


def _commonest(ruleset: Ruleset, tree: BettingTree, shares: Array) -> Iterator[tuple[int, float, Any]]:
    start = SteppedTable(ruleset)
    start.start_hand(0)
    pending = [(-1.0, 0, start)]
    for _ in range(min(_SPOTS, tree.decisions)):
        unreach, number, state = heapq.heappop(pending)
        yield number, -unreach, state.view()
        node = tree.nodes[number]
        for child in range(node["first"], node["first"] + node["count"]):
            if tree.nodes["count"][child]:
                following = after(state, Action(int(tree.actions[child])))
                heapq.heappush(pending, (unreach * shares[child], child, following))


def _threshold(amounts: Array, folds: Array, steps: int) -> float | None:
    """The strength that best parts the hands that fold from those that stay."""
    if not folds.any():
        return None
    by_step = amounts.reshape(len(amounts), -1, steps).sum(axis=1)
    wrongly_folded = np.concatenate(
        [[0], (by_step[~folds].sum(axis=0) - by_step[folds].sum(axis=0)).cumsum()]
    )
    return 100 * int(wrongly_folded.argmin()) / steps


def _grid(view: Any, words: list[str], chances: Array) -> Iterator[Row]:
    """Each cell has its actions' first letters and percentages, the likeliest first."""
    ranks, letters = view._GRID, np.array([each[0].upper() for each in words])
    button = " (the button)" if view.seat == view.button else ""
    name = f"Seat {view.seat}{button}, after {view._story()}"

    def cell(own: Array) -> str:
        totals = sorted(((own[letters == letter].sum(), letter) for letter in set(letters)), reverse=True)
        return " ".join(
            f"{letter}{100 * chance:.0f}".removesuffix("100") for chance, letter in totals if chance > _SELDOM
        )

    for rank, row in zip(ranks, chances.T.reshape(len(ranks), len(ranks), -1), strict=True):
        yield {"name": name, "hand": rank, **dict(zip(ranks, map(cell, row), strict=True))}
