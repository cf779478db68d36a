"""Measures luck as the pot times the change in equity that each deal of cards brings.

Equity is a seat's share of the showdowns over the ways to finish the board, given every card dealt,
folded ones too. Its expected change is zero whatever the bots do. It is sampled without bias: the unseen
cards are shuffled into a circle, and each run of neighbours finishes the board once. Every card then
appears equally often, which removes most of the sampling error, and makes the turn exact.
"""

import numpy as np

from arena.cards.deck import MAX_CARDS
from arena.cards.masks import card_bit
from arena.cards.poker import poker_value
from arena.cards.streams import philox, uniform
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.betting.pots import stake_in_pot
from arena.games.betting.seats import holds
from arena.games.holdem.layout import BOARD_CARDS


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
        _estimate_equities(table)


@kernel
def measure_luck(table: Record) -> None:
    """After a deal, with the equities still as they were before it."""
    _credit_equities(table, -1)
    _estimate_equities(table)
    _credit_equities(table, 1)


@inlined
def _credit_equities(table: Record, sign: int) -> None:
    betting = table.spot.betting
    for seat in range(betting.seats):
        if holds(betting.live, seat):
            table.luck[seat, betting.street] += sign * table.equities[seat] * stake_in_pot(betting, seat)


@kernel
def _estimate_equities(table: Record) -> None:
    view, deck = table.spot, table.deck
    to_come, unseen = BOARD_CARDS - view.board_count, deck.size - deck.dealt
    circles = table.luck_samples if to_come > 1 else 1
    boards = unseen if to_come else 1
    table.equities[:] = 0
    table.equities_live = view.betting.live
    # The address is one that no shuffle uses, and is the same in each rotation of a duplicate set.
    stream = np.int64(philox(deck.key, MAX_CARDS + to_come, deck.shuffles, deck.deals)[0])
    for circle in range(circles):
        _lay_circle(table, stream + circle, to_come)
        for start in range(boards):
            board = view.board_mask
            for place in range(start, start + to_come):
                board |= table.unseen[place]
            _credit_showdown(table, board, 1 / (circles * boards))


@inlined
def _lay_circle(table: Record, stream: Record, to_come: int) -> None:
    deck, cards = table.deck, table.unseen
    count = deck.size - deck.dealt if to_come else 0
    for place in range(count):
        other = int(uniform(stream, place) * (place + 1)) if to_come > 1 else place
        cards[place] = cards[other]
        cards[other] = card_bit(deck.cards[deck.dealt + place])
    for place in range(to_come):
        cards[count + place] = cards[place]


@inlined
def _credit_showdown(table: Record, board: int, weight: float) -> None:
    seats, best, winners = table.spot.betting.live, 0, 0
    while seats:
        seat = lowest_bit(seats)
        value = poker_value(table.holdings[seat] | board)
        winners = (0 if value > best else winners) | (value >= best) << seat
        best = max(best, value)
        seats &= seats - 1
    share = weight / count_bits(winners)
    while winners:
        table.equities[lowest_bit(winners)] += share
        winners &= winners - 1
