"""Puts a hand of a run to a bot as it is now, as plain Python, so that `print` and `breakpoint()` work."""

from bdb import BdbQuit
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from arena.analysis.explaining import BotCall
from arena.analysis.playback import Playback
from arena.analysis.rebuilt_run import RebuiltRun
from arena.cards.streams import derive
from arena.errors import ArenaError, counted
from arena.games.actions import ILLEGAL, SAFE, Action
from arena.games.stepping import SteppedTable
from arena.hosts.global_generators import globals_seeded
from arena.hosts.python import Host, describe_failure
from arena.hosts.silence import bots_silenced
from arena.players.bot import declared
from arena.players.declarations import Gene, Setting
from arena.players.finding import ResolvedBot, find_bot
from arena.players.methods import ACT, BEGIN, METHODS
from arena.players.spec import BotSpec
from arena.runs.storage.database import Row

Say = Callable[[str], None]


def bot_to_debug(played: RebuiltRun, reference: str) -> ResolvedBot:
    found = find_bot(reference, played.plan.game.name, Path.cwd())
    if refusal := found.bot._refusal(played.plan.conditions):
        raise ArenaError(f"{found.name} {refusal}.")
    return found


def played_as(played: RebuiltRun, found: ResolvedBot) -> str:
    """Its name in the run: the same as now, or else that of the one bot of its class."""
    plan = played.plan
    if found.name in played.everyone:
        return found.name
    alike = [
        name
        for name, player in zip(plan.names, plan.players, strict=True)
        if plan.setup.specs[player.spec].bot.__name__ == found.bot.__name__
    ]
    if len(alike) != 1 or played.has_evenings:
        raise ArenaError(
            f"The run has no bot named {found.name}. Name the one that it stands in for, with --bot."
        )
    return alike[0]


def debug_hand(playback: Playback, found: ResolvedBot, say: Say) -> None:
    """Play goes on as it did in the run, whatever the bot now answers."""
    setup, table = playback.setup, playback.new_table()
    genes, settings = _values_of_the_run(playback, found)
    found = found.given(genes, settings)
    is_slow = setup.specs[playback.job.players[playback.players[playback.seat]].spec].is_slow
    own = found.all_of(Setting)
    spec = BotSpec(found.bot, own | found.bot._fit(own, setup.settings), playback.names[playback.seat])
    host = Host(setup.ruleset, lambda seat: spec.instance(found.all_of(Gene), playback.stream_of(seat)))
    values = f", with the run's {', '.join([*genes, *settings])}" if genes or settings else ""
    say(f"Hand {playback.number}, put to {found.name} in seat {playback.seat}{values}.")
    calls = (call for call in playback.calls(table) if call.seat == playback.seat)
    try:
        with globals_seeded(derive(setup.seed, "debugging")):
            for is_earlier, some in groupby(calls, lambda call: call.hand < playback.hand):
                if is_earlier and is_slow:
                    _begin_only(host, table, some, say)
                elif is_earlier:
                    _catch_up(host, table, some, playback.hand, say)
                else:
                    _put(host, table, some, say)
    finally:
        host.dismiss()
        found.bot._end_run()


def _values_of_the_run(playback: Playback, found: ResolvedBot) -> tuple[Row, Row]:
    """The genes and settings that a config or evolution gave it. Defaults are as its code has them now."""
    player = playback.job.players[playback.players[playback.seat]]
    spec = playback.setup.specs[player.spec]

    def carried(kind: Any, values: Mapping[str, Any], given: Mapping[str, Any]) -> Row:
        then, now = declared(spec.bot, kind), declared(found.bot, kind)
        return {
            name: value
            for name, value in values.items()
            if name in now and name not in given and not np.array_equal(value, then[name].default)
        }

    return carried(Gene, player.genes, found.genes), carried(Setting, spec.settings, found.settings)


def _begin_only(host: Host, table: SteppedTable, calls: Iterator[BotCall], say: Say) -> None:
    _put(host, table, (call for call in calls if call.method == BEGIN), say)
    say("It is a slow bot, so it isn't asked about the sitting's earlier hands, and has no memory of them.")


def _catch_up(host: Host, table: SteppedTable, calls: Iterator[BotCall], hands: int, say: Say) -> None:
    changes, faults = 0, []
    with bots_silenced():
        for call in calls:
            answer, fault = _answer(host, table, call)
            if fault:
                faults.append(fault)
            changes += call.method == ACT and table.view_after(answer) != table.view_after(call.code)
    how = (
        f"{changes:,} of its decisions there would now differ"
        if changes
        else "Its decisions there are the same"
    )
    say(f"It was first shown the sitting's {counted(hands, 'earlier hand')}, in silence. {how}.")
    if faults:
        say(f"It made {counted(len(faults), 'fault')} there. The first: {faults[0]}")


def _put(host: Host, table: SteppedTable, calls: Iterator[BotCall], say: Say) -> None:
    for call in calls:
        if call.method != BEGIN:
            say(f"\n{table.view() if call.method == ACT else table.result(call.seat)}")
        answer, fault = _answer(host, table, call)
        if reason := vars(host.bots[call.seat]).pop("_reason", ""):
            say(reason)
        if fault:
            say(f"Fault: {fault}")
        if call.method == ACT:
            now, then = ("a fault" if code == SAFE else repr(Action(code)) for code in (answer, call.code))
            say(f"Now: {now}, as in the run." if now == then else f"Now: {now}. In the run: {then}.")


def _answer(host: Host, table: SteppedTable, call: BotCall) -> tuple[int, str]:
    """With any fault in words."""
    is_turn = call.method == ACT
    answer = host.ask(call.seat, call.view) if is_turn else host.call_hook(call.method, call.seat, call.view)
    failure = host.failures.pop(call.seat, None)
    if isinstance(failure, BdbQuit):
        raise failure
    if answer < 0 or (is_turn and (answer == SAFE or table.copy().act(answer) == ILLEGAL)):
        problem, traceback = describe_failure(answer, failure)
        return SAFE, f"in {METHODS[call.method]}(), it {problem}\n{traceback}".rstrip()
    return answer, ""
