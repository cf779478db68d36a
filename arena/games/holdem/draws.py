"""What one more card could make of a hold'em hand. A draw that lies on the board alone doesn't count."""

from arena.cards.masks import RANK_COUNT, SUIT_COUNT, ranks_among, ranks_in_suit
from arena.cards.poker import straights
from arena.compiling.bits import count_bits
from arena.compiling.kernel import inlined


@inlined
def has_flush_draw(holding: int, board: int) -> bool:
    for suit in range(SUIT_COUNT):
        if ranks_in_suit(holding, suit) and count_bits(ranks_in_suit(holding | board, suit)) == 4:
            return True
    return False


@inlined
def straight_ranks(holding: int, board: int) -> int:
    """How many ranks would give it a straight that is higher than any on the board."""
    ranks, shared, count = ranks_among(holding | board), ranks_among(board), 0
    if straights(ranks):
        return 0
    for rank in range(RANK_COUNT):
        count += straights(ranks | 1 << rank) > straights(shared | 1 << rank)
    return count
