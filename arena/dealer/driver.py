"""The compiled loop that plays many sittings.

A compiled bot is called through its address. For anything else the sitting stops, and its request
waits with the others until Python answers them in one batch.
"""

from arena.cards.streams import stream_at, uniform
from arena.compiling.kernel import Array, Record, inlined, kernel, threaded
from arena.compiling.pointers import call_address, record_caster
from arena.dealer.batches import is_asked, join_queue, make_batch
from arena.dealer.layout import (
    ACTING,
    ASKED_FOR,
    BIGGEST,
    CLOSING,
    DEALING,
    EXAMPLE,
    FAULT,
    FINISHED,
    IN_PYTHON,
    OPENING,
    OUT_OF_TIME,
    RECORD,
    RUNNING,
    UNDEFINED,
    UNREPORTED,
)
from arena.dealer.notes import FULL, note_hand_end, note_hook_fault, take_noted_turn
from arena.dealer.stretches import add_to_stretch
from arena.games.actions import ILLEGAL, SAFE
from arena.games.table import MAX_SEATS, NOBODY
from arena.games.turns import begin_hand, common_at, copy_table, take_turn
from arena.players.methods import ACT, BEGIN, HAND_OVER
from arena.players.spec import STATE_HEAD

_TIMED_ONE_IN = 1021  # a prime, so that the sample doesn't keep falling on one seat
_state_at = record_caster(STATE_HEAD)


@threaded  # so that the watchdog can run while a compiled bot is stuck
def sweep(drivers: Array, sittings: Array, answers: Array, requests: Array, queues: Array) -> int:
    """Gives each sitting of the last batch its answer, plays it on until it stops, and makes the next batch.

    Returns the number of requests, or -1 if time or the room for notes ran out first. The next call then
    takes up the same sweep, so that never changes the order in which Python bots are asked.
    """
    driver = drivers[0]
    while driver.next_sitting < len(sittings):
        if driver.note_count > FULL:
            return -1
        sitting = sittings[driver.next_sitting]
        if is_asked(driver, sitting):
            sitting.stopped_for = _take_answer(driver, sitting, answers[driver.answers_taken])
            driver.answers_taken += 1
        if sitting.stopped_for > FINISHED:
            sitting.stopped_for = _play_on(driver, sitting)
        if sitting.stopped_for == OUT_OF_TIME:
            return -1
        if sitting.stopped_for != FINISHED:
            join_queue(sitting, queues)
        driver.next_sitting += 1
    driver.next_sitting = driver.answers_taken = 0
    return make_batch(driver, sittings, requests, queues)


@inlined
def _take_answer(driver: Record, sitting: Record, answer: int) -> int:
    if sitting.stopped_for == ACT:
        return _take_action(driver, sitting, answer)
    if sitting.stopped_for == RECORD:
        sitting.seat = 0
        return RUNNING
    if sitting.stopped_for == FAULT:
        return _recover(driver, sitting)
    return _end_hook(driver, sitting, sitting.stopped_for, answer)


@kernel
def _play_on(driver: Record, sitting: Record) -> int:
    common = common_at(sitting.table + driver.game.common_offset)
    status = RUNNING
    while status == RUNNING:
        if sitting.phase == ACTING:
            status = _play_hand(driver, sitting, common)
        elif sitting.phase == DEALING:
            status = _start_hand(driver, sitting, common)
        else:
            status = _call_hooks(driver, sitting, common)
    return status


@inlined
def _start_hand(driver: Record, sitting: Record, common: Record) -> int:
    if driver.now > driver.deadline or driver.note_count > FULL:
        return OUT_OF_TIME
    if sitting.hands_played == common.hands or not begin_hand(
        driver.game, sitting.table, sitting.hands_played
    ):
        return FINISHED
    sitting.phase = ACTING
    return RUNNING


@inlined
def _play_hand(driver: Record, sitting: Record, common: Record) -> int:
    while common.to_act != NOBODY:
        sitting.seat = common.to_act
        seat = sitting.seats[sitting.seat]
        if seat.methods[ACT] == IN_PYTHON:
            return ACT
        if _take_action(driver, sitting, _ask_compiled(driver, sitting, seat)) == FAULT:
            return FAULT

    if driver.notes:
        note_hand_end(driver, sitting)
    if sitting.by_stretch:
        add_to_stretch(sitting, common)
    if sitting.copy_to:
        copy_table(driver.game, sitting.copy_to, sitting.table)
        sitting.copy_to = 0
    size = 0
    for number in range(common.seats):
        outcome, moved = sitting.seats[number].outcome, abs(common.won[number])
        outcome.largest = max(outcome.largest, moved)
        size = max(size, moved)
    sitting.hands_played += 1
    driver.hands_played += 1
    sitting.phase, sitting.seat = CLOSING if sitting.tells_results else DEALING, 0
    sitting.recorded_for = _reasons_to_record(driver, sitting, common, size)
    return RECORD if sitting.recorded_for else RUNNING


