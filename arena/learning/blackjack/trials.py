"""The compiled loop that tries every play of a hand on the same cards.

It copies and plays the table with the same compiled steps as a State.
"""

from arena.compiling.bits import highest_bit
from arena.compiling.kernel import Record, inlined, kernel, layout
from arena.compiling.pointers import record_caster
from arena.games.actions import SAFE
from arena.games.banking.actions import DOUBLES, HITS, SPLITS, STANDS, SURRENDERS
from arena.games.blackjack.charts.chart import COLUMNS, HANDS, ROWS
from arena.games.blackjack.layout import PLAYING, TABLE
from arena.games.table import NOBODY
from arena.games.turns import ADDRESSES, begin_hand, copy_table, take_turn

PLAYS = ("stand", "hit", "double", "split", "surrender")
"""In this order each play is weighed against the best of those before it, and then has precedence."""
STANDING, HITTING, DOUBLING, SPLITTING, SURRENDERING = range(len(PLAYS))
_KINDS = (STANDS, HITS, DOUBLES, SPLITS, SURRENDERS)
_PLAY_COUNT = len(PLAYS)

CELLS = (len(ROWS), len(COLUMNS))
MOMENTS = layout(("trials", "i8"), ("sum", "i8"), ("squares", "i8"))
CELL = layout(
    ("results", MOMENTS, len(PLAYS)),
    ("wins", "i8", len(PLAYS)),
    ("losses", "i8", len(PLAYS)),
    ("gains", MOMENTS, (len(PLAYS), len(PLAYS))),  # of a play over an earlier one, where both were allowed
)
BATCH = layout(
    ("game", ADDRESSES),
    ("table", "i8"),  # the addresses of two tables
    ("trial", "i8"),
    ("policy", "i8", CELLS),  # a bit for each play that it makes where that is allowed
    ("cells", CELL, CELLS),
    ("outcomes", "i8", len(PLAYS)),
)

_FIRST_SOFT_ROW, _FIRST_PAIR_ROW = len(HANDS["hard"]), len(HANDS["hard"]) + len(HANDS["soft"])
_LOWEST_HARD, _LOWEST_SOFT = HANDS["hard"][0], HANDS["soft"][0]
_table_at = record_caster(TABLE)


@kernel
def play_batch(batch: Record, rounds: int) -> int:
    view = _table_at(batch.table).spot
    for number in range(rounds):
        begin_hand(batch.game, batch.table, number)
        while view.to_act != NOBODY:
            # After a split the round's result would be another hand's too.
            if view.decision == PLAYING and view.hand_count == 1:
                _try_every_play(batch, view)
            take_turn(batch.game, batch.table, _chosen(batch, view))
    return 0


@inlined
def _try_every_play(batch: Record, view: Record) -> None:
    cell, allowed = batch.cells[_row(view), view.up - 2], _allowed(view)
    for play in range(_PLAY_COUNT):
        if allowed >> play & 1:
            won = batch.outcomes[play] = _outcome(batch, play)
            _add(cell.results[play], won)
            cell.wins[play] += won > 0
            cell.losses[play] += won < 0
            for earlier in range(play):
                if allowed >> earlier & 1:
                    _add(cell.gains[play, earlier], won - batch.outcomes[earlier])


@inlined
def _outcome(batch: Record, play: int) -> int:
    """Makes the play on a copy of the table, and goes on by the policy."""
    copy_table(batch.game, batch.trial, batch.table)
    view = _table_at(batch.trial).spot
    take_turn(batch.game, batch.trial, _KINDS[play])
    while view.to_act != NOBODY:
        take_turn(batch.game, batch.trial, _chosen(batch, view))
    return view.won[0]


@inlined
def _chosen(batch: Record, view: Record) -> int:
    """The safe actions are the minimum bet, and no insurance."""
    if view.decision != PLAYING:
        return SAFE
    return _KINDS[highest_bit(batch.policy[_row(view), view.up - 2] & _allowed(view) | 1 << STANDING)]


@inlined
def _allowed(view: Record) -> int:
    return (
        1 << STANDING
        | view.can_hit << HITTING
        | view.can_double << DOUBLING
        | view.can_split << SPLITTING
        | view.can_surrender << SURRENDERING
    )


@inlined
def _row(view: Record) -> int:
    """Two 2s or two aces that can't be split count as the lowest total that has a row."""
    if view.can_split:
        return _FIRST_PAIR_ROW + view.pair - 2
    if view.soft:
        return _FIRST_SOFT_ROW + max(view.total - _LOWEST_SOFT, 0)
    return max(view.total - _LOWEST_HARD, 0)


@inlined
def _add(moments: Record, amount: int) -> None:
    moments.trials += 1
    moments.sum += amount
    moments.squares += amount * amount
