"""Sets sittings up from a job's line-ups, and reads their outcomes back."""

from arena.cards.streams import stream_at
from arena.compiling.kernel import Array, Record, inlined, kernel
from arena.compiling.pointers import copy_bytes, record_caster
from arena.dealer.layout import HERE, OPENING, RUNNING, UNDEFINED
from arena.games.table import LUCK_TERMS
from arena.games.turns import common_at, head_at
from arena.players.methods import HAND_OVER, METHODS
from arena.players.spec import STATE_HEAD

_state_at = record_caster(STATE_HEAD)


@kernel
def open_tables(drivers: Array, sittings: Array, first_number: int, deals: Array, hands: int) -> None:
    driver = drivers[0]
    driver.next_sitting = driver.answers_taken = driver.hands_played = 0
    for index in range(len(sittings)):
        sitting = sittings[index]
        copy_bytes(sitting.table, driver.blank_table, driver.game.view_offset + driver.game.moves_offset)
        deck = head_at(sitting.table).deck
        deck.key[0], deck.key[1], deck.deals = driver.deal_key[0], driver.deal_key[1], deals[index]
        common_at(sitting.table + driver.game.common_offset).hands = hands
        sitting.number = first_number + index
        sitting.phase, sitting.stopped_for = OPENING, RUNNING
        sitting.seat = sitting.hands_played = sitting.copy_to = sitting.by_stretch = 0


@kernel
def seat_players(
    drivers: Array,
    sittings: Array,
    lineups: Array,
    streams: Array,
    players: Array,
    states: Array,
    records: Array,
) -> None:
    """Gives each seat a fresh copy of its player's state, a random stream, and its public record."""
    driver = drivers[0]
    for index in range(len(sittings)):
        sitting = sittings[index]
        sitting.tells_results = False
        for number in range(lineups.shape[1]):
            seat, player = sitting.seats[number], lineups[index, number]
            for method in range(len(METHODS)):
                seat.methods[method] = players[player].methods[method]
            seat.queue = HERE
            sitting.tells_results |= seat.methods[HAND_OVER] != UNDEFINED
            copy_bytes(seat.state, states[player].ctypes.data, players[player].state_size)
            _state_at(seat.state).stream = stream_at(driver.bot_key, streams[index], number)
            outcome = seat.outcome
            outcome.faults = outcome.adjusted = outcome.timed = outcome.timed_nanoseconds = 0
            outcome.largest = 0
            outcome.record = records[player]
            common_at(sitting.table + driver.game.common_offset).records[number] = records[player]


@kernel
def read_outcomes(drivers: Array, sittings: Array, outcomes: Array) -> None:
    for index in range(len(sittings)):
        sitting = sittings[index]
        common = common_at(sitting.table + drivers[0].game.common_offset)
        for number in range(outcomes.shape[1]):
            before = sitting.seats[number].outcome
            outcomes[index, number] = before
            outcome = outcomes[index, number]
            outcome.hands = sitting.hands_played
            outcome.record = common.records[number]
            _add_record(outcome.record, before.record, -1)
            for term in range(LUCK_TERMS):
                outcome.luck[term] = head_at(sitting.table).luck[number, term]


@kernel
def add_outcomes(totals: Array, lineups: Array, outcomes: Array) -> None:
    """Adds each seat's outcome to its player's."""
    for index in range(lineups.shape[0]):
        for number in range(lineups.shape[1]):
            total, outcome = totals[lineups[index, number]], outcomes[index, number]
            _add_record(total.record, outcome.record, 1)
            total.hands += outcome.hands
            total.faults += outcome.faults
            total.adjusted += outcome.adjusted
            total.timed += outcome.timed
            total.timed_nanoseconds += outcome.timed_nanoseconds
            total.largest = max(total.largest, outcome.largest)


@inlined
def _add_record(total: Record, record: Record, times: int) -> None:
    total.hands += times * record.hands
    total.winnings += times * record.winnings
    total.decisions += times * record.decisions
    total.entered += times * record.entered
    total.raises += times * record.raises
    total.folds += times * record.folds
    total.showdowns += times * record.showdowns
    total.bluffs += times * record.bluffs
