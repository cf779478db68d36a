"""The value of a hand of any size, in a deck of any length, where a set number of its cards must be used.

Cards are masks. Ranks count from 0, and `lowest` is the deck's lowest.
"""

from math import comb

from arena.cards.masks import ALL_RANKS, CHOOSE, RANK_COUNT, SUIT_COUNT, ranks_among, ranks_in_suit
from arena.cards.poker import CLASS_SHIFT, FLUSH, FULL_HOUSE, flush_value, straights_from, value_of_ranks
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Array, inlined, kernel

HAND_SIZE = 5
BOARDS_BY_RANK, PAIRS_BY_RANK = comb(RANK_COUNT + 4, HAND_SIZE), comb(RANK_COUNT + 1, 2)
_DEUCES = sum(1 << RANK_COUNT * suit for suit in range(SUIT_COUNT))
_ACE = RANK_COUNT - 1


@inlined
def in_deck_order(value: int, lowest: int) -> int:
    """In a short deck a flush beats a full house. Doing this twice gives the value back."""
    hand_class = value >> CLASS_SHIFT
    swaps = lowest > 0 and hand_class in (FLUSH, FULL_HOUSE)
    return value ^ (FLUSH ^ FULL_HOUSE) << CLASS_SHIFT if swaps else value


@kernel
def best_five(cards: int, lowest: int, with_flushes: bool) -> int:
    spare = count_bits(cards) - HAND_SIZE
    best = in_deck_order(value_of_ranks(cards, lowest, spare), lowest)
    for suit in range(SUIT_COUNT if with_flushes else 0):
        suited = ranks_in_suit(cards, suit)
        if count_bits(suited) >= HAND_SIZE:
            best = max(best, in_deck_order(flush_value(suited, lowest, spare), lowest))
    return best


@kernel
def best_using(holding: int, board: int, must_use: int, lowest: int, with_flushes: bool) -> int:
    """It tries every way to choose the cards, so the board has five at most."""
    if not must_use:
        return best_five(holding | board, lowest, with_flushes)
    best, from_board, own = 0, min(HAND_SIZE - must_use, count_bits(board)), holding
    while own:
        shared = board
        while count_bits(own) == must_use:
            if count_bits(shared) == from_board:
                best = max(best, best_five(own | shared, lowest, with_flushes))
            if not shared:
                break
            shared = (shared - 1) & board
        own = (own - 1) & holding
    return best


@inlined
def board_by_rank(board: int) -> int:
    """Numbers the boards of five cards, up to their suits."""
    number, size, ranks = 0, 0, ranks_among(board)
    while ranks:
        rank = lowest_bit(ranks)
        for _ in range(count_bits(board >> rank & _DEUCES)):
            size += 1
            number += CHOOSE[rank + size - 1, size]
        ranks &= ranks - 1
    return number


@inlined
def best_using_two(holding: int, board: int, lowest: int, by_pair: Array) -> int:
    """As `best_using`, far sooner. `by_pair` keeps this board's values without a flush, or 0 until needed."""
    best, firsts = 0, holding
    while firsts:
        first = lowest_bit(firsts)
        firsts = seconds = firsts & (firsts - 1)
        while seconds:
            second = lowest_bit(seconds)
            seconds &= seconds - 1
            one, other = first % RANK_COUNT, second % RANK_COUNT
            place = max(one, other) * (max(one, other) + 1) // 2 + min(one, other)
            if by_pair[place] == 0:
                by_pair[place] = best_using(1 << first | 1 << second, board, 2, lowest, False)
            best = max(best, by_pair[place])
    for suit in range(SUIT_COUNT):
        cards = ALL_RANKS << RANK_COUNT * suit
        if count_bits(board & cards) >= 3 and count_bits(holding & cards) >= 2:
            best = max(best, best_using(holding & cards, board & cards, 2, lowest, True))
    return best


@kernel
def lacks_one_for_a_flush(holding: int, board: int, must_use: int) -> bool:
    for suit in range(SUIT_COUNT):
        own, shared = count_bits(ranks_in_suit(holding, suit)), count_bits(ranks_in_suit(board, suit))
        if own >= max(must_use, 1) and (must_use or own) + shared == HAND_SIZE - 1:
            return True
    return False


@kernel
def ranks_for_a_straight(holding: int, board: int, must_use: int, lowest: int) -> int:
    """How many ranks would give it a straight that the board alone doesn't make."""
    own, shared, count = ranks_among(holding), ranks_among(board), 0
    if _straights_using(own, shared, must_use, lowest):
        return 0
    for rank in range(lowest, RANK_COUNT):
        on_board = 0 if must_use else straights_from(shared | 1 << rank, lowest)
        count += _straights_using(own, shared | 1 << rank, must_use, lowest) > on_board
    return count


@inlined
def _straights_using(own: int, shared: int, must_use: int, lowest: int) -> int:
    runs = rest = straights_from(own | shared, lowest)
    while rest and must_use:
        start = lowest_bit(rest)
        rest &= rest - 1
        ranks = (0b11111 << start >> 1 & -1 << lowest) | (start == lowest) << _ACE
        if not count_bits(ranks & ~shared) <= must_use <= count_bits(ranks & own):
            runs ^= 1 << start
    return runs
