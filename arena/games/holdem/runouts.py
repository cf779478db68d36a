"""Hold'em's buckets at RUNOUT detail, which tell boards apart by what their last card changed.

A bucket is a number with several digits. The lowest is the step of the hand's quality, and the rest follow
in order of importance. So a decision that seldom arises can keep just the low digits, by a remainder.
Stored strategies depend on every digit.
"""

from itertools import accumulate
from operator import mul

from arena.cards.masks import RANK_COUNT, card_bit, ranks_among
from arena.compiling.bits import count_bits, highest_bit, lowest_bit
from arena.compiling.kernel import inlined, kernel
from arena.games.buckets import RUNOUT, strength_step
from arena.games.holdem.buckets import (
    STARTING_HANDS,
    draw_of,
    high_card,
    is_paired,
    most_connected,
    most_suited,
)

_BASES = {3: (4, 3, 3, 4, 3, 3), 4: (4, 4, 4, 2, 3, 3, 3), 5: (4, 4, 2, 3, 3, 2)}
"""Of the digits above the step, by the size of the board."""
_ACE = RANK_COUNT - 1


def runout_counts(board_cards: int, steps: int) -> list[int]:
    """How many buckets there are with one digit, with two, and so on."""
    return list(accumulate(_BASES[board_cards], mul, initial=steps)) if board_cards else [STARTING_HANDS]


@kernel
def runout_bucket(holding: int, board: int, turn: int, last: int, quality: float, steps: int) -> int:
    """From the flop on. `last` is the board's last card, and `turn` the one before it."""
    before = board ^ card_bit(last)
    if count_bits(board) == 3:
        kind = _flop_kind(holding, board)
    elif count_bits(board) == 4:
        kind = _turn_kind(holding, board, before)
    else:
        kind = _river_kind(board, before, before ^ card_bit(turn))
    return kind * steps + strength_step(quality, steps, RUNOUT)


@inlined
def _flop_kind(holding: int, board: int) -> int:
    ranks = ranks_among(board)
    kind = min(lowest_bit(ranks) // 3, 2)
    kind = kind * 3 + _made(holding, board)
    kind = kind * 4 + (3 if is_paired(board) else min(_straights_open(board), 2))
    kind = kind * 3 + high_card(board)
    kind = kind * 3 + most_suited(board) - 1
    return kind * 4 + draw_of(holding, board)


@inlined
def _turn_kind(holding: int, board: int, flop: int) -> int:
    kind = _made(holding, board)
    kind = kind * 3 + high_card(flop)
    kind = kind * 3 + _straight_change(board, flop)
    kind = kind * 2 + is_paired(flop)
    kind = kind * 4 + _last_rank(board, flop)
    kind = kind * 4 + _danger(board, flop)
    return kind * 4 + draw_of(holding, board)


@inlined
def _river_kind(board: int, before: int, flop: int) -> int:
    # Whether the flop's flush draw missed, or which way three of a suit came.
    flop_was_suited = most_suited(flop) >= (3 if most_suited(before) >= 3 else 2)
    kind = flop_was_suited * 3 + high_card(flop)
    kind = kind * 3 + _straight_change(board, before)
    kind = kind * 2 + is_paired(before)
    kind = kind * 4 + _last_rank(board, before)
    return kind * 4 + _danger(board, before)


@inlined
def _danger(board: int, before: int) -> int:
    """No flush; three of a suit already; the third just now; or one card makes a flush or a straight."""
    if most_suited(board) >= 4 or most_connected(board) >= 4:
        return 3
    if most_suited(board) == 3:
        return 1 if most_suited(before) == 3 else 2
    return 0


@inlined
def _last_rank(board: int, before: int) -> int:
    """The last card pairs the board; or it is the highest, the second highest, or lower."""
    new = ranks_among(board) ^ ranks_among(before)
    if not new:
        return 0
    return min(count_bits(ranks_among(board) >> highest_bit(new)), 3)


@inlined
def _straight_change(board: int, before: int) -> int:
    """No straight is possible; one is, and the last card added little; or it added much."""
    if _straights_open(board) == 0:
        return 0
    brings_four = most_connected(board) >= 4 > most_connected(before)
    return 2 if brings_four or _straights_open(board) >= _straights_open(before) + 2 else 1


@inlined
def _straights_open(board: int) -> int:
    """How many straights have three of its ranks."""
    ranks = ranks_among(board)
    ranks, count = ranks << 1 | ranks >> _ACE, 0
    for low in range(RANK_COUNT - 3):
        count += count_bits(ranks >> low & 0b11111) >= 3
    return count


@inlined
def _made(holding: int, board: int) -> int:
    """No pair of one's own; none, but a card above the board; or a pair."""
    own, shared = ranks_among(holding), ranks_among(board)
    if own & shared or count_bits(own) == 1:
        return 2
    return 1 if highest_bit(own) > highest_bit(shared) else 0
