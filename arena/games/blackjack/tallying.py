"""The sums that a table keeps for each seat, from which its results are worked out."""

import math

from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Record, inlined
from arena.games.blackjack.hands import has_natural
from arena.games.blackjack.layout import MAX_COUNT, TENTHS, VALUES


@inlined
def note_count(table: Record) -> None:
    """The true count, rounded down, as the bets are made."""
    view, running = table.spot, 0.0
    table.count = 0
    if not view.shuffled:
        for value in range(2, VALUES):
            running += table.count_values[value] * view.discarded[value]
        true_count = running * DECK_SIZE / (view.shoe_size - view.discard_count)
        table.count = min(max(math.floor(true_count), -MAX_COUNT), MAX_COUNT)


@inlined
def note_result(table: Record, seat: int) -> None:
    tally, bet, won = table.tallies[seat], float(table.spot.bets[seat] * TENTHS), float(table.spot.won[seat])
    tally.wins += won > 0
    tally.losses += won < 0
    tally.naturals += has_natural(table.boxes[seat])
    tally.gained += (won + abs(won)) / 2
    sums = tally.by_count[table.count + MAX_COUNT]
    sums.rounds += 1
    sums.played += bet > 0
    sums.bet += bet
    sums.won += won
    sums.bet_squared += bet * bet
    sums.bet_by_won += bet * won
    sums.won_squared += won * won
