"""Writes down a bot's whole strategy in a small game, and finds out whether that is all there is to it."""

import random
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import product, zip_longest
from typing import Any, NamedTuple

import numpy as np
from scipy.special import bdtr, bdtrc

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.dealer.jobs import Setup
from arena.dealer.live_table import LiveTable
from arena.games.actions import Action
from arena.games.stepping import after_answer
from arena.hosts.bot_state.remembering import DRAWS_IN_POLICY, WATCHED_HANDS, WatchedHost, stated_chances
from arena.hosts.global_generators import globals_seeded
from arena.players.bot import Bot, draws_from_policy, states_its_policy
from arena.players.policies import policy_action
from arena.players.spec import Player
from arena.solving.small.finding import NotSmall
from arena.solving.small.sequence_form import SmallGame, Spot

_QUESTIONS = 300_000
"""In all, of a bot that answers by chance."""
_WATCHED_ONE_IN = 20
"""Of the rounds of those questions. Looking for changes takes several times as long as an answer."""
_HANDS_A_SPOT = 5
HABITS = (None, 0, -2, -1)
"""Of the opponents that it is watched against: none, or the legal action that each nearly always takes."""
_HABIT_SHARE = 0.9
_MIXED_QUESTIONS, _LEAST_A_SPOT, _UNLIKELY = 20_000, 50, 1e-9
_SAME = 1e-9

RANDOMISES = "it randomises without a policy"
REMEMBERS = "its play may depend on earlier hands"
STRAYS = "it doesn't always play a spot as it answered, so it may go by its seat or by something outside it"


class Tabulated(NamedTuple):
    """A bot's chances by seat and sequence."""

    chances: list[Array]
    doubt: str | None
    """Why they are only an estimate, if they are."""

    @property
    def may_change(self) -> bool:
        """Whether the doubt is that no one table describes it."""
        return self.doubt not in (None, RANDOMISES, DRAWS_IN_POLICY)


