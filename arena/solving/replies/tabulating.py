"""Writes down a bot's whole strategy in a small game, and finds out whether that is all there is to it."""

import pickle
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import binom

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.dealer.jobs import Setup
from arena.dealer.live_table import LiveTable
from arena.games.actions import Action
from arena.games.state import State
from arena.games.stepping import SteppedTable, after_answer
from arena.hosts.bot_state.remembering import DRAWS_IN_POLICY, WatchedHost
from arena.hosts.global_generators import globals_seeded
from arena.hosts.python import BOT_ERRORS
from arena.players.bot import Bot, draws_from_policy, states_its_policy
from arena.players.methods import BEGIN
from arena.players.policies import total_chance
from arena.players.spec import Player
from arena.solving.small.finding import NotSmall
from arena.solving.small.sequence_form import SmallGame, choices

_QUESTIONS = 300_000
"""In all, of a bot that answers by chance."""
_WATCHED_HANDS, _HANDS_A_SPOT = 400, 5
_HABITS = (None, 0, -2, -1)
"""Of the opponents that it is watched against: none, or the legal action that each nearly always takes."""
_HABIT_SHARE = 0.9
_MIXED_SPOTS, _MIXED_QUESTIONS, _UNLIKELY = 400, 20_000, 1e-9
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


class _Spot(NamedTuple):
    """What is needed to ask about one."""

    state: State
    view: Any
    first: int
    choices: list[tuple[int, Action]]


class _Questions:
    """One instance of the bot in each seat, which is asked about any spot."""

    def __init__(self, setup: Setup, player: Player) -> None:
        self._setup, self._player, self._spec = setup, player, setup.specs[player.spec]
        self.host = WatchedHost(setup.ruleset, self._spec, self._new_bot)
        self.uses_policy = states_its_policy(self._spec.bot)
        table = SteppedTable(setup.ruleset)
        table.common["hands"] = _WATCHED_HANDS
        for seat in range(2):
            self.host.call_hook(BEGIN, seat, table.opening(seat)._data)

    def _new_bot(self, seat: int) -> Bot:
        return self._spec.instance(self._player.genes, derive(self._setup.seed, "asked", seat) % 2**63)

    def stated(self, policy: Any, spot: _Spot, view: Any) -> Array | None:
        """Its policy's chances for the spot's sequences, unless it has none that serves."""
        with suppress(*BOT_ERRORS):
            chances = [float(each) for each in policy(view)] if self.uses_policy else []
            total, own = total_chance(chances), np.zeros(len(spot.choices))
            for entry, chance in enumerate(chances):
                if chance:
                    own[sequence_of(spot, view.action_at(entry).code)] += chance / total
            return own
        return None

    def policy_at(self, seat: int) -> Callable[[Any], Any]:
        return lambda view: self.host.policy(self.host.bots[seat], view._data)

    def answered(self, seat: int, spot: _Spot) -> int:
        return sequence_of(spot, self.host.ask(seat, spot.view._data))


def sequence_of(spot: _Spot, code: int) -> int:
    """Which of the spot's choices an answer comes to, once the rules have fitted it."""
    codes = [action.code for _, action in spot.choices]
    if code in codes:
        return codes.index(code)
    outcomes = [bytes(after_answer(spot.state, each)._table) for each in (code, *codes)]
    if outcomes[0] not in outcomes[1:]:
        raise NotSmall(f"the bot plays {Action(code)}, which isn't among the view's numbered actions")
    return outcomes[1:].index(outcomes[0])


def tabulate(game: SmallGame, setup: Setup, player: Player, estimating: bool = True) -> Tabulated:
    """Unless `estimating`, a bot that randomises without a policy gets only a doubt, and useless chances."""
    spots = [
        [
            _Spot(state, view, first, choices(view))
            for first, (state, view) in zip(
                game.spots[seat]["first"].tolist(), game.states(seat), strict=True
            )
        ]
        for seat in range(2)
    ]
    with globals_seeded(derive(setup.seed, "asked")):
        questions = _Questions(setup, player)
        try:
            chances, doubt = _ask_everywhere(game, spots, questions, estimating)
            memory = questions.host.why_it_may_remember()
        finally:
            questions.host.dismiss()
        if memory:
            return Tabulated(chances, f"{REMEMBERS}: {memory}")
        if not doubt and _strays(setup, player, spots, chances, questions):
            return Tabulated(chances, STRAYS)
        return Tabulated(chances, doubt)


