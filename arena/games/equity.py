"""`arena.equity`, for people and for bots. It is one function for hold'em and brag, so it lies in neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from arena.cards.masks import mask_of
from arena.cards.notation import as_cards, require_different
from arena.cards.ranges import is_range, ranges_of
from arena.cards.showdowns import NO_DEAL, POKER, is_exact, share
from arena.cards.values import mask_maker
from arena.compiling.kernel import Array, dual, layout, refusal
from arena.compiling.pointers import SharedRecord, address_of
from arena.errors import ArenaError
from arena.games.brag.ranking import HAND_SIZE, BragRanking, values_by_mask

Cards = str | Sequence[int]
Holding = list[int] | str
"""Known cards, or the text of a range."""
MAX_OPPONENTS = 9
BOT_SAMPLES = 1000
_NO_DEAL = "The cards and the ranges leave no way to deal all the hands, or too few for so many samples."
_USUAL = BragRanking()
_usual_ranking = SharedRecord("arena_usual_brag_ranking", layout(("address", "i8")))
_usual_ranking_record = _usual_ranking.get


def load_usual_brag_ranking() -> None:
    """Lets compiled bots ask for equity in brag."""
    _usual_ranking.attach(np.array([address_of(values_by_mask(_USUAL))], np.int64))


@dataclass(frozen=True)
class Showdown:
    """Holdings of two cards (hold'em) or three (brag), with one's own first, and a number of random hands."""

    holdings: list[Holding]
    board: list[int]
    unknown: int
    brag: BragRanking = _USUAL

    def __post_init__(self) -> None:
        sizes = set(map(_size, self.holdings))
        if sizes not in ({2}, {HAND_SIZE}):
            raise ArenaError(
                "Every hand needs two cards for hold'em, or three for brag, which has no ranges."
            )
        if len(self.board) not in ((0, 3, 4, 5) if sizes == {2} else (0,)):
            raise ArenaError(
                f"A board has 0, 3, 4 or 5 cards in hold'em and none in brag, not {len(self.board)}."
            )
        if self.unknown < 0 or not 1 <= len(self.holdings) - 1 + self.unknown <= MAX_OPPONENTS:
            raise ArenaError(f"There can be 1 to {MAX_OPPONENTS} opponents.")
        known = (card for each in self.holdings if not isinstance(each, str) for card in each)
        require_different([*self.board, *known])

    def equity(self, samples: int) -> float:
        """From 0 to 100."""
        is_brag = _size(self.holdings[0]) == HAND_SIZE
        ranking = address_of(values_by_mask(self.brag)) if is_brag else POKER
        if (found := share(*self._arguments(), ranking, samples)) == NO_DEAL:
            raise ArenaError(_NO_DEAL)
        return 100 * found

    def is_exact(self, samples: int) -> bool:
        return is_exact(*self._arguments(), samples)

    def _arguments(self) -> tuple[Array, Array, int, int]:
        return *_as_arrays(self.holdings), mask_of(self.board), self.unknown


def _size(holding: Holding) -> int:
    return 2 if isinstance(holding, str) else len(holding)


def _as_arrays(holdings: list[Holding]) -> tuple[Array, Array]:
    """The hands and the ranges, as `share` takes them."""
    hands = np.array([0 if isinstance(each, str) else mask_of(each) for each in holdings], np.int64)
    return hands, ranges_of(tuple(each for each in holdings if isinstance(each, str)))


def equity(
    cards: Cards, board: Cards = (), against: int | str | Sequence[Cards] = 1, samples: int = BOT_SAMPLES
) -> float:
    """A hand's expected share of the pot at a showdown, from 0 to 100.

    Two cards are hold'em, and three are brag without wild cards. `against` is a number of random hands, or a
    hand, or a list of hands. In hold'em any hand may be a range, such as "QQ+, AKs".
    """
    if samples < 1:
        raise ArenaError(f"Equity needs at least one sample, not {samples}.")
    if isinstance(against, int | Integral):
        return Showdown([as_holding(cards)], as_cards(board), int(against)).equity(samples)
    holdings = [cards, against] if isinstance(against, str) else [cards, *against]
    return Showdown(list(map(as_holding, holdings)), as_cards(board), 0).equity(samples)


def as_holding(given: Any) -> Holding:
    if isinstance(given, Integral):
        raise ArenaError(f"{given} isn't a hand. In a list, write a random hand as 'random'.")
    return given if isinstance(given, str) and is_range(given) else as_cards(given)


@overload(equity, strict=False, prefer_literal=True)
def _compiled_equity(cards: Any, board: Any = (), against: Any = 1, samples: Any = BOT_SAMPLES) -> Any:
    try:
        others = _constant_holdings(against)
        known, ranges = _as_arrays([[], *others])
    except ArenaError as error:
        raise refusal(str(error)) from None
    own_mask, shared_mask, dead = mask_maker(cards), mask_maker(board), int(np.bitwise_or.reduce(known))
    unknown_in = dual((lambda against: 0) if others else (lambda against: against))
    sizes = [_size(each) for each in others] or [2, HAND_SIZE]
    fewest_cards, most_cards = (max(sizes), min(sizes)) if others else sizes

    def compiled(cards: Any, board: Any = (), against: Any = 1, samples: Any = BOT_SAMPLES) -> float:
        hands, shared, unknown = known.copy(), shared_mask(board), unknown_in(against)
        hands[0], opponents = own_mask(cards), len(hands) - 1 + unknown
        if not (
            fewest_cards <= len(cards) <= most_cards and 1 <= opponents <= MAX_OPPONENTS and samples >= 1
        ):
            raise ValueError("equity needs hands of two cards (three in brag), 1 to 9 opponents and a sample")
        if (hands[0] | shared) & dead:
            raise ValueError("a card appears twice")
        ranking = _usual_ranking_record().address if len(cards) == HAND_SIZE else POKER
        found = share(hands, ranges, shared, unknown, ranking, samples)
        if found == NO_DEAL:
            raise ValueError(_NO_DEAL)
        return 100 * found

    return compiled


def _constant_holdings(against: Any) -> list[Holding]:
    """They are read while compiling."""
    if isinstance(against, int | types.Integer | types.Omitted):
        return []
    texts = list(against) if isinstance(against, types.BaseTuple) else [against]
    if not all(isinstance(each, types.StringLiteral) for each in texts):
        raise ArenaError("`against` must be a number, or a range that is written out or is a constant.")
    holdings = [as_holding(each.literal_value) for each in texts]
    require_different(card for each in holdings if not isinstance(each, str) for card in each)
    return holdings
