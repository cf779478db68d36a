"""`arena.equity`, for people and for bots. It is one function for hold'em and brag, so it lies in neither."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.extending import overload

from arena.cards.brag import HAND_SIZE, BragRanking, values_by_mask
from arena.cards.masks import ALL_RANKS, RANK_COUNT, SUIT_COUNT, mask_of
from arena.cards.notation import as_cards, require_different
from arena.cards.ranges import is_range, ranges_of
from arena.cards.showdowns import POKER, count_showdowns, exact_shares, find_shares, sampled_shares
from arena.cards.values import mask_maker
from arena.compiling.kernel import Array, Record, dual, layout, refusal
from arena.compiling.pointers import SharedRecord, address_of
from arena.errors import ArenaError

Cards = str | Sequence[int]
Holding = list[int] | str
"""Known cards, or the text of a range."""
MAX_OPPONENTS = 9
BOT_SAMPLES = 1000
FULL_SAMPLES = 2_000_000
_MOST_VALUES = 100_000_000
"""Valuing so many hands takes about a second. A count, unlike a clock, decides the same on every machine."""
_MOST_GROUPED = 5000
"""Deals of ranges before the flop. More would make too many groups to count, even at 24 to a group."""
_NO_DEAL = "The cards and the ranges leave no way to deal all the hands, or too few for so many samples."
_USUAL = BragRanking()
_usual_ranking = SharedRecord("arena_usual_brag_ranking", layout(("address", "i8")))
_usual_ranking_record = _usual_ranking.get


def load_usual_brag_ranking() -> None:
    """Lets compiled bots ask for equity in brag."""
    _usual_ranking.attach(np.array([address_of(values_by_mask(_USUAL))], np.int64))


class Equities(NamedTuple):
    """Each holding's share, from 0 to 100. What is left of 100 is the random hands'."""

    shares: list[float]
    is_exact: bool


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

    def equity(self, samples: int | None) -> float:
        """One's own, from 0 to 100."""
        if samples is None:
            return self.equities().shares[0]
        own = np.zeros(1)
        if not find_shares(*self._arguments(), samples, own):
            raise ArenaError(_NO_DEAL)
        return 100 * float(own[0])

    def equities(self) -> Equities:
        """Exact wherever that takes up to about a second. Otherwise all come from the same samples."""
        arguments = self._arguments()
        hands, ranges, rest = arguments[0], arguments[1], arguments[2:]
        allowed, shares = _MOST_VALUES / (len(hands) + self.unknown), np.zeros(len(hands))
        groups = _deals_up_to_suit(hands, ranges) if len(ranges) and not self.board else []
        if groups and len(groups) * count_showdowns(groups[0][0], ranges[:0], *rest) <= allowed:
            for deal, chance in groups:
                part = np.zeros(len(hands))
                exact_shares(deal, ranges[:0], *rest, part)
                shares += chance * part
            return Equities((100 * shares).tolist(), is_exact=True)
        is_exact = count_showdowns(*arguments) <= allowed
        if not (
            exact_shares(*arguments, shares) if is_exact else sampled_shares(*arguments, FULL_SAMPLES, shares)
        ):
            raise ArenaError(_NO_DEAL)
        return Equities((100 * shares).tolist(), is_exact)

    def _arguments(self) -> tuple[Array, Array, int, int, int]:
        is_brag = _size(self.holdings[0]) == HAND_SIZE
        ranking = address_of(values_by_mask(self.brag)) if is_brag else POKER
        return *_as_arrays(self.holdings), mask_of(self.board), self.unknown, ranking


def _deals_up_to_suit(hands: Array, ranges: Array) -> list[tuple[Array, float]]:
    """One of each group of deals that differ only by the names of the suits, with the group's chance.

    It is empty if the deals are too many to list.
    """
    dead = int(np.bitwise_or.reduce(hands))
    listed = iter(ranges)
    choices = [[(hand, 1.0)] if hand else _unblocked(next(listed), dead) for hand in hands.tolist()]
    if prod(map(len, choices)) > _MOST_GROUPED:
        return []
    deals: dict[Any, tuple[int, ...]] = {}
    weights: defaultdict[Any, float] = defaultdict(float)
    for choice in product(*choices):
        deal, own_weights = zip(*choice, strict=True)
        if sum(deal).bit_count() == 2 * len(deal):  # no card is in two hands
            suits = (
                tuple(hand >> RANK_COUNT * suit & ALL_RANKS for hand in deal) for suit in range(SUIT_COUNT)
            )
            group = tuple(sorted(suits))
            deals[group] = deal
            weights[group] += prod(own_weights)
    total = sum(weights.values())
    return [(np.array(deal, np.int64), weights[group] / total) for group, deal in deals.items()]


def _unblocked(held: Record, dead: int) -> list[tuple[int, float]]:
    """A range's hands that hold no dead card, with their weights."""
    weighted = zip(held["hands"].tolist(), held["weights"].tolist(), strict=True)
    return [(hand, weight) for hand, weight in weighted if weight and not hand & dead]


def _size(holding: Holding) -> int:
    return 2 if isinstance(holding, str) else len(holding)


def _as_arrays(holdings: list[Holding]) -> tuple[Array, Array]:
    """The hands and the ranges, as `find_shares` takes them."""
    hands = np.array([0 if isinstance(each, str) else mask_of(each) for each in holdings], np.int64)
    return hands, ranges_of(tuple(each for each in holdings if isinstance(each, str)))


def equity(
    cards: Cards,
    board: Cards = (),
    against: int | str | Sequence[Cards] = 1,
    samples: int | None = BOT_SAMPLES,
) -> float:
    """A hand's expected share of the pot at a showdown, from 0 to 100.

    Two cards are hold'em, and three are brag without wild cards. `against` is a number of random hands, or a
    hand, or a list of hands. In hold'em any hand may be a range, such as "QQ+, AKs". It is exact where that
    is no more work than `samples`. With `samples=None` it is exact wherever that takes up to about a second.
    """
    if samples is not None and samples < 1:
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
    if isinstance(samples, types.NoneType):
        raise refusal("`samples` must be a number in a compiled bot.")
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
        own = np.zeros(1)
        if not find_shares(hands, ranges, shared, unknown, ranking, samples, own):
            raise ValueError(_NO_DEAL)
        return 100 * float(own[0])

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
