"""One whole board, with all the holdings on it gathered into as few classes as the solver can tell apart.

On the river a class is the holdings with one bucket and one value, and there are about 80. On an earlier
street it is those with one bucket that go on to one class. Two classes meet as often as their holdings can
be dealt together, so cards that block others count by the river's classes.
"""

from itertools import combinations

import numpy as np

from arena.compiling.kernel import Array, Record, layout
from arena.games.shared_cards import SharedCards

STREETS = 4
RIVER = STREETS - 1
MAX_CLASSES = 1088
MAX_RIVER_CLASSES = 352
_LANES = 32
"""The river's matrices are padded to a multiple of this, so that loops over them are wholly vectorised."""

_JOINING = layout(
    ("count", "i8"),  # of the later street's classes
    ("classes", "u2", MAX_CLASSES),  # the one that each class joins,
    ("shares", "f4", MAX_CLASSES),  # and its share of that
)
_STREET = layout(
    ("classes", "i8"),  # they are in the order of their buckets
    ("holdings", "f4", MAX_CLASSES),  # how many each class has
    ("places", "u2", MAX_CLASSES),  # where each class's bucket is among `buckets`
    ("bucket_count", "i8"),
    ("buckets", "u4", MAX_CLASSES),  # those that occur on this board
    ("to_next", _JOINING),
    ("to_river", _JOINING),
)
BOARD = layout(
    ("streets", _STREET, STREETS),
    ("width", "i8"),  # of a row in the next two
    ("meetings", "f4", MAX_RIVER_CLASSES**2),  # the ways to deal two of the river's classes
    ("wins", "f4", MAX_RIVER_CLASSES**2),  # the same, negative where the row's class is the better, or 0
    ("is_exact", "?"),  # whether the rival makes the best reply on this river
    ("stream", "i8"),  # decides which lines are followed
)


class Boards:
    """Fills BOARD records."""

    def __init__(self, cards: SharedCards, steps: int) -> None:
        assert cards.runouts
        self._cards, self._buckets_of, self._steps = cards, cards.runouts.buckets, steps
        self._holdings = np.array(list(combinations(cards.pack, cards.hole_cards)))
        self._masks = (1 << self._holdings).sum(axis=1)

    def fill(self, record: Record, board: Array) -> None:
        cards = self._cards
        holdings = self._holdings[self._masks & (1 << board).sum() == 0]
        values = cards.values(holdings, np.broadcast_to(board, (len(holdings), len(board))))
        later = values
        for number in reversed(range(STREETS)):
            street = record["streets"][number]
            buckets = self._buckets_of(holdings, board[: cards.board_sizes[number]], self._steps)
            classes, examples = _classes(buckets * (later.max() + 1) + later)
            sizes = np.bincount(classes)
            _fill_street(street, buckets[examples], sizes)
            if number == RIVER:
                river = classes
                _fill_matrices(record, holdings, classes, values[examples])
            else:
                _fill_joining(street["to_next"], later, examples, sizes)
                _fill_joining(street["to_river"], river, examples, sizes)
            later = classes


def _classes(keys: Array) -> tuple[Array, Array]:
    """Each holding's class, and a holding from each class."""
    distinct, classes = np.unique(keys, return_inverse=True)
    examples = np.empty(len(distinct), np.int64)
    examples[classes] = np.arange(len(keys))
    return classes, examples


def _fill_street(street: Record, buckets: Array, sizes: Array) -> None:
    distinct = np.unique(buckets)
    street["classes"], street["bucket_count"] = len(sizes), len(distinct)
    street["holdings"][: len(sizes)] = sizes
    street["places"][: len(sizes)] = distinct.searchsorted(buckets)
    street["buckets"][: len(distinct)] = distinct


def _fill_joining(joining: Record, later: Array, examples: Array, sizes: Array) -> None:
    joined, later_sizes = later[examples], np.bincount(later)
    joining["count"] = len(later_sizes)
    joining["classes"][: len(sizes)] = joined
    joining["shares"][: len(sizes)] = sizes / later_sizes[joined]


def _fill_matrices(record: Record, holdings: Array, classes: Array, values: Array) -> None:
    count, pack = len(values), holdings.max() + 1
    sizes = np.bincount(classes).astype(np.float32)
    with_card = np.bincount((classes[:, None] * pack + holdings).ravel(), minlength=count * pack)
    with_card = with_card.reshape(count, pack).astype(np.float32)
    # A holding shares both its cards with itself, and would be taken out twice.
    meetings = np.outer(sizes, sizes) - with_card @ with_card.T + np.diag(sizes)
    record["width"] = width = -(-count // _LANES) * _LANES
    for name, matrix in (("meetings", meetings), ("wins", meetings * np.sign(values - values[:, None]))):
        record[name][: count * width].reshape(count, width)[:, :count] = matrix
