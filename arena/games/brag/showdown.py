"""The end of a hand of brag."""

from arena.compiling.bits import lowest_bit
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.betting.hand import end_hand, note_showdown, throw_in_hands
from arena.games.betting.pots import award_pots, best_hands, share_pot
from arena.games.betting.seats import holds, without
from arena.games.variants.layout import in_variants
from arena.games.variants.steps import end_variant_hand, note_unpaid_stacks


@kernel
def settle(table: Record, contenders: int) -> None:
    """The contenders are the bidders who are left. Equal hands among them split."""
    betting = table.spot.betting
    if betting.players_in > 1:
        for seat in range(betting.seats):
            if holds(betting.live, seat):
                # Every brag player who is still in has bid, so any weak hand shown was a bluff.
                bluffed = holds(betting.entered & ~table.spot.blind, seat) and table.ranked[seat].quality < 50
                note_showdown(betting, seat, bluffed)
    _before_paying(table)
    if table.spot.traditional:
        _award_covered_pots(table, best_hands(contenders, table.values))
    else:
        award_pots(betting, table.values)
    _end_hand(table)


@in_variants(note_unpaid_stacks)
def _before_paying(table: Record) -> None:
    pass


@in_variants(end_variant_hand)
def _end_hand(table: Record) -> None:
    end_hand(table.spot.betting, table.stakes)
    if table.deck.imperfect:
        throw_in_hands(table.deck, table.spot.betting, table.holes)


@inlined
def settle_seen(table: Record, seer: int, bidders: int) -> None:
    seen = lowest_bit(without(bidders, seer))
    settle(table, 1 << (seer if table.values[seer] > table.values[seen] else seen))


@inlined
def _award_covered_pots(table: Record, winners: int) -> None:
    """The winner of each pot meets whoever covered the one before it, and wins a tie."""
    view, betting = table.spot, table.spot.betting
    unpaid = betting.pot
    for cover in range(view.cover_count - 1, -1, -1):
        coverer = int(view.coverers[cover])
        if table.values[coverer] > table.values[lowest_bit(winners)]:
            share_pot(betting, unpaid - view.covered_pots[cover], winners)
            unpaid, winners = view.covered_pots[cover], 1 << coverer
    share_pot(betting, unpaid, winners)
