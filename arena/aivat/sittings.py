"""Measures the luck in whole sittings, from their notes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from arena.aivat.estimator import Aivat, draws_of
from arena.aivat.policies import Unusable
from arena.cards.streams import derive
from arena.dealer.dealer import Dealer
from arena.dealer.jobs import Job, Played, Setup
from arena.dealer.stepped_sittings import noted_actions, opened_table, stream_of
from arena.games.tracking import NotedHands

_latest: dict[str, Any] = {}


def play_with_aivat(dealer: Dealer, job: Job, on_hands: Callable[[int], None] | None) -> Played:
    """Fills the result's `policy_luck`, or else names a player whose policy proved false."""
    setup, aivat = dealer.setup, _aivat_for(dealer.setup, job)
    is_slow = setup.has_slow_bots  # then play takes the time, and otherwise this does
    played = dealer.play(replace(job, noted=True), on_hands if is_slow else None)
    played.unused_policies, notes, played.notes, played.reasons = aivat.unusable, played.notes, [], {}
    if played.stopped:
        return played
    decisions = NotedHands(notes, setup.seats).decisions
    played.policy_luck = np.full(job.lineups.shape, np.nan)
    for place, lineup in enumerate(job.lineups.tolist()):
        codes, hands = noted_actions(decisions, place), played.outcomes["hands"][place, 0]
        estimates = []
        for seat in (seat for seat, player in enumerate(lineup) if player in aivat.policies):
            try:
                estimates.append(
                    (1 - 2 * seat) * _luck_in_sitting(aivat, setup, job, place, seat, codes, hands)
                )
            except Unusable as problem:
                played.false_policy = lineup[seat], str(problem)
                return played
        if estimates:
            played.policy_luck[place] = np.mean(estimates) * np.array([1, -1])
        if on_hands and not is_slow:
            on_hands(int(hands))
    return played


def _aivat_for(setup: Setup, job: Job) -> Aivat:
    """The last one is kept, since it takes seconds to make and a run's jobs have the same players."""
    players = {number: job.players[number] for number in job.known_policies}
    if _latest.get("for") != (setup, players):
        _latest.update({"for": (setup, players), "aivat": Aivat(setup, players)})
    return _latest["aivat"]


def _luck_in_sitting(
    aivat: Aivat, setup: Setup, job: Job, place: int, seat: int, codes: Sequence[int], hands: int
) -> float:
    table, actions, luck = opened_table(setup, job, place), iter(codes), 0.0
    draws, player = draws_of(stream_of(setup, job, place, seat)), int(job.lineups[place, seat])
    rng = np.random.default_rng(derive(setup.seed, job.stage, "aivat", job.first_sitting + place, seat))
    for hand in range(hands):
        table.start_hand(hand)
        luck += aivat.luck_in(table, seat, player, actions, draws, rng)
    return luck
