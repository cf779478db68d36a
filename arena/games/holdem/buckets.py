"""Hold'em's buckets: each starting hand, and after the flop a hand's quality, its draw and the board."""

from arena.cards.masks import RANK_COUNT, SUIT_COUNT, card_bit, ranks_among, ranks_in_suit
from arena.compiling.bits import count_bits, highest_bit
from arena.compiling.kernel import dual, inlined, kernel
from arena.games.buckets import EVEN, FINE, FINEST, STRETCHED
from arena.games.holdem.draws import has_flush_draw, straight_ranks

STARTING_HANDS = RANK_COUNT * RANK_COUNT
_DRAWS = 4
_OPEN_ENDED, _FLUSH_DRAW = 2, 3  # after no draw and a gutshot
_TEXTURES = 36
_EARLIER_BOARDS = 12
_QUEEN, _ACE = 10, 12


@dual
def bucket_count(board_cards: int, steps: int, detail: int) -> int:
    if detail == EVEN:
        return steps
    if board_cards == 0:
        return STARTING_HANDS
    if detail == STRETCHED:
        return steps
    return (
        steps * _TEXTURES * (_DRAWS if board_cards < 5 else 1) * (_EARLIER_BOARDS if detail == FINEST else 1)
    )


@dual
def starting_hand(first: int, second: int) -> int:
    """Its place in the 13 by 13 grid, from the aces: suited hands lie above the diagonal."""
    high, low = _ACE - max(first, second) // SUIT_COUNT, _ACE - min(first, second) // SUIT_COUNT
    return high * RANK_COUNT + low if first % SUIT_COUNT == second % SUIT_COUNT else low * RANK_COUNT + high


@kernel
def hand_kind(holding: int, board: int, last_card: int, detail: int) -> int:
    """What quality leaves out, for FINE or FINEST detail."""
    before = board ^ card_bit(last_card)
    if count_bits(board) == 5:
        kind = _river_texture(board, before)
    else:
        kind = _early_texture(board) * _DRAWS + draw_of(holding, board)
    if detail == FINE:
        return kind
    if count_bits(board) == 3:  # whether one has paired the board, and how many overcards one holds
        above = count_bits(ranks_among(holding) >> highest_bit(ranks_among(board)) + 1)
        return kind * _EARLIER_BOARDS + 3 * count_bits(ranks_among(holding) & ranks_among(board)) + above
    return kind * _EARLIER_BOARDS + 3 * (is_paired(before) + 2 * _is_connected(before)) + high_card(before)


@inlined
def _early_texture(board: int) -> int:
    suited = min(most_suited(board), 3) - 1
    return ((is_paired(board) * 3 + suited) * 2 + _is_connected(board)) * 3 + high_card(board)


@inlined
def _river_texture(board: int, before: int) -> int:
    """A river that tops the board, or brings a flush or a straight, changes what the earlier bets meant."""
    suited = min(max(most_suited(board) - 2, 0), 2)
    connected = min(max(most_connected(board) - 2, 0), 2)
    changes = (
        highest_bit(ranks_among(board)) > highest_bit(ranks_among(before))
        or (suited > 0 and most_suited(board) > most_suited(before))
        or (connected > 1 and most_connected(board) > most_connected(before))
    )
    return ((is_paired(board) * 3 + suited) * 3 + connected) * 2 + changes


@inlined
def draw_of(holding: int, board: int) -> int:
    return _FLUSH_DRAW if has_flush_draw(holding, board) else min(straight_ranks(holding, board), _OPEN_ENDED)


@inlined
def is_paired(board: int) -> bool:
    return count_bits(ranks_among(board)) < count_bits(board)


@inlined
def _is_connected(board: int) -> bool:
    return most_connected(board) >= 3


@inlined
def high_card(board: int) -> int:
    top = highest_bit(ranks_among(board))
    return (top >= _QUEEN) + (top == _ACE)


@inlined
def most_suited(board: int) -> int:
    most = 0
    for suit in range(SUIT_COUNT):
        most = max(most, count_bits(ranks_in_suit(board, suit)))
    return most


@inlined
def most_connected(board: int) -> int:
    """The most of its ranks that lie within one straight."""
    ranks = ranks_among(board)
    ranks, most = ranks << 1 | ranks >> _ACE, 0
    for low in range(RANK_COUNT - 3):
        most = max(most, count_bits(ranks >> low & 0b11111))
    return most
