"""A Leduc table's record, and its six cards."""

from arena.cards.notation import parse_cards
from arena.compiling.kernel import layout
from arena.games.betting.layout import BETTING, STAKES
from arena.games.table import table_layout

PACK = parse_cards("Jh Js Qh Qs Kh Ks")
SEATS = 2

VIEW = layout(
    ("quality", "f8"),
    ("percentile", "f8"),
    ("board_count", "i8"),
    ("board", "i8", 1),
    ("betting", BETTING),
)

TABLE = table_layout(("stakes", STAKES), ("holes", "i8", (SEATS, 1)), ("values", "i8", SEATS), view=VIEW)
