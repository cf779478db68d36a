"""Guesses what a spot is worth with any two holdings, from a policy's play against itself.

AIVAT has no bias whatever the guesses are. The better they are, the more luck it removes.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from arena.aivat.deals import CELLS, Deals
from arena.aivat.policies import KnownPolicy
from arena.compiling.kernel import Array
from arena.dealer.dealer import Dealer
from arena.dealer.jobs import Job, Setup
from arena.games.betting.layout import MAX_STREETS
from arena.games.betting.tracking import BOARD, CARDS, POT, STACK, TO_CALL, unpacked_rows
from arena.games.betting.views import FACINGS
from arena.games.tracking import NotedHands
from arena.hosts.requests import MAX_SITTINGS
from arena.players.spec import Player

_JOBS, _JOBS_IN_A_SMALL_GAME, _SITTING_HANDS = 24, 2, 100
_BET_STEPS = np.array([0.001, 0.2, 0.4, 0.75, 1.5, 3])
"""As shares of the pot before the bet."""
_POT_STEPS = np.array([2.1, 3.1, 4.6, 6.6, 9.1, 13, 20, 32, 56, 100])
"""In big blinds."""
_KINDS = MAX_STREETS * len(FACINGS) * 2, len(_BET_STEPS) + 1, len(_POT_STEPS) + 1
"""Of decision: by spot and position, by the bet that it faces, and by the pot."""
_PRIOR_VISITS = 10
OUTCOMES = np.indices(CELLS)[2].ravel() - 1
"""Of each cell."""
_SEATS_SWAPPED = np.arange(prod(CELLS)).reshape(CELLS).transpose(1, 0, 2)[..., ::-1].ravel()


class Values:
    """In chips: what a showdown for the pot would bring, plus what the betting to come tends to add."""

    def __init__(self, setup: Setup, deals: Deals, policy: KnownPolicy) -> None:
        sums = np.zeros((3, *_KINDS, prod(CELLS)))
        for places, added, scales in _self_play(setup, deals, policy):
            for total, amounts in zip(sums, (added * scales, scales**2, np.ones(len(places))), strict=True):
                np.add.at(total.reshape(-1), places, amounts)
        self._added = np.zeros_like(sums[0])
        for pooled in (2, 3), (3,), ():  # a rare kind of decision leans on those that are like it
            products, squares, visits = sums.sum(axis=pooled, keepdims=True)
            self._added += (
                (products / np.maximum(squares, 1e-9) - self._added) * visits / (visits + _PRIOR_VISITS)
            )

    def of(self, view: Any, seat: int) -> Array:
        """For that seat, by cell."""
        kind = _kind(view._spot(), view.position, view.pot, view.to_call, view.big_blind)
        stake = _stake(view.pot, view.to_call)
        worth = OUTCOMES * stake + self._added[kind] * min(stake, view.stack)
        return worth if seat == view.seat else -worth[_SEATS_SWAPPED]


def _kind(spot: Any, position: Any, pot: Any, to_call: Any, big_blind: int) -> tuple[Any, ...]:
    bet = _BET_STEPS.searchsorted(to_call / np.maximum(pot - to_call, 1))
    return 2 * spot + position, bet, _POT_STEPS.searchsorted(pot / big_blind)


def _stake(pot: Any, to_call: Any) -> Any:
    return (pot + to_call) / 2


def _self_play(setup: Setup, deals: Deals, policy: KnownPolicy) -> Iterator[tuple[Array, Array, Array]]:
    """Each decision's place in the table, what was then won beyond a showdown, and the scale of that."""
    alone = replace(setup, specs=[policy.spec], seed="values", stop_on_fault=False, teams=(), sandbox=None)
    dealer, rng = Dealer(alone), np.random.default_rng(0)
    big_blind = int(setup.ruleset.record_of(setup.ruleset.blank)["stakes"]["big_blind"])
    lineups, players = np.zeros((MAX_SITTINGS, 2), np.int64), [Player(0, policy.genes)]
    for number in range(_JOBS_IN_A_SMALL_GAME if deals.is_listed else _JOBS):
        sittings = number * MAX_SITTINGS + np.arange(MAX_SITTINGS)
        job = Job("", int(sittings[0]), lineups, sittings, _SITTING_HANDS, players, noted=True, silent=True)
        hands = NotedHands(dealer.play(job).notes, 2)
        decisions, rows = hands.decisions, _as_dealt(hands, deals, rng)
        outcomes = deals.outcomes(rows)
        pot, to_call, stack = decisions["numbers"][:, [POT, TO_CALL, STACK]].T
        cells = np.array([deals.cells(rows, outcomes, street) for street in range(deals.last_street + 1)])
        cell = cells[decisions["spot"] // len(FACINGS), hands.owners // 2]
        cell = np.where(decisions["seat"], _SEATS_SWAPPED[cell], cell)
        kind = _kind(decisions["spot"].astype(np.int64), decisions["position"], pot, to_call, big_blind)
        stakes = _stake(pot, to_call)
        added = hands.ends["code"][hands.owners] - OUTCOMES[cell] * stakes
        yield np.ravel_multi_index((*kind, cell), (*_KINDS, prod(CELLS))), added, np.minimum(stakes, stack)


def _as_dealt(hands: NotedHands, deals: Deals, rng: np.random.Generator) -> Array:
    """A board that a fold cut short is finished at random."""
    first, second = hands.ends["numbers"][::2], hands.ends["numbers"][1::2]
    rows = deals.blank(len(first))
    for columns, packed in (
        (deals.own, first[:, CARDS]),
        (deals.other, second[:, CARDS]),
        (deals.board, first[:, BOARD]),
    ):
        rows[:, columns] = unpacked_rows(packed, rows[:, columns].shape[1])
    return deals.dealt_at_random(rows, rng)
