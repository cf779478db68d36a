"""Watches a bot play, to find out how it has to be asked, and whether its answers describe its play."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from arena.cards.streams import derive
from arena.dealer.jobs import Setup
from arena.games.actions import CLOSED, KIND_MASK, SAFE
from arena.games.betting.actions import FOLD, RAISES_TO
from arena.games.stepping import SteppedTable
from arena.hosts.bot_state.remembering import WatchedHost
from arena.hosts.global_generators import globals_seeded
from arena.players.bot import Bot, draws_from_policy, states_its_policy
from arena.players.spec import Player
from arena.solving.ranges.asking import Traits
from arena.solving.ranges.comparing import compare_with_play
from arena.solving.replies.tabulating import REMEMBERS, policy_followed
from arena.solving.small.finding import NotSmall
from arena.solving.small.sequence_form import Spot

_WATCHED_HANDS, _ONE_SPOT_IN = 400, 3
_REPEATS, _MOST_SIZES = 12, 5
_OWN_CHANCE = (
    "it draws at random as a sitting begins, or from a generator of its own, rather than by self.random() "
    "as it plays"
)
_SHARED_MEMORY = "Arena can't copy what it remembers for each hand that it might hold"


class Watched(NamedTuple):
    traits: Traits
    obstacle: str | None
    """Why its answers can't be trusted, as the reply would know more than it could at the table."""
    adapts: str | None
    """How it shows that its play depends on earlier hands, if it does."""
    draws_sizes: bool
    """A range then splits into too many parts to be estimated."""

    @property
    def doubt(self) -> str | None:
        """Why a reply over ranges isn't the default for it."""
        if self.adapts:
            return f"{REMEMBERS}: {self.adapts}"
        return "it draws the sizes of its bets at random" if self.draws_sizes else None


def watch(setup: Setup, player: Player) -> Watched:
    spec = setup.specs[player.spec]
    with _seated(setup, player, 0) as host:
        views = list(_views_in_play(setup, host))
        memory = host.why_it_may_remember()
        states_chances = not memory and _has_true_policy(host, spec.bot, views)
        varied = [] if states_chances else _varied_answers(host, views)
    traits = Traits(states_chances, bool(varied), bool(memory))
    if (memory or varied or spec.defines("begin")) and _differs_by_sitting(setup, player, views):
        return Watched(traits, _OWN_CHANCE, None, False)
    adapts, is_mixed_up = compare_with_play(setup, player, traits) if memory else (False, False)
    sizes = max((sum(answer & KIND_MASK == RAISES_TO for answer in each) for each in varied), default=0)
    obstacle = f"{_SHARED_MEMORY} ({memory})" if is_mixed_up else None
    return Watched(traits, obstacle, memory if adapts else None, sizes > _MOST_SIZES)


@contextmanager
def _seated(setup: Setup, player: Player, sitting: int) -> Iterator[WatchedHost]:
    with globals_seeded(derive(setup.seed, "watched", sitting)):
        streams = [derive(setup.seed, "watched", sitting, seat) % 2**63 for seat in range(2)]
        host = WatchedHost(setup.ruleset, setup.specs[player.spec], player.genes, streams)
        try:
            yield host
        finally:
            host.dismiss()


def _differs_by_sitting(setup: Setup, player: Player, views: Sequence[tuple[Any, Any]]) -> bool:
    """Whether new copies answer differently, though from `begin` on they have the same random numbers."""
    answers = set()
    for sitting in range(_REPEATS):
        with _seated(setup, player, sitting) as host, globals_seeded(0):
            host.looks_after_each_call = False
            for bot in host.bots.values():
                bot._stream = bot._draws = 0
            answers.add(tuple(host.ask(view.seat, view._data) for view, _ in views[::_ONE_SPOT_IN]))
    return len(answers) > 1


def _views_in_play(setup: Setup, host: WatchedHost) -> Iterator[tuple[Any, Any]]:
    """Each with a twin whose cards are in the other order. The bot plays itself, but is often overruled."""
    table, rng = SteppedTable(setup.ruleset, derive(setup.seed, "watched")), random.Random(0)
    for hand in range(_WATCHED_HANDS):
        table.start_hand(hand)
        while not table.over:
            view: Any = table.view()
            yield view, setup.ruleset.imagine(view, 0, view.cards[::-1]).view()
            answer = max(host.ask(view.seat, view._data), SAFE)
            if rng.random() < 0.5:
                answer = rng.choice([action for action in table.legal_actions if action != FOLD]).code
            setup.ruleset.play_answer(table._table, answer)


def _has_true_policy(host: WatchedHost, bot: type[Bot], views: Sequence[tuple[Any, Any]]) -> bool:
    if not (states_its_policy(bot) and _has_fixed_chances(host, views)):
        return False
    return draws_from_policy(bot) or _follows_its_policy(host, bot, views)


def _has_fixed_chances(host: WatchedHost, views: Sequence[tuple[Any, Any]]) -> bool:
    stated, reversed_too = (
        host.policies((view.seat, view) for view in each) for each in zip(*views, strict=True)
    )
    pairs = zip(stated, reversed_too, strict=True)
    return not host.draws_in_policy and all(
        one is not None and other is not None and np.allclose(one, other) for one, other in pairs
    )


def _follows_its_policy(host: WatchedHost, bot: type[Bot], views: Sequence[tuple[Any, Any]]) -> bool:
    """For a bot that has an `act` of its own."""
    spots = []
    for view, _ in views[::_ONE_SPOT_IN]:
        menu = {view._menu_action(entry): entry for entry in range(view._menu_size)}
        menu.pop(CLOSED, None)
        spots.append(Spot(view.seat, view._ruleset.imagine(view, 0), view, 0, menu))
    host.looks_after_each_call = False
    try:
        return bool(policy_followed(host, bot, spots))
    except NotSmall:  # it bets a size that a policy can't state
        return False


def _varied_answers(host: WatchedHost, views: Sequence[tuple[Any, Any]]) -> list[set[int]]:
    """Its answers to each view that it doesn't always answer alike."""
    host.looks_after_each_call, varied = False, []
    for twins in views:
        answers = {host.ask(view.seat, view._data) for view in twins}
        if len(answers) > 1:
            varied.append(answers | {host.ask(twins[0].seat, twins[0]._data) for _ in range(_REPEATS)})
    return varied
