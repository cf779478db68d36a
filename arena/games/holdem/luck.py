"""Measures luck as the pot times the change in equity that each deal of cards brings.

The expected change is zero whatever the bots do.
"""

from arena.compiling.kernel import Record, inlined, kernel
from arena.games.betting.pots import stake_in_pot
from arena.games.betting.seats import holds
from arena.games.holdem.equities import estimate_equities


@kernel
def measure_hole_luck(table: Record) -> None:
    betting = table.spot.betting
    for seat in range(betting.seats):
        table.equities[seat] = 1 / betting.players_dealt
    measure_luck(table)


@kernel
def update_equities(table: Record) -> None:
    """Before a deal: folds since the last one have changed the equities, which mustn't count as luck."""
    if table.equities_live != table.spot.betting.live:
        estimate_equities(table, 1)


@kernel
def measure_luck(table: Record) -> None:
    """After a deal, with the equities still as they were before it."""
    _credit_equities(table, -1)
    estimate_equities(table, 0)
    _credit_equities(table, 1)


@inlined
def _credit_equities(table: Record, sign: int) -> None:
    betting = table.spot.betting
    for seat in range(betting.seats):
        if holds(betting.live, seat):
            table.luck[seat, betting.street] += sign * table.equities[seat] * stake_in_pot(betting, seat)
