"""Poker's betting rounds, under the limit, pot-limit, no-limit and doubling structures."""

from arena.compiling.bits import lowest_bit
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_MASK, SAFE
from arena.games.betting.actions import CALLS, FOLDS, RAISES, RAISES_TO
from arena.games.betting.hand import fold, note_move, pay, risen, small_blind_seat, turn_view_to
from arena.games.betting.layout import DOUBLING, LIMIT, MAX_MOVES, MAX_STREETS, NO_LIMIT, POT_LIMIT
from arena.games.betting.raising import (
    CAPPED,
    NO_CALLERS,
    NO_CHIPS,
    NOT_REOPENED,
    TOO_MANY_MOVES,
    fit_raise,
    offer_raise,
)
from arena.games.betting.seats import holds, next_seat, without
from arena.games.table import MAX_SEATS

# After the last raise, the history must still have room for everyone's turn on every street.
LAST_RAISE = MAX_MOVES - (MAX_STREETS + 2) * MAX_SEATS


@kernel
def open_first_round(betting: Record, stakes: Record) -> None:
    """Posts the blinds. A blind that falls short doesn't lower the stake."""
    seat = betting.button if stakes.structure == DOUBLING else small_blind_seat(betting)
    betting.to_act = betting.button
    betting.stake = 0
    for place in range(betting.players_dealt):
        if stakes.blinds[place]:
            blind = risen(betting, abs(stakes.blinds[place]))
            pay(betting, seat, blind)
            if stakes.blinds[place] > 0 and blind >= betting.stake:
                betting.stake, betting.to_act = blind, seat
        seat = next_seat(betting.dealt, seat)
    betting.bet_count = stakes.opening_bets
    betting.full_raise = _least_bet(betting, stakes)
    if stakes.structure != LIMIT:
        betting.full_raise = max(betting.full_raise, min(risen(betting, stakes.opening_raise), betting.stake))
    _await_everyone(betting)


@inlined
def open_next_round(betting: Record, stakes: Record) -> None:
    betting.street += 1
    betting.to_act = betting.button
    if stakes.structure != DOUBLING:  # where the stake is for the whole hand
        betting.stake = betting.bet_count = 0
        for seat in range(MAX_SEATS):
            betting.bets[seat] = 0
    betting.full_raise = _least_bet(betting, stakes)
    _await_everyone(betting)


@inlined
def _least_bet(betting: Record, stakes: Record) -> int:
    return risen(betting, stakes.bet_sizes[betting.street] if stakes.structure == LIMIT else stakes.min_bet)


@inlined
def _await_everyone(betting: Record) -> None:
    betting.waiting = betting.able
    betting.acted = 0
    # A street that is only dealt out, after an all-in, keeps the raisers of the one before.
    if betting.able & (betting.able - 1) or betting.street == 0:
        betting.raised = 0


@inlined
def offer_next_turn(betting: Record, stakes: Record) -> bool:
    """Turns the view to the next seat that has a decision. False if the round is over."""
    if betting.waiting == 0 or betting.players_in == 1:
        return False
    seat = next_seat(betting.waiting, betting.to_act)
    price = betting.stake
    if without(betting.able, seat) == 0:  # only what the all-in players put in is left to match
        price = _largest_reach(betting, without(betting.live, seat))
        if price <= betting.bets[seat]:
            return False
    betting.to_act = seat
    turn_view_to(betting, seat)
    betting.to_call = min(price - betting.bet, betting.stack)
    least, most = _raise_range(betting, stakes)
    offer_raise(betting, _raise_bar(betting, stakes), least, most)
    return True


@inlined
def _largest_reach(betting: Record, seats: int) -> int:
    """The largest total that any of these seats could bet in this round."""
    largest = 0
    while seats:
        seat = lowest_bit(seats)
        largest = max(largest, betting.bets[seat] + betting.stacks[seat])
        seats &= seats - 1
    return largest


@inlined
def _anyone_can_exceed(betting: Record, seats: int) -> bool:
    while seats:
        seat = lowest_bit(seats)
        if betting.bets[seat] + betting.stacks[seat] > betting.stake:
            return True
        seats &= seats - 1
    return False


@inlined
def _raise_bar(betting: Record, stakes: Record) -> int:
    seat, faced = betting.seat, betting.stake - betting.bet
    if betting.bet_count >= stakes.max_bets[betting.street]:
        return CAPPED
    if betting.stack <= faced:
        return NO_CHIPS
    if holds(betting.acted, seat) and faced < betting.full_raise:
        return NOT_REOPENED
    if not _anyone_can_exceed(betting, without(betting.able, seat)):
        return NO_CALLERS
    return TOO_MANY_MOVES if betting.move_count >= LAST_RAISE else 0


@inlined
def _raise_range(betting: Record, stakes: Record) -> tuple[int, int]:
    all_in = betting.bet + betting.stack
    least = 2 * betting.stake if stakes.structure == DOUBLING else betting.stake + betting.full_raise
    most = least
    if stakes.structure == NO_LIMIT:
        most = all_in
    elif stakes.structure == POT_LIMIT:
        pot_after_calling = betting.pot + betting.stake - betting.bet
        most = max(least, betting.stake + pot_after_calling)
    return min(least, all_in), min(most, all_in)


@inlined
def take_action(betting: Record, stakes: Record, action: int) -> int:
    seat, kind = betting.to_act, action & KIND_MASK
    total, verdict = 0, ACCEPTED
    if action == SAFE:
        kind = FOLDS if betting.to_call else CALLS
    elif kind in (RAISES, RAISES_TO):
        total, verdict = fit_raise(betting, action)
    elif action not in (FOLDS, CALLS):
        return ILLEGAL

    if kind == FOLDS:
        fold(betting, seat)
    elif total:
        _raise(betting, stakes, seat, total)
    else:
        note_move(betting, seat, CALLS, pay(betting, seat, betting.to_call))
    betting.waiting = without(betting.waiting, seat)
    betting.acted |= 1 << seat
    return verdict


@inlined
def _raise(betting: Record, stakes: Record, seat: int, total: int) -> None:
    note_move(betting, seat, RAISES, pay(betting, seat, total - betting.bet))
    increase = betting.stake if stakes.structure == DOUBLING else total - betting.stake
    betting.full_raise = max(betting.full_raise, increase)
    if betting.stake == 0:  # those who checked may raise a first bet, however short
        betting.acted = 0
    betting.stake = total
    betting.bet_count += 1
    betting.waiting = betting.able
