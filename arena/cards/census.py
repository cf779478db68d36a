"""How many hands there are of each class, counted through the rankings themselves."""

import numpy as np

from arena.cards import poker
from arena.cards.masks import ALL_CARDS
from arena.cards.poker import CLASS_SHIFT, poker_value
from arena.compiling.kernel import Array, kernel
from arena.games.brag import ranking as brag
from arena.games.holdem.boards import next_set


def poker_class_counts(size: int) -> dict[str, int]:
    """Among all sets of five, six or seven cards, from the best class down."""
    counts = np.zeros(poker.FIVE_OF_A_KIND, np.int64)
    _count_classes(size, counts)
    return dict(zip(poker.CLASSES[: len(counts)][::-1], counts[::-1].tolist(), strict=True))


@kernel
def _count_classes(size: int, counts: Array) -> None:
    cards = (1 << size) - 1
    while cards <= ALL_CARDS:
        counts[poker_value(cards) >> CLASS_SHIFT] += 1
        cards = next_set(cards)


def brag_class_counts(ranking: brag.BragRanking) -> dict[str, int]:
    classes = [brag.brag_class(value) for value in brag.rank_hands(ranking)["value"].tolist()]
    return {name: classes.count(name) for name in reversed(brag.CLASSES)}
