"""Measures the luck in whole sittings, from their notes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from arena.aivat.deals import Deals
from arena.aivat.hands import HandLuck
from arena.aivat.policies import KnownPolicy, Unusable, known_policy
from arena.aivat.values import Values
from arena.cards.streams import derive, uniform
from arena.dealer.dealer import Dealer
from arena.dealer.jobs import Job, Played, Setup
from arena.dealer.stepped_sittings import opened_table, stream_of
from arena.games.stepping import SteppedTable
from arena.games.tracking import NotedHands
from arena.players.bot import draws_from_policy
from arena.players.spec import Player

_latest: dict[str, Any] = {}


def suits_aivat(setup: Setup) -> bool:
    """Two seats, a game with a board, and a perfect shuffle."""
    game, shuffling = setup.ruleset.game, getattr(setup.settings, "shuffling", None)
    is_perfect = shuffling is None or shuffling.perfect
    return setup.seats == 2 and game.shared_cards is not None and is_perfect and not any(setup.teams)


def draws_its_actions(setup: Setup, player: Player) -> bool:
    """A sandboxed bot's proxy never does, so its policy is never trusted."""
    spec = setup.specs[player.spec]
    return draws_from_policy(spec.bot) and not spec.is_slow


class Aivat:
    """Some players' policies, fixed as this is made, and the values that the first of them gives."""

    def __init__(self, setup: Setup, players: dict[int, Player]) -> None:
        assert setup.ruleset.game.shared_cards is not None
        self._deals = Deals(setup.ruleset.game.shared_cards)
        self.policies: dict[int, KnownPolicy] = {}
        self.unusable: dict[int, str] = {}
        for number, (spec, genes) in players.items():
            try:
                self.policies[number] = known_policy(setup.ruleset, self._deals, setup.specs[spec], genes)
            except Unusable as problem:
                self.unusable[number] = str(problem)
        for policy in list(self.policies.values())[:1]:
            self._values = Values(setup, self._deals, policy)

    def luck_in(
        self,
        table: SteppedTable,
        seat: int,
        player: int,
        codes: Iterator[int],
        draws: Iterator[float],
        rng: Any,
    ) -> float:
        """Of that seat, in the hand just dealt, which is played to its end."""
        return HandLuck(self._deals, self._values, table, seat, rng).measure(
            self.policies[player], codes, draws
        )


def draws_of(stream: int) -> Iterator[float]:
    return (uniform(stream, number) for number in count(1))


def play_with_aivat(dealer: Dealer, job: Job, on_hands: Callable[[int], None] | None) -> Played:
    """Fills the result's `policy_luck`, or else names a player whose policy proved false."""
    setup, aivat = dealer.setup, _aivat_for(dealer.setup, job)
    is_slow = setup.has_slow_bots  # then play takes the time, and otherwise this does
    played = dealer.play(replace(job, noted=True), on_hands if is_slow else None)
    played.unused_policies, notes, played.notes, played.reasons = aivat.unusable, played.notes, [], {}
    if played.stopped:
        return played
    decisions = NotedHands(notes, setup.seats).decisions
    bounds = decisions["place"].searchsorted(np.arange(len(job.lineups) + 1))
    played.policy_luck = np.full(job.lineups.shape, np.nan)
    for place, lineup in enumerate(job.lineups.tolist()):
        codes, hands = (
            decisions["code"][bounds[place] : bounds[place + 1]].tolist(),
            played.outcomes["hands"][place, 0],
        )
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