def tabulate(
    game: SmallGame, setup: Setup, player: Player, estimating: bool = True, one_of: int = 1
) -> Tabulated:
    """Unless `estimating`, a bot that randomises without a policy gets only a doubt, and useless chances.

    The players of one evolution share the questions that hold `act` to `policy`: `one_of` counts them.
    """
    spots, spec = list(game.every_spot()), setup.specs[player.spec]
    chances = [game.even_chances(seat) for seat in range(2)]
    with globals_seeded(derive(setup.seed, "asked")):
        streams = [derive(setup.seed, "asked", seat) % 2**63 for seat in range(2)]
        host = WatchedHost(setup.ruleset, spec, player.genes, streams)
        try:
            stated = policy_followed(host, spec.bot, spots, _MIXED_QUESTIONS // one_of)
            unstated = []
            for spot, own in zip_longest(spots, stated):
                if own is None:
                    unstated.append(spot)
                else:
                    chances[spot.seat][spot.sequences] = own
            randomises = _fill_by_asking(host, unstated, chances, bool(stated), estimating)
            memory = host.why_it_may_remember()
        finally:
            host.dismiss()
        if memory:
            return Tabulated(chances, f"{REMEMBERS}: {memory}")
        if stated and host.draws_in_policy:
            return Tabulated(chances, DRAWS_IN_POLICY)
        if randomises:
            return Tabulated(chances, RANDOMISES)
        return Tabulated(chances, STRAYS if _strays(setup, player, spots, chances, bool(stated)) else None)


def policy_followed(
    host: WatchedHost, bot: type[Bot], spots: list[Spot], questions: int = _MIXED_QUESTIONS
) -> list[Array | None]:
    """Its chances for each spot's sequences, where it has any. Empty unless it plays by a policy."""
    if not states_its_policy(bot):
        return []
    stated = list(map(_by_sequence, spots, host.policies((spot.seat, spot.view) for spot in spots)))
    # A bot with its own `act` may mean something else by `policy`.
    return stated if draws_from_policy(bot) or _acts_as_stated(host, spots, stated, questions) else []


def _by_sequence(spot: Spot, by_entry: Array | None) -> Array | None:
    if by_entry is None:
        return None
    own = np.zeros(len(spot.choices))
    for entry in np.flatnonzero(by_entry).tolist():
        own[_sequence_of(spot, policy_action(spot.view, entry).code)] += by_entry[entry]
    return own


def _sequence_of(spot: Spot, code: int) -> int:
    """Which of the spot's choices an answer comes to, once the rules have fitted it."""
    codes = [action.code for action in spot.choices]
    if code in codes:
        return codes.index(code)
    outcomes = [bytes(after_answer(spot.state, each)._table) for each in (code, *codes)]
    if outcomes[0] not in outcomes[1:]:
        raise NotSmall(f"the bot plays {Action(code)}, which isn't among the view's numbered actions")
    return outcomes[1:].index(outcomes[0])


def _answered(host: WatchedHost, spot: Spot) -> int:
    return _sequence_of(spot, host.ask(spot.seat, spot.view._data))


def _fill_by_asking(
    host: WatchedHost, spots: list[Spot], chances: list[Array], uses_policy: bool, estimating: bool
) -> bool:
    """Returns whether it answers by chance."""
    before = host.generators()
    passes = [_ask_each(host, spots) for _ in range(2)]
    randomises = not _play_alike(spots, *passes) or (host.generators() != before and not uses_policy)
    if randomises and estimating:
        for number in range(_QUESTIONS // len(spots)):
            host.looks_after_each_call = number % _WATCHED_ONE_IN == 0
            passes.append(_ask_each(host, spots))
    for spot, codes in zip(spots, zip(*passes, strict=True), strict=True):
        counts = np.zeros(len(spot.choices))
        for code, count in Counter(codes).items():
            counts[_sequence_of(spot, code)] += count
        chances[spot.seat][spot.sequences] = counts / len(passes)
    return randomises


def _ask_each(host: WatchedHost, spots: list[Spot]) -> list[int]:
    return [host.ask(spot.seat, spot.view._data) for spot in spots]


def _play_alike(spots: list[Spot], first: list[int], second: list[int]) -> bool:
    return list(map(_sequence_of, spots, first)) == list(map(_sequence_of, spots, second))


def _acts_as_stated(host: WatchedHost, spots: list[Spot], chances: list[Any], questions: int) -> bool:
    """Whether its answers are such as its chances would give. Always taking the likeliest isn't."""
    stated = list(zip(spots, chances, strict=True))
    if not all(own is not None and own[_answered(host, spot)] for spot, own in stated):
        return False
    mixed = [(spot, own.clip(0, 1)) for spot, own in stated if own.max() < 1 - _SAME]
    sample = mixed[:: len(mixed) * _LEAST_A_SPOT // questions + 1]
    for spot, own in sample:
        answers = [_answered(host, spot) for _ in range(questions // len(sample))]
        counts, times = np.bincount(answers, minlength=len(own)), len(answers)
        at_most, at_least = bdtr(counts, times, own), bdtrc(counts - 1, times, own)  # binomial tails
        if np.minimum(at_most, at_least).min() < _UNLIKELY:
            return False
    return True


def _strays(setup: Setup, player: Player, spots: list[Spot], chances: list[Array], uses_policy: bool) -> bool:
    """Whether it leaves its table in play. A spot is asked about in one seat, and may come up in either."""
    known = {spot.view.key: spot for spot in spots}
    rng = random.Random(derive(setup.seed, "watched"))
    hands = min(WATCHED_HANDS, _HANDS_A_SPOT * len(known))
    for habit, seat in product(HABITS, range(2)):
        seed = rng.getrandbits(64)
        with closing(LiveTable(setup, seed, hands, {}, lambda *fault: None, {seat: player})) as table:
            bot: Any = table.bot_at(seat)
            while table.deal():
                while not table.over:
                    action = chosen_by_habit(table.legal_actions, habit, rng)
                    if table.seat == seat:
                        view = table.view()
                        if view.key not in known:
                            raise NotSmall("its hands don't all start alike")
                        spot = known[view.key]
                        own = chances[spot.seat][spot.sequences]
                        stated = _by_sequence(spot, stated_chances(bot.policy, view)) if uses_policy else None
                        sequence = _sequence_of(spot, table.ask(seat))
                        if not own[sequence] or (stated is not None and abs(stated - own).max() > _SAME):
                            return True
                        action = list(spot.choices)[sequence]
                    table.take_turn(action.code)
    return False


def chosen_by_habit(actions: Sequence[Action], habit: int | None, rng: random.Random) -> Action:
    if habit is None or rng.random() > _HABIT_SHARE:
        return rng.choice(actions)
    return actions[habit % len(actions)]
