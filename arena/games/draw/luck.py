"""Measures the luck of a deal, which includes each seat's replacements.

Both terms compare a seat with the others by a rule that treats all alike, so their expectation is zero.
"""

from arena.compiling.bits import count_bits
from arena.compiling.kernel import Record, kernel
from arena.games.betting.pots import best_hands
from arena.games.betting.seats import holds
from arena.games.draw.exchange import usual_exchange
from arena.games.draw.hands import fill_hand, public_figures


@kernel
def measure_luck(table: Record) -> None:
    """Who would win if all made the usual exchange and showed; and who starts with a hand worth betting."""
    betting, total_strength = table.spot.betting, 0.0
    for seat in range(betting.seats):
        if holds(betting.dealt, seat):
            discards = usual_exchange(table.hands[seat], table.values[seat], table.spot.wild)[0]
            table.trial_values[seat] = fill_hand(table, seat, discards, table.trial_hand)
            table.trial_strengths[seat] = (public_figures(table, seat)[0] / 100) ** betting.players_dealt
            total_strength += table.trial_strengths[seat]
    best, players = best_hands(betting.dealt, table.trial_values), betting.players_dealt
    for seat in range(betting.seats):
        if holds(betting.dealt, seat):
            table.luck[seat, 0] += betting.big_blind * (players * holds(best, seat) / count_bits(best) - 1)
            table.luck[seat, 1] += betting.big_blind * (
                players * table.trial_strengths[seat] - total_strength
            )
