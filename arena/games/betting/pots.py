"""Paying out the pot. `values` has the strength of each live seat's hand."""

from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Array, Record, inlined, kernel
from arena.games.betting.seats import next_seat, without


@kernel
def award_pots(betting: Record, values: Array) -> None:
    """Each live player contends for as much of everyone's chips as he has matched."""
    contenders, settled, dead = betting.live, 0, betting.dead
    while contenders:
        level = _least_paid(betting, contenders)
        pot, deeper = dead, 0
        for seat in range(betting.seats):
            pot += max(min(betting.paid[seat], level) - settled, 0)
            deeper |= (betting.paid[seat] > level) << seat
        share_pot(betting, pot, best_hands(contenders, values))
        contenders, settled, dead = contenders & deeper, level, 0
    for seat in range(betting.seats):
        betting.stacks[seat] += max(betting.paid[seat] - settled, 0)  # folded chips that nobody matched


@inlined
def _least_paid(betting: Record, seats: int) -> int:
    least = betting.pot
    while seats:
        least = min(least, betting.paid[lowest_bit(seats)])
        seats &= seats - 1
    return least


@inlined
def best_hands(seats: int, values: Array) -> int:
    best, winners = -1, 0
    while seats:
        seat = lowest_bit(seats)
        winners = 0 if values[seat] > best else winners
        best = max(best, values[seat])
        winners |= (values[seat] == best) << seat
        seats = without(seats, seat)
    return winners


@inlined
def share_pot(betting: Record, pot: int, winners: int) -> None:
    """Spare chips go one each to the winners from the button's left."""
    if winners & (winners - 1) == 0:
        betting.stacks[lowest_bit(winners)] += pot
        return
    share, spare = divmod(pot, count_bits(winners))
    seat = betting.button
    for place in range(count_bits(winners)):
        seat = next_seat(winners, seat)
        betting.stacks[seat] += share + (place < spare)


@inlined
def stake_in_pot(betting: Record, seat: int) -> int:
    """The most that a live seat could win of the pot as it stands."""
    chips = betting.dead
    for other in range(betting.seats):
        chips += min(betting.paid[other], betting.paid[seat])
    return chips
