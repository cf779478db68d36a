"""Watches a bot play, to find out how it has to be asked, and whether its answers describe its play."""

import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np

from arena.cards.streams import derive
from arena.dealer.asked_bots import DRAWS_A_TURN
from arena.dealer.jobs import Setup
from arena.dealer.live_table import LiveTable
from arena.games.actions import CLOSED, KIND_MASK, SAFE
from arena.games.betting.actions import RAISES_TO
from arena.games.stepping import SteppedTable
from arena.hosts.bot_state.remembering import WatchedHost
from arena.hosts.global_generators import globals_seeded
from arena.players.bot import Bot, draws_from_policy, states_its_policy
from arena.players.spec import Player
from arena.ranking.schedules import FULL_SITTING
from arena.solving.ranges.asking import Asker, Range, Traits
from arena.solving.ranges.boards import Boards
from arena.solving.ranges.lines import Line
from arena.solving.replies.tabulating import HABITS, REMEMBERS, chosen_by_habit, policy_followed
from arena.solving.small.finding import NotSmall
from arena.solving.small.sequence_form import Spot

_WATCHED_HANDS, _ONE_SPOT_IN = 400, 3
_REPEATS, _MOST_SIZES = 12, 5
_UNLIKELY_ERRORS = 4


class Watched(NamedTuple):
    traits: Traits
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
    with globals_seeded(derive(setup.seed, "watched")):
        streams = [derive(setup.seed, "watched", seat) % 2**63 for seat in range(2)]
        host = WatchedHost(setup.ruleset, spec, player.genes, streams)
        try:
            views = list(_views_in_play(setup, host))
            memory = host.why_it_may_remember()
            states_chances = states_its_policy(spec.bot) and _has_fixed_chances(host, views)
            if states_chances and not draws_from_policy(spec.bot):
                states_chances = not memory and _follows_its_policy(host, spec.bot, views)
            varied = [] if states_chances else _varied_answers(host, views)
        finally:
            host.dismiss()
    traits = Traits(states_chances, bool(varied), bool(memory) and not states_chances)
    adapts = memory if memory and _plays_otherwise_later(setup, player, traits) else None
    sizes = (sum(answer & KIND_MASK == RAISES_TO for answer in answers) for answers in varied)
    return Watched(traits, adapts, max(sizes, default=0) > _MOST_SIZES)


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
                answer = rng.choice(table.legal_actions[1:]).code
            setup.ruleset.play_answer(table._table, answer)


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


def _plays_otherwise_later(setup: Setup, player: Player, traits: Traits) -> bool:
    """Puts each hand of some sittings to two new copies too, which are given the same random numbers.

    Those two can differ only by a generator that Arena can't seed, and so show how much is due to that.
    """
    copies = [Asker(setup, player, traits._replace(states_chances=False)) for _ in range(2)]
    rng, from_play, by_chance = random.Random(derive(setup.seed, "habits")), 0, 0
    for number, habit in enumerate(HABITS):
        seat, seed = number % 2, rng.getrandbits(63)
        table = LiveTable(setup, seed, FULL_SITTING, {}, lambda *fault: None, {seat: player})
        with closing(table), globals_seeded(seed):
            for copy in copies:
                copy.sit_down(seat, seed)
            while table.deal():
                answers = list(_answers_in_a_hand(setup, table, copies, habit, rng))
                from_play += any(first is not played for played, first, _ in answers)
                by_chance += any(first is not second for _, first, second in answers)
    if [copy for copy in copies if copy.bots.found_shared_state()]:
        return _plays_otherwise_later(setup, player, traits)
    return abs(from_play - by_chance) > _UNLIKELY_ERRORS * (2 * by_chance) ** 0.5


def _answers_in_a_hand(
    setup: Setup, table: LiveTable, copies: list[Asker], habit: int | None, rng: random.Random
) -> Iterator[list[Line]]:
    """For each of the bot's decisions, where its own answer leads, and each copy's."""
    line, seat = Line.start(setup.ruleset, int(table.common["button"])), copies[0].seat
    bot, held = table.bot_at(seat), dict[Asker, Range]()
    while not table.over:
        if table.seat == seat:
            view: Any = table.view()
            boards, seed = Boards.of(copies[0].cards, list(view.board)), rng.getrandbits(32)
            bot._stream, bot._draws = copies[0].stream, copies[0].turns * DRAWS_A_TURN
            with globals_seeded(seed):
                answer = table.ask(seat)
            lines = [line.after(answer)]
            for copy in copies:
                hand = held[copy].hands if copy in held else copy.one_hand(boards, list(view.cards)).hands
                with globals_seeded(seed):
                    ((following, held[copy]),) = copy.split(line, Range(boards, hand)).items()
                lines.append(following)
            yield lines
        else:
            answer = chosen_by_habit(table.legal_actions, habit, rng).code
        line = line.after(answer)
        if not table.take_turn(answer):
            table.take_turn(SAFE)
    for copy in copies:
        copy.forget_hands()
