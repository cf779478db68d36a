"""Plays hands, and finds what each other action would have won at each of one seat's decisions.

Each other action is tried in a line of its own: the same deal, the same play up to there, and then the
bots' own answers to the end. A bot that remembers is taken through each line from the deal,
and then forgets it.
"""

from arena.cards.streams import stream_at, uniform
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Array, Record, inlined, kernel, layout, threaded
from arena.compiling.pointers import call_address
from arena.dealer.asked_bots import (
    AFTER_THE_HAND,
    BEFORE_THE_HAND,
    ask,
    begin_sitting,
    copy_memories,
    tell_result,
)
from arena.games.table import NOBODY
from arena.games.turns import ADDRESSES, begin_hand, common_at, copy_table, head_at, play_answer
from arena.solving.replies.reply_table import LEVELS, MAX_OPTIONS

_MAX_TURNS = 2048

DECISION = layout(
    ("keys", "i8", LEVELS),  # these five describe the view
    ("spot", "i8"),
    ("strength", "f8"),
    ("open", "i8"),  # a bit for each option
    ("options", "i8", MAX_OPTIONS),
    ("turn", "i8"),
    ("answer", "i8"),
    ("gains", "f4", MAX_OPTIONS),  # of each option over the answer, in chips
)

SITTING = layout(
    ("game", ADDRESSES),
    ("describe", "i8"),  # the address of a function that fills a DECISION from a table
    ("blank", "i8"),  # these four are tables' addresses
    ("table", "i8"),
    ("dealt", "i8"),
    ("line", "i8"),
    ("bot_key", "u8", 2),
    ("number", "i8"),
    ("hands", "i8"),
    ("subject", "i8"),  # the seat whose decisions are tried
    ("exploration", "f8"),  # how often the hand goes on from a random option, so that all lines are reached
    ("hand", "i8"),  # this and the rest are written by play_sitting
    ("decisions", "i8"),
    ("won", "f8"),
    ("played", "i8", _MAX_TURNS),
)


@threaded
def play_sitting(sittings: Array, place: int, seats: Array, decisions: Array) -> None:
    """It ends early if `decisions` fills up."""
    sitting = sittings[place]
    copy_table(sitting.game, sitting.table, sitting.blank)
    head_at(sitting.table).deck.deals = sitting.number
    common_at(sitting.table + sitting.game.common_offset).hands = sitting.hands
    begin_sitting(sitting.game, seats, sitting.table, sitting.bot_key, sitting.number)
    sitting.hand = sitting.decisions = 0
    sitting.won = 0
    while sitting.hand < sitting.hands and sitting.decisions < len(decisions):
        if not begin_hand(sitting.game, sitting.table, sitting.hand):
            break
        first = sitting.decisions
        copy_table(sitting.game, sitting.dealt, sitting.table)
        copy_memories(sitting.game, seats, sitting.table, BEFORE_THE_HAND, False)
        won = _play_hand(sitting, seats, decisions)
        copy_memories(sitting.game, seats, sitting.table, AFTER_THE_HAND, False)
        for index in range(sitting.decisions - 1, first - 1, -1):
            won = _try_options(sitting, seats, decisions[index], won)
        copy_memories(sitting.game, seats, sitting.table, AFTER_THE_HAND, True)
        sitting.won += won
        sitting.hand += 1


@kernel
def _play_hand(sitting: Record, seats: Array, decisions: Array) -> float:
    common = common_at(sitting.table + sitting.game.common_offset)
    stream, turn = stream_at(sitting.bot_key, sitting.number, -1 - sitting.hand), 0
    while common.to_act != NOBODY:
        action = ask(sitting.game, seats[common.to_act], sitting.table, _turn_number(sitting, turn))
        if common.to_act == sitting.subject and sitting.decisions < len(decisions):
            decision = decisions[sitting.decisions]
            call_address(sitting.describe, sitting.table, decisions[sitting.decisions :].ctypes.data)
            decision.turn, decision.answer = turn, action
            sitting.decisions += 1
            draw = uniform(stream, turn)
            if draw < sitting.exploration:
                action = decision.options[_some_bit(decision.open, draw / sitting.exploration)]
        sitting.played[turn] = play_answer(sitting.game, sitting.table, action)
        turn += 1
    tell_result(sitting.game, seats, sitting.table)
    return common.won[sitting.subject]


@inlined
def _try_options(sitting: Record, seats: Array, decision: Record, won: float) -> float:
    """`won` is what the action played here leads to. Returns what the bot's own answer leads to."""
    played = sitting.played[decision.turn]
    own = won if played == decision.answer else _play_line(sitting, seats, decision.turn, decision.answer)
    options = decision.open
    while options:
        action = decision.options[lowest_bit(options)]
        if action == played or action == decision.answer:
            value = won if action == played else own
        else:
            value = _play_line(sitting, seats, decision.turn, action)
        decision.gains[lowest_bit(options)] = value - own
        options &= options - 1
    return own


@kernel
def _play_line(sitting: Record, seats: Array, branch: int, action: int) -> int:
    game, line = sitting.game, sitting.line
    copy_table(game, line, sitting.dealt)
    copy_memories(game, seats, line, BEFORE_THE_HAND, True)
    common, turn = common_at(line + game.common_offset), 0
    while common.to_act != NOBODY:
        seat, answer = seats[common.to_act], action
        if turn > branch or seat.remembers:
            answer = ask(game, seat, line, _turn_number(sitting, turn))
        played = sitting.played[turn] if turn < branch else action if turn == branch else answer
        play_answer(game, line, played)
        turn += 1
    tell_result(game, seats, line)
    return common.won[sitting.subject]


@inlined
def _turn_number(sitting: Record, turn: int) -> int:
    return sitting.hand * _MAX_TURNS + turn


@inlined
def _some_bit(bits: int, share: float) -> int:
    for _ in range(int(share * count_bits(bits))):
        bits &= bits - 1
    return lowest_bit(bits)
