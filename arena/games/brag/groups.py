"""Groups traditional brag's lines of betting by what matters, at four levels of detail.

Saved strategies and replies are played by these numbers, so a change needs a new kind of file.
"""

from typing import Any

from arena.compiling.kernel import dual
from arena.games.actions import KIND_MASK
from arena.games.betting.actions import CALLS, RAISES
from arena.games.betting.seats import holds, seat_count, without
from arena.games.brag.actions import LOOKS
from arena.games.buckets import add_to_hash

_BITS = 3
_MOST = (1 << _BITS) - 1
"""A count for each seat is kept in so many bits of one number, since this code may not allocate."""


@dual
def line_groups(view: Any) -> tuple[int, int, int, int]:
    """The first three tell more lines apart, given those before. The last is the whole line by itself.

    A blind bet says nothing of the cards, so only bets that were made after looking count as strength.
    """
    ante, own, seats = view.big_blind, view.seat, view.seats
    moves, blind = view.actions, view._blind
    bets = raises = line = 0
    for index in range(len(moves) - 1, -1, -1):
        move = moves[index]
        kind = move.action.code & KIND_MASK
        if kind == LOOKS:
            blind |= 1 << move.seat
        elif holds(view._live & ~blind, move.seat):
            bets = _counted(bets, move.seat)
            raises = _counted(raises, move.seat) if kind == RAISES else raises
        line = add_to_hash(line, kind)
        if kind == RAISES:
            line = add_to_hash(line, _size(move.paid * (2 if holds(blind, move.seat) else 1) // ante))

    most_bets = most_raises = in_turn = 0
    for step in range(seats):
        seat = (own + step) % seats
        if holds(view._live, seat):
            made, raised = _count(bets, seat), min(_count(raises, seat), 2)
            in_turn = add_to_hash(in_turn, 0 if view.is_blind(seat) else 1 + _doublings(made) + 4 * raised)
            if step:
                most_bets, most_raises = max(most_bets, made), max(most_raises, raised)

    rivals, size, pot = view.players_in - 1, _size(view.stake // ante), min(view.pot // ante, 10**9)
    blind_rivals = seat_count(without(view._blind & view._live, own))
    table = add_to_hash(view.players_dealt, blind != 0)

    rough = add_to_hash(add_to_hash(table, view.street // 3), (size + 1) // 2)
    rough = add_to_hash(add_to_hash(rough, min(rivals, 2)), (blind_rivals > 0) + (blind_rivals == rivals))
    rough = add_to_hash(rough, (most_bets > 0) + (most_raises > 0))

    plain = add_to_hash(add_to_hash(view.street, rivals), blind_rivals)
    plain = add_to_hash(add_to_hash(plain, size), _doublings(view.pot // view.stake))
    plain = add_to_hash(add_to_hash(plain, most_raises), _doublings(most_bets))
    plain = add_to_hash(plain, (_count(bets, own) > 0) + (_count(raises, own) > 0))

    close = add_to_hash(add_to_hash(in_turn, seat_count(view._waiting)), _doublings(pot**2))
    return rough, plain, close, add_to_hash(add_to_hash(line, view.players_dealt), blind != 0)


@dual
def has_news(view: Any) -> bool:
    """False where the seat has looked and bet, and the others have since dropped or stayed blind."""
    moves = view.actions
    for index in range(len(moves) - 1, -1, -1):
        move = moves[index]
        kind = move.action.code & KIND_MASK
        if move.seat == view.seat:
            return kind == LOOKS or view.blind
        if kind == RAISES or (kind == CALLS and not view.is_blind(move.seat)):
            return True
    return True


@dual
def bets_and_raises(view: Any) -> tuple[int, int]:
    """The seat's own bets since anyone last looked, and everyone's raises."""
    bets = raises = 0
    for move in view.actions:
        kind = move.action.code & KIND_MASK
        bets = 0 if kind == LOOKS else bets + (move.seat == view.seat)
        raises += kind == RAISES
    return bets, raises


@dual
def _size(stake: int) -> int:
    """Sizes grow by √2, and begin at 5, 7 and 10 antes, which are raises that the solver tries.

    So a raise between two of those is taken for the smaller. Staying too often costs far less than dropping.
    """
    return _doublings(min(stake, 10**9) ** 2 // 24)


@dual
def _count(counts: int, seat: int) -> int:
    return counts >> _BITS * seat & _MOST


@dual
def _counted(counts: int, seat: int) -> int:
    return counts + (1 << _BITS * seat) if _count(counts, seat) < _MOST else counts


@dual
def _doublings(number: int) -> int:
    """The number of its binary digits, which numba's integers don't give."""
    digits = 0
    while number > 0:
        digits, number = digits + 1, number >> 1
    return digits
