"""Every hand of five-card draw, and its exact chance of being held after the usual exchange."""

from math import comb, lcm

import numpy as np

from arena.cards.poker import CLASS_SHIFT, CLASSES, FIVE_OF_A_KIND
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Array, kernel
from arena.games.draw.exchange import MAX_DISCARDS, PROSPECTS, usual_exchange
from arena.games.draw.quality.subsets import PARTS, WHOLE, all_hands, alternating, find_parts, new_part_sums
from arena.games.draw.ranking import HAND_SIZE, Pack, five_card_value


class DrawCensus:
    """Its arrays, and the weights that its methods take, have an item for each hand_number."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.hands = all_hands(pack.size)
        self.values = np.zeros(len(self.hands), np.int32)
        self.discards, self.prospects = np.zeros((2, len(self.hands)), np.int8)
        _judge_hands(self.hands, pack.wild, pack.five_of_a_kind, self.values, self.discards, self.prospects)
        self.draws = np.array([comb(pack.size - HAND_SIZE, count) for count in range(MAX_DISCARDS + 1)])
        """The number of ways to replace each number of cards."""

    @property
    def every_hand(self) -> Array:
        return np.ones(len(self.hands), np.int64)

    @property
    def wild_hands(self) -> Array:
        """1 for each hand with a wild card."""
        is_wild = np.array([self.pack.wild >> card & 1 for card in range(self.pack.size)], bool)
        return np.asarray(is_wild[self.hands].any(axis=1), np.int64)

    def exchanged(self, weights: Array) -> Array:
        """Whole numbers in proportion to each hand's chance, once hands dealt with these weights draw."""
        part_sums, entries, after = new_part_sums(), np.zeros(PARTS, np.int64), np.zeros_like(weights)
        _spread_draws(self.hands, self.discards, weights, lcm(*self.draws) // self.draws, part_sums, entries)
        _collect_draws(self.hands, part_sums, entries, after)
        return after

    def by_class(self, weights: Array) -> dict[str, int]:
        """From the best class that the pack allows, down."""
        classes = FIVE_OF_A_KIND + bool(self.pack.wild and self.pack.five_of_a_kind)
        totals = np.bincount(self.values >> CLASS_SHIFT, weights, classes)
        return {CLASSES[each]: int(totals[each]) for each in reversed(range(classes))}

    def by_prospect(self, weights: Array) -> dict[str, int]:
        """The hands without a pair that draw one card."""
        totals = np.bincount(self.prospects, weights, len(PROSPECTS))
        return {PROSPECTS[each]: int(totals[each]) for each in reversed(range(1, len(PROSPECTS)))}

    def least_values_beating(self, weights: Array, shares: list[float]) -> list[int]:
        """For each share, the lowest value that beats so much of the weight. Equals count half."""
        values, groups = np.unique(self.values, return_inverse=True)
        beaten = shares_below(np.bincount(groups, weights))
        return values[np.searchsorted(beaten, shares)].tolist()


def shares_below(totals: Array) -> Array:
    """For each total, the share of their sum that lies before its middle."""
    return (totals.cumsum() - totals / 2) / totals.sum()


@kernel
def _judge_hands(
    hands: Array, wild: int, five_of_a_kind: bool, values: Array, discards: Array, prospects: Array
) -> None:
    for number in range(len(hands)):
        value = five_card_value(hands[number], wild, five_of_a_kind)
        values[number] = value
        discards[number], prospects[number] = usual_exchange(hands[number], value, wild)


@kernel
def _spread_draws(
    hands: Array, discards: Array, weights: Array, each_draw: Array, part_sums: Array, entries: Array
) -> None:
    """Fills `part_sums` so that a hand's parts add up to its weight: a draw holds no discard."""
    for number in range(len(hands)):
        if weights[number]:
            find_parts(hands[number], entries)
            kept, amount = WHOLE ^ discards[number], weights[number] * each_draw[count_bits(discards[number])]
            for part in range(PARTS):
                if part & kept == kept:
                    part_sums[entries[part]] += alternating(part ^ kept) * amount


@kernel
def _collect_draws(hands: Array, part_sums: Array, entries: Array, after: Array) -> None:
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        for part in range(PARTS):
            after[number] += part_sums[entries[part]]
