"""Holds a game to the contract, in a process of its own, since faulty rules may crash or never return."""

import multiprocessing
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from arena.authoring.contract import CannotCheck, check_chips_and_cards, check_hands_end, check_replays
from arena.authoring.hidden_cards import check_hidden_cards
from arena.errors import ArenaError
from arena.games.conditions import Conditions
from arena.games.registry import find_game
from arena.games.ruleset import Ruleset
from arena.games.variants.hook_calls import HookFailed
from arena.progress import progress
from arena.tracebacks import own_traceback

PROMISES = {
    "hands end": check_hands_end,
    "chips and cards are conserved": check_chips_and_cards,
    "hands replay": check_replays,
    "hidden cards stay hidden": check_hidden_cards,
}
KEPT, BROKEN, UNCHECKED = "kept", "broken", "not checked"
_SECONDS_A_PROMISE, _HANDS_A_SECOND = 60, 10


class Outcome(NamedTuple):
    """Of one promise at one table."""

    table: str
    promise: str
    status: str
    problem: str = ""


def check_game(reference: str, config: dict[str, Any] | None, hands: int) -> list[Outcome]:
    """Under the sections of `config`, or else at the usual table and at each awkward one."""
    game = find_game(reference)
    awkward = [
        {key: each[key] for key in each if key != "seats"} | {"tables": {"seats": each["seats"]}}
        for each in game.awkward_tables()
    ]
    tables = {str(Conditions.read(game, each)): each for each in ([config] if config else [{}, *awkward])}
    for each in tables.values():  # it compiles here, outside the time limit
        _ruleset(reference, each).begin_hand  # noqa: B018
    context, outcomes = multiprocessing.get_context("spawn"), list[Outcome]()
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_send_outcomes, args=(sender, reference, tables, hands), daemon=True)
    process.start()
    sender.close()
    try:
        with progress("Checking", len(tables) * len(PROMISES)) as advance:
            for outcome in _received(receiver, list(tables), _SECONDS_A_PROMISE + hands // _HANDS_A_SECOND):
                outcomes = [each for each in outcomes if each[:2] != outcome[:2]]  # a hook may fail late
                outcomes.append(outcome)
                advance(1)
    finally:
        process.kill()
        process.join()
    return outcomes


def _received(receiver: Connection, tables: list[str], seconds: int) -> Iterator[Outcome]:
    for table in tables:
        for promise in PROMISES:
            if not receiver.poll(seconds):
                problem = (
                    f"its code was still running after {seconds} seconds. Look for a loop that never ends"
                )
                yield Outcome(table, promise, BROKEN, problem)
                return
            try:
                received = receiver.recv()
            except EOFError:
                yield Outcome(table, promise, BROKEN, "its compiled code crashed. Try NUMBA_BOUNDSCHECK=1")
                return
            if isinstance(received, HookFailed):
                yield Outcome(table, "hands end", BROKEN, str(received))
                return
            yield Outcome(table, promise, *received)


def _ruleset(reference: str, config: dict[str, Any]) -> Ruleset:
    conditions = Conditions.read(find_game(reference), config)
    ruleset = Ruleset(conditions.game, conditions.settings, conditions.seats)
    ruleset.game.load()
    return ruleset


def _send_outcomes(sender: Connection, reference: str, tables: dict[str, dict[str, Any]], hands: int) -> None:
    for config in tables.values():
        ruleset, replays = _ruleset(reference, config), True
        for check in PROMISES.values():
            try:
                if not replays:
                    raise CannotCheck("that needs hands which replay")
                try:
                    check(ruleset, hands)
                finally:
                    ruleset.game.raise_any_failure()
            except HookFailed as failure:
                sender.send(failure)
                return
            except CannotCheck as reason:
                sender.send((UNCHECKED, str(reason)))
            except ArenaError as error:
                replays = check is not check_replays
                sender.send((BROKEN, str(error)))
            except Exception as error:
                sender.send((BROKEN, own_traceback(error)))
            else:
                sender.send((KEPT, ""))
