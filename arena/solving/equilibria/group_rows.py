"""The solver's rows of regrets, one for each group of lines, in a hash table.

A spot is played by the finest of its keys that has a row.
"""

from typing import TypeAlias

import numpy as np

from arena.compiling.kernel import Array, Record, inlined, layout
from arena.compiling.vectors import filled, load, maximum, store
from arena.games.table import MAX_SEATS
from arena.solving.equilibria.group_keys import ACTIONS, BUCKETS, LEVELS

SPOT = layout(
    ("is_scored", "i8"),
    ("is_guest", "i8"),  # the rest is filled in from the view
    ("is_blind", "i8"),
    ("open", "i8"),  # a bit for each action
    ("keys", "i8", LEVELS),
    ("actions", "i8", ACTIONS),
    ("parts", "i8"),  # these three are of the pot, where it is scored
    ("chips", "i8", MAX_SEATS + 1),
    ("contenders", "i8", MAX_SEATS + 1),
)
ROW = layout(
    ("key", "i8"),
    ("open", "i8"),
    ("is_guest", "i8"),
    ("level", "i8"),
    ("coarser", "i8"),  # the row that it was split from, or NO_ROW
    ("paths", "f8"),  # all that have come to it
    ("last_pass", "i8"),  # that came to it
    ("chances", "f4", (ACTIONS, BUCKETS)),  # in that pass
    ("latest", "f4", (ACTIONS, BUCKETS)),  # the regrets of that pass
    ("regrets", "f4", (ACTIONS, BUCKETS)),  # and of those before
    ("played", "f4", (ACTIONS, BUCKETS)),
)
_SLOT = layout(("key", "i8"), ("row", "i8"))
Book: TypeAlias = tuple[Array, ...]
"""The arrays of `new_book`, in their order."""

NO_ROW = -1
_FEWEST_ROWS, _MOST_ROWS = 1 << 14, 1 << 19
_INHERITED = 1e-6
"""A new row starts with its coarser one's chances, but its own first regrets outweigh these."""
_NO_REGRET = 1e-20
"""It stands in for 0, which leaves even chances where nothing is regretted."""


def new_book() -> dict[str, Array]:
    return {
        "rows": np.zeros(_FEWEST_ROWS, ROW),
        "slots": np.zeros(2 * _MOST_ROWS, _SLOT),
        "used": np.zeros(1, np.int64),
    }


def make_room(book: dict[str, Array]) -> None:
    rows, used = book["rows"], book["used"][0]
    if 2 * used > len(rows) and len(rows) < _MOST_ROWS:
        book["rows"] = np.zeros(2 * len(rows), ROW)
        book["rows"][:used] = rows[:used]


@inlined
def row_for(spot: Record, finest: int, book: Book) -> int:
    """Makes the rows that the spot lacks, as far as the level `finest`, while there is room."""
    rows, slots, used = book
    level = LEVELS - 1
    while level >= 0 and not _slot(slots, spot.keys[level]).key:
        level -= 1
    number = _slot(slots, spot.keys[level]).row if level >= 0 else NO_ROW
    # The last rows are kept for the coarser keys, which matter more.
    while level < finest and used[0] < (1 - 0.05 * (level + 1)) * len(rows):
        level += 1
        slot, row = _slot(slots, spot.keys[level]), rows[used[0]]
        row.key, row.open, row.is_guest = spot.keys[level], spot.open, spot.is_guest
        row.level, row.coarser = level, number
        if number != NO_ROW:
            for action in range(ACTIONS):
                store(row.regrets[action], load(rows[number].regrets[action]) * _INHERITED)
        number = used[0]
        slot.key, slot.row = row.key, number
        used[0] += 1
    if number == NO_ROW:
        raise MemoryError("these rules have too many groups of lines")
    return number


@inlined
def match_regrets(row: Record, this_pass: int) -> None:
    """Sets its chances for a pass. Negative regrets are halved, so that an action can come back.

    The latest regrets count twice, as a forecast of the next (Farina, Kroer and Sandholm, 2021).
    """
    row.last_pass, totals = this_pass, filled(0)
    for action in range(ACTIONS):
        if row.open >> action & 1:
            latest = load(row.latest[action])
            regrets = load(row.regrets[action]) + latest
            regrets = maximum(regrets, regrets * 0.5)
            store(row.regrets[action], regrets)
            store(row.latest[action], 0)
            store(row.chances[action], maximum(regrets + latest, _NO_REGRET))
            totals += load(row.chances[action])
    for action in range(ACTIONS):
        if row.open >> action & 1:
            store(row.chances[action], load(row.chances[action]) / totals)


@inlined
def _slot(slots: Array, key: int) -> Record:
    """The key's, or else the empty one where it would go."""
    place = key & len(slots) - 1
    while slots[place].key and slots[place].key != key:
        place = place + 1 & len(slots) - 1
    return slots[place]