def _ask_everywhere(
    game: SmallGame, spots: list[list[_Spot]], questions: _Questions, estimating: bool
) -> Tabulated:
    bots = [questions.host.bots[seat] for seat in range(2)]
    chances, unstated = [game.even_chances(seat) for seat in range(2)], []
    before = _generators(bots)
    stated = [
        (seat, spot, questions.stated(questions.policy_at(seat), spot, spot.view))
        for seat in (0, 1)
        for spot in spots[seat]
    ]
    draws_in_policy = _generators(bots) != before
    # A bot with its own `act` may mean something else by `policy`.
    if not (draws_from_policy(type(bots[0])) or _acts_as_stated(stated, questions)):
        questions.uses_policy = False
    for seat, spot, own in stated:
        if own is None or not questions.uses_policy:
            unstated.append((seat, spot))
        else:
            chances[seat][spot.first : spot.first + len(own)] = own

    before = _generators(bots)
    passes = [[questions.answered(*each) for each in unstated] for _ in range(2)]
    randomises = passes[0] != passes[1] or (_generators(bots) != before and not questions.uses_policy)
    if randomises and estimating:
        passes += [
            [questions.answered(*each) for each in unstated] for _ in range(_QUESTIONS // len(unstated))
        ]
    for (seat, spot), answers in zip(unstated, zip(*passes, strict=True), strict=True):
        count = len(spot.choices)
        chances[seat][spot.first : spot.first + count] = np.bincount(answers, minlength=count) / len(passes)
    if draws_in_policy and questions.uses_policy:
        return Tabulated(chances, DRAWS_IN_POLICY)
    return Tabulated(chances, RANDOMISES if randomises else None)


def _acts_as_stated(stated: list[tuple[int, _Spot, Any]], questions: _Questions) -> bool:
    """Whether its answers are such as its chances would give. Always taking the likeliest isn't."""
    if not all(own is not None and own[questions.answered(seat, spot)] for seat, spot, own in stated):
        return False
    mixed = [(seat, spot, own.clip(0, 1)) for seat, spot, own in stated if own.max() < 1 - _SAME]
    sample = mixed[:: len(mixed) // _MIXED_SPOTS + 1]
    for seat, spot, own in sample:
        answers = [questions.answered(seat, spot) for _ in range(_MIXED_QUESTIONS // len(sample))]
        counts, times = np.bincount(answers, minlength=len(own)), len(answers)
        if np.minimum(binom.cdf(counts, times, own), binom.sf(counts - 1, times, own)).min() < _UNLIKELY:
            return False
    return True


def _generators(bots: list[Bot]) -> bytes:
    return pickle.dumps(([bot._draws for bot in bots], random.getstate(), np.random.get_state()))


def _strays(
    setup: Setup, player: Player, spots: list[list[_Spot]], chances: list[Array], questions: _Questions
) -> bool:
    """Whether it leaves its table in play. A spot is asked about in one seat, and may come up in either."""
    known = {spot.view.key: (spot, chances[seat]) for seat in range(2) for spot in spots[seat]}
    rng = random.Random(derive(setup.seed, "watched"))
    hands = min(_WATCHED_HANDS, _HANDS_A_SPOT * len(known))
    for habit, seat in product(_HABITS, range(2)):
        table = LiveTable(setup, rng.getrandbits(64), hands, {}, lambda *fault: None, {seat: player})
        try:
            while table.deal():
                while not table.over:
                    action = _chosen_by_habit(table.legal_actions, habit, rng).code
                    if table.seat == seat:
                        view = table.view()
                        if view.key not in known:
                            raise NotSmall("its hands don't all start alike")
                        spot, own = known[view.key]
                        own = own[spot.first : spot.first + len(spot.choices)]
                        stated = questions.stated(getattr(table.bot_at(seat), "policy", None), spot, view)
                        sequence = sequence_of(spot, table.ask(seat))
                        if not own[sequence] or (stated is not None and abs(stated - own).max() > _SAME):
                            return True
                        action = spot.choices[sequence][1].code
                    table.take_turn(action)
        finally:
            table.close()
    return False


def _chosen_by_habit(actions: Sequence[Action], habit: int | None, rng: random.Random) -> Action:
    if habit is None or rng.random() > _HABIT_SHARE:
        return rng.choice(actions)
    return actions[habit % len(actions)]
