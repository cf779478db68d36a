"""How many poker hands there are of each class, counted through the ranking itself."""

import numpy as np

from arena.cards.masks import ALL_CARDS, next_set
from arena.cards.poker import CLASS_SHIFT, CLASSES, FIVE_OF_A_KIND, poker_value
from arena.compiling.kernel import Array, kernel


def poker_class_counts(size: int) -> dict[str, int]:
    """Among all sets of five, six or seven cards, from the best class down."""
    counts = np.zeros(FIVE_OF_A_KIND, np.int64)
    _count_classes(size, counts)
    return dict(zip(CLASSES[: len(counts)][::-1], counts[::-1].tolist(), strict=True))


@kernel
def _count_classes(size: int, counts: Array) -> None:
    cards = (1 << size) - 1
    while cards <= ALL_CARDS:
        counts[poker_value(cards) >> CLASS_SHIFT] += 1
        cards = next_set(cards)
