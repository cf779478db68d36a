"""Answers a batch for slow bots: from the run's stored answers, or else by calling them all at once.

Play goes on only when the whole batch is in, so the order in which answers come changes nothing.
"""

import asyncio
import inspect
import json
import time
from concurrent.futures import FIRST_COMPLETED, wait
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.credentials import secrets, without_secrets
from arena.dealer.jobs import Job, Played, Setup
from arena.dealer.python_seats import PythonSeats, called_for
from arena.dealer.sharing_bots import SharedStateFound
from arena.games.actions import FAILED
from arena.games.table import MAX_SEATS
from arena.hosts.concurrent.answers import Answer, AnswerStore
from arena.hosts.concurrent.event_loop import in_a_thread, start
from arena.hosts.concurrent.memories import Memories
from arena.hosts.global_generators import globals_seeded
from arena.hosts.python import BOT_ERRORS, Failure, Views, describe_failure
from arena.players.methods import ACT, BEGIN
from arena.progress import count_decisions

_UNASKED = "has no stored answer for this, and isn't asked again"
_NOT_STORED = Answer(FAILED, _UNASKED, reason=f"(It {_UNASKED}.)")


class _Call(NamedTuple):
    method: int
    seat: int
    view: bytes
    key: str


class SlowSeats:
    """Those of one job. A bot whose answers are all stored is never even made."""

    def __init__(
        self, setup: Setup, job: Job, host: PythonSeats, played: Played, store: AnswerStore | None
    ) -> None:
        self._setup, self._job, self._host, self._played, self._store = setup, job, host, played, store
        self._secrets, slow = secrets(), [spec for spec in setup.specs if spec.is_slow]
        self._slots = {spec: asyncio.Semaphore(spec.calls_at_once) for spec in slow}
        # A variable can hold only one instance's copy at a time.
        in_turn = asyncio.Semaphore(1)
        self._slots |= {spec: in_turn for spec in slow if host.has_own_copies(spec.bot)}
        self._memories = {spec: Memories(spec, self._secrets) for spec in slow}
        self._seat_keys: dict[int, str] = {}
        self._last_keys: dict[int, str] = {}
        self._behind: dict[int, bytes] = {}
        """The seats that have missed calls, each with its opening view if it takes one."""
        self._batches = 0

    def take_seats(self, sittings: Array, queue: int) -> None:
        is_slow = np.array([self._setup.specs[player.spec].is_slow for player in self._job.players], bool)
        sittings["seats"]["queue"][np.nonzero(is_slow[self._job.lineups])] = queue

    def ask(self, requests: Array, views: Views) -> list[int]:
        calls = [self._named(kind, seat, views[first:last]) for kind, seat, first, last in requests.tolist()]
        answers = self._stored(calls)
        count_decisions(stored=sum(call.method == ACT for call in calls if call.key in answers))
        for call in calls:
            if call.key in answers:
                self._behind.setdefault(call.seat, call.view if call.method == BEGIN else b"")
        self._batches += 1
        # Whatever they draw, the other bots' global generators stay as they would with stored answers.
        with globals_seeded(
            derive(self._setup.seed, self._job.stage, self._job.first_sitting, self._batches)
        ):
            answers |= self._asked([call for call in calls if call.key not in answers])
        return [self._take(call, answers[call.key]) for call in calls]

    def finish(self) -> None:
        if self._store and self._store.may_ask and self._seat_keys:
            self._store.forget_memories(self._seat_keys.values())

    def _named(self, method: int, seat: int, view: bytes) -> _Call:
        """By all that led to it, so that a stored answer never serves for another spot."""
        job, (place, own) = self._job, divmod(seat, MAX_SEATS)
        if seat not in self._seat_keys:
            players = [job.players[player] for player in job.lineups[place]]
            table = [(self._setup.specs[each.spec].name, dict(each.genes)) for each in players]
            sitting = job.stage, job.first_sitting + place, int(job.deals[place])
            self._seat_keys[seat] = (
                f"{derive(json.dumps(table, sort_keys=True, default=str), sitting, own):x}"
            )
        spot = self._setup.ruleset.view_over(view).key if method == ACT else method
        self._last_keys[seat] = f"{derive(self._last_keys.get(seat, self._seat_keys[seat]), spot):x}"
        return _Call(method, seat, view, self._last_keys[seat])

    def _stored(self, calls: list[_Call]) -> dict[str, Answer]:
        """A fault that stopped the run is asked again, since its cause may have been mended."""
        stored = self._store.answers_to([call.key for call in calls]) if self._store else {}
        if self._store and not self._store.may_ask:
            return {call.key: stored.get(call.key, _NOT_STORED) for call in calls}
        return {key: each for key, each in stored.items() if self._stands(each)}

    def _stands(self, answer: Answer) -> bool:
        return answer.code >= 0 or not self._setup.stop_on_fault

    def _asked(self, calls: list[_Call]) -> dict[str, Answer]:
        waiting = {start(self._answer(call, self._memory_for(call))): call for call in calls}
        answers = dict[str, Answer]()
        try:
            while waiting:
                done = {
                    waiting.pop(each): each.result() for each in wait(waiting, None, FIRST_COMPLETED).done
                }
                self._host.sharing.check()  # so that no answer that shared state swayed is stored
                new = {call.key: answer for call, answer in done.items()}
                answers |= new
                if self._store:
                    kept = [call for call in done if self._stands(done[call])]
                    self._store.save(
                        new, {self._seat_keys[call.seat]: self._memory_of(call) for call in kept}
                    )
                count_decisions(asked=sum(call.method == ACT for call in done))
        except SharedStateFound:
            wait(waiting)  # a thread can't be cancelled, and would write on
            raise
        finally:
            for future in waiting:
                future.cancel()
        return answers

    def _memory_for(self, call: _Call) -> bytes | None:
        return (
            self._store.memory_of(self._seat_keys[call.seat])
            if self._store and call.seat in self._behind
            else None
        )

    def _memory_of(self, call: _Call) -> bytes:
        return self._memories[self._host.spec_at(call.seat)].of(self._host.bots[call.seat])

    async def _answer(self, call: _Call, memory: bytes | None) -> Answer:
        spec, bot, failure = self._host.spec_at(call.seat), self._host.bots[call.seat], Failure("")
        called_for.set(self._host.caller(call.method, call.seat, call.view))
        async with self._slots[spec]:
            started, clock = time.perf_counter_ns(), asyncio.timeout(spec.seconds_a_call)
            vars(bot).pop("_reason", None)  # from a thread that overran
            try:
                async with clock:
                    await self._catch_up(call.seat, memory)
                    given = await self._call(call.method, call.seat, call.view)
                code = self._host.checked(call.seat, given) if call.method == ACT else 0
            except BOT_ERRORS as error:
                code, given = FAILED, error
            except asyncio.CancelledError as error:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise
                code, given = FAILED, error
        # An async method that blocks can't be stopped by the clock.
        if clock.expired() or time.perf_counter_ns() - started > spec.seconds_a_call * 1e9:
            code, given = FAILED, Failure(f"took more than its clock of {spec.seconds_a_call:g} s")
        if code < 0:
            failure = describe_failure(code, given)
        words = (without_secrets(text, self._secrets) for text in (*failure, vars(bot).pop("_reason", "")))
        return Answer._make((code, *words, time.perf_counter_ns() - started))

    async def _catch_up(self, seat: int, memory: bytes | None) -> None:
        if (opening := self._behind.pop(seat, None)) is not None:
            memories = self._memories[self._host.spec_at(seat)]
            attributes, missing = memories.recalled(memory) if memory else ({}, [])
            if opening and (missing or not memory):
                await self._call(BEGIN, seat, opening)
            vars(self._host.bots[seat]).update(attributes)

    async def _call(self, method: int, seat: int, view: bytes) -> Any:
        """An async bot's plain hooks run where its `act` does."""
        bot = self._host.bots[seat]
        call = partial(self._host.start_call, bot, method, view)
        with self._host.own_copies(bot):
            answer = call() if inspect.iscoroutinefunction(bot.act) else await in_a_thread(call)
            return await answer if inspect.iscoroutine(answer) else answer

    def _take(self, call: _Call, answer: Answer) -> int:
        if answer.code < 0:
            self._host.failures[call.seat] = Failure(answer.problem, answer.traceback)
        if call.method == ACT:
            self._host.timings.append((call.seat, answer.nanoseconds))
        if call.method == ACT and self._job.noted:
            place, seat = divmod(call.seat, MAX_SEATS)
            self._played.reasons.setdefault((self._job.first_sitting + place, seat), []).append(answer.reason)
        return answer.code