@inlined
def _reasons_to_record(driver: Record, sitting: Record, common: Record, size: int) -> int:
    reasons = ASKED_FOR if driver.record_share and _is_sampled(driver, sitting) else 0
    if size > driver.biggest:
        driver.biggest = size
        reasons |= BIGGEST
    if (
        driver.next_sitting < driver.examples
        and sitting.hands_played == driver.next_sitting % common.hands + 1
    ):
        reasons |= EXAMPLE
    return reasons


@inlined
def _is_sampled(driver: Record, sitting: Record) -> bool:
    stream = stream_at(driver.bot_key, sitting.number, MAX_SEATS)
    return uniform(stream, sitting.hands_played) < driver.record_share


@inlined
def _call_compiled(driver: Record, sitting: Record, seat: Record, method: int) -> int:
    sitting.draws_before = _state_at(seat.state).draws
    return call_address(seat.methods[method], seat.state, sitting.table + driver.game.view_offset)


@inlined
def _ask_compiled(driver: Record, sitting: Record, seat: Record) -> int:
    driver.until_timing -= 1
    if driver.until_timing > 0:
        return _call_compiled(driver, sitting, seat, ACT)
    # Reading the clock takes longer than most decisions, so an empty interval is taken off.
    driver.until_timing = _TIMED_ONE_IN
    call_address(driver.clock, 0, 0)
    first, second = call_address(driver.clock, 0, 0), call_address(driver.clock, 0, 0)
    answer = _call_compiled(driver, sitting, seat, ACT)
    driver.now = call_address(driver.clock, 0, 0)
    seat.outcome.timed += 1
    seat.outcome.timed_nanoseconds += (driver.now - second) - (second - first)
    return answer


@inlined
def _take_action(driver: Record, sitting: Record, answer: int) -> int:
    verdict = _take_turn(driver, sitting, answer) if answer > SAFE else ILLEGAL
    if verdict == ILLEGAL:
        return _fault(driver, sitting, ACT, answer)
    sitting.seats[sitting.seat].outcome.adjusted += verdict > 0
    return RUNNING


@inlined
def _take_turn(driver: Record, sitting: Record, code: int) -> int:
    if driver.notes:
        return take_noted_turn(driver, sitting, code)
    return take_turn(driver.game, sitting.table, code)


@inlined
def _call_hooks(driver: Record, sitting: Record, common: Record) -> int:
    method = BEGIN if sitting.phase == OPENING else HAND_OVER
    while sitting.seat < common.seats:
        seat = sitting.seats[sitting.seat]
        if seat.methods[method] == UNDEFINED or (
            method == HAND_OVER and not common.dealt >> sitting.seat & 1
        ):
            sitting.seat += 1
            continue
        call_address(driver.game.show, sitting.table, sitting.seat)
        if seat.methods[method] == IN_PYTHON:
            return method
        if _end_hook(driver, sitting, method, _call_compiled(driver, sitting, seat, method)) == FAULT:
            return FAULT
    sitting.phase = DEALING
    return RUNNING


@inlined
def _end_hook(driver: Record, sitting: Record, method: int, answer: int) -> int:
    if answer < 0:
        return _fault(driver, sitting, method, answer)
    sitting.seat += 1
    return RUNNING


@kernel
def _fault(driver: Record, sitting: Record, method: int, answer: int) -> int:
    """Stops, so that Python can note the fault's kind and its spot before play moves on."""
    outcome = sitting.seats[sitting.seat].outcome
    outcome.faults += 1
    sitting.failed_method, sitting.failed_answer = method, answer
    return FAULT if outcome.faults < UNREPORTED else _recover(driver, sitting)


@inlined
def _recover(driver: Record, sitting: Record) -> int:
    if sitting.failed_method == ACT:
        _take_turn(driver, sitting, SAFE)
        return RUNNING
    if driver.notes:
        note_hook_fault(driver, sitting)
    sitting.seat += 1
    return RUNNING
