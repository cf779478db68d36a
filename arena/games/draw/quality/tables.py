"""The quality and percentile of every hand of five-card draw, before and after the exchange.

The opponent is a random hand that has made the usual exchange. After the exchange, quality is the chance
of beating it, given that it ends with none of the same cards, plus the corrections in `effects` for
both players' discards. Before it, quality is the mean of that over every way that the usual draw can fall.
"""

from functools import cache

import numpy as np

from arena.cards.table_store import open_table
from arena.compiling.kernel import Array, kernel
from arena.compiling.pointers import address_of, record_caster
from arena.games.draw.quality.builder import (
    AFTER,
    DRAW_QUALITIES,
    STEPS_A_BAND,
    STEPS_A_POINT,
    build_draw_qualities,
)
from arena.games.draw.quality.subsets import hand_number
from arena.games.draw.ranking import Pack
from arena.locations import cache_folder

_VERSION = 2  # changes with the table's layout or meaning
_qualities_at = record_caster(DRAW_QUALITIES)


@cache
def draw_qualities(pack: Pack) -> Array:
    """One DRAW_QUALITIES, which is built once for each pack, into the cache folder."""
    if not (pack.wild or pack.five_of_a_kind):
        return draw_qualities(Pack())
    name = f"draw-quality-{_VERSION}-{pack.jokers}{pack.deuces_wild:d}{pack.five_of_a_kind:d}.bin"
    return open_table(cache_folder() / name, DRAW_QUALITIES, lambda: build_draw_qualities(pack))


def qualities_address(pack: Pack) -> int:
    """It stays valid, since the table is cached."""
    return address_of(draw_qualities(pack))


@kernel
def draw_figures(address: int, cards: Array, stage: int, discards: Array) -> tuple[float, float]:
    """The quality and the percentile of five cards, lowest first. Discards count only after the exchange."""
    table = _qualities_at(address)
    figures = table.hands[hand_number(cards)]
    steps = np.int64(figures.quality[stage])
    for card in discards:
        steps += table.discard_effects[figures.percentile[AFTER] // STEPS_A_BAND, card >> 2]
    return min(max(int(steps) / STEPS_A_POINT, 0.0), 100.0), figures.percentile[stage] / STEPS_A_POINT
