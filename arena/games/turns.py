"""The compiled steps of a hand in any game. They reach its rules and its table by address."""

from arena.compiling.kernel import Record, inlined, layout
from arena.compiling.pointers import call_address, copy_bytes, record_caster
from arena.games.actions import ILLEGAL, SAFE
from arena.games.table import COMMON, HEAD, NOBODY

ADDRESSES = layout(
    ("start_hand", "i8"),  # of the rules
    ("act", "i8"),
    ("show", "i8"),
    ("view_offset", "i8"),  # these two are within the table
    ("common_offset", "i8"),
    ("moves_offset", "i8"),  # within the view
    ("move_size", "i8"),
    ("hidden_size", "i8"),  # how much of what lies before the view a copy needs
)
"""All that compiled code needs to know of a game."""

common_at = record_caster(COMMON)
head_at = record_caster(HEAD)


@inlined
def begin_hand(game: Record, table: int, number: int) -> int:
    """Returns 0 if the sitting can't go on."""
    if not call_address(game.start_hand, table, number):
        return 0
    common = common_at(table + game.common_offset)
    if common.to_act == NOBODY:
        count_hand(common)
    return 1


@inlined
def take_turn(game: Record, table: int, action: int) -> int:
    """Plays an action's code for the seat to act, keeps the public records, and returns the verdict."""
    common = common_at(table + game.common_offset)
    seat = common.to_act
    if seat == NOBODY:
        return ILLEGAL
    verdict = call_address(game.act, table, action)
    if verdict != ILLEGAL:
        common.records[seat].decisions += 1
        if common.to_act == NOBODY:
            count_hand(common)
    return verdict


@inlined
def play_answer(game: Record, table: int, answer: int) -> int:
    """As in live play, a fault plays the safe action. Returns what was played."""
    if answer > SAFE and take_turn(game, table, answer) != ILLEGAL:
        return answer
    take_turn(game, table, SAFE)
    return SAFE


@inlined
def count_hand(common: Record) -> None:
    for seat in range(common.seats):
        common.records[seat].hands += common.dealt >> seat & 1
        common.records[seat].winnings += common.won[seat]


@inlined
def view_size(game: Record, table: int) -> int:
    """In bytes, as far as the hand's history goes."""
    return game.moves_offset + game.move_size * common_at(table + game.common_offset).move_count


@inlined
def copy_table(game: Record, target: int, source: int) -> None:
    copy_bytes(target, source, game.hidden_size)
    copy_bytes(target + game.view_offset, source + game.view_offset, view_size(game, source))
