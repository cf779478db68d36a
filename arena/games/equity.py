"""`arena.equity`, for people and for bots. It is one function for hold'em and brag, so it lies in neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numba.extending import overload

from arena.cards.masks import card_bit, mask_of
from arena.cards.notation import DECK_SIZE, parse_cards, require_different
from arena.cards.showdowns import POKER, exact_share, sampled_share
from arena.compiling.kernel import dual, layout
from arena.compiling.pointers import SharedRecord, address_of
from arena.errors import ArenaError
from arena.games.brag.ranking import HAND_SIZE, BragRanking, values_by_mask

Cards = str | Sequence[int]
MAX_OPPONENTS = 9
BOT_SAMPLES = 1000
_USUAL = BragRanking()
_usual_ranking = SharedRecord("arena_usual_brag_ranking", layout(("address", "i8")))
_usual_ranking_record = _usual_ranking.get


def load_usual_brag_ranking() -> None:
    """Lets compiled bots ask for equity in brag."""
    _usual_ranking.attach(np.array([address_of(values_by_mask(_USUAL))], np.int64))


@dataclass(frozen=True)
class Showdown:
    """A hand of two cards (hold'em) or three (brag), and those that it is to meet."""

    hand: list[int]
    board: list[int]
    known: list[list[int]]
    unknown: int
    brag: BragRanking = _USUAL

    def __post_init__(self) -> None:
        size = len(self.hand)
        if size not in (2, HAND_SIZE) or any(len(other) != size for other in self.known):
            raise ArenaError("Every hand needs two cards for hold'em, or three for brag.")
        if len(self.board) not in ((0, 3, 4, 5) if size == 2 else (0,)):
            raise ArenaError(
                f"A board has 0, 3, 4 or 5 cards in hold'em and none in brag, not {len(self.board)}."
            )
        if self.unknown < 0 or not 1 <= len(self.known) + self.unknown <= MAX_OPPONENTS:
            raise ArenaError(f"There can be 1 to {MAX_OPPONENTS} opponents.")
        require_different([*self.hand, *self.board, *(card for other in self.known for card in other)])

    def equity(self, samples: int) -> float:
        """From 0 to 100. It is exact where every hand is known."""
        ranking = address_of(values_by_mask(self.brag)) if len(self.hand) == HAND_SIZE else POKER
        hand, board = mask_of(self.hand), mask_of(self.board)
        known = np.array([mask_of(other) for other in self.known], np.int64)
        if self.unknown == 0:
            return 100 * exact_share(hand, board, known, ranking)
        return 100 * sampled_share(hand, board, known, self.unknown, ranking, samples)


def equity(
    cards: Cards, board: Cards = (), against: int | Sequence[Cards] = 1, samples: int = BOT_SAMPLES
) -> float:
    """A hand's expected share of the pot at a showdown, from 0 to 100.

    Two cards are hold'em, and three are brag without wild cards. `against` is a number of random hands,
    which are sampled, or a list of hands, for an exact answer. A compiled bot can give only a number.
    """
    if samples < 1:
        raise ArenaError(f"Equity needs at least one sample, not {samples}.")
    if isinstance(against, int | Integral):
        return Showdown(as_cards(cards), as_cards(board), [], int(against)).equity(samples)
    known = [as_cards(other) for other in ([against] if isinstance(against, str) else against)]
    return Showdown(as_cards(cards), as_cards(board), known, 0).equity(samples)


def as_cards(cards: Any) -> list[int]:
    if isinstance(cards, str):
        return list(parse_cards(cards))
    if all(isinstance(card, str) for card in cards):
        return list(parse_cards(" ".join(cards)))
    if not all(isinstance(card, Integral) and 0 <= int(card) < DECK_SIZE for card in cards):
        raise ArenaError(f"{cards!r:.60} are not cards.")
    return [int(card) for card in cards]


@overload(equity, strict=False)
def _compiled_equity(cards: Any, board: Any = (), against: Any = 1, samples: Any = BOT_SAMPLES) -> Any:
    has_board = not (board == () or getattr(board, "value", None) == () or getattr(board, "count", None) == 0)
    shared_mask = _mask if has_board else _no_cards

    def compiled(cards: Any, board: Any = (), against: Any = 1, samples: Any = BOT_SAMPLES) -> float:
        if not (2 <= len(cards) <= HAND_SIZE and 1 <= against <= MAX_OPPONENTS and samples >= 1):
            raise ValueError("equity needs two or three cards, 1 to 9 opponents and a sample")
        ranking = _usual_ranking_record().address if len(cards) == HAND_SIZE else POKER
        return 100 * sampled_share(
            _mask(cards), shared_mask(board), np.zeros(0, np.int64), against, ranking, samples
        )

    return compiled


@dual
def _mask(cards: Any) -> int:
    mask = 0
    for card in cards:
        mask |= card_bit(np.int64(card))  # type: ignore[arg-type]
    return mask


@dual
def _no_cards(cards: Any) -> int:
    return 0
