"""Plays one coup to both of its ends, with the banker standing and with the banker drawing."""

from arena.compiling.kernel import Array, Record, inlined, kernel
from arena.games.actions import ILLEGAL
from arena.games.banking.actions import HITS, STANDS
from arena.games.chemin_de_fer.game import GAME
from arena.games.chemin_de_fer.layout import PLAYER
from arena.games.chemin_de_fer.settings import CheminSettings
from arena.games.table import NOBODY
from arena.games.turns import begin_hand, copy_table, take_turn

STANDING, DRAWING = range(2)


def twin_tables(settings: CheminSettings) -> Array:
    """A table for each end, with a fixed stake of 1."""
    tables = GAME.new_table(settings, 2).repeat(2)
    tables["spot"]["min_bet"] = tables["spot"]["max_bet"] = 1
    return tables


@kernel
def try_both(game: Record, tables: Array, draws_on_five: bool) -> tuple[int, int]:
    """Returns the banker's cell: his total, and what he was shown. After a natural, that is (NOBODY, NOBODY).

    A shoe goes on from the table at which he drew.
    """
    table = tables[DRAWING]
    standing, drawing = int(tables[STANDING:].ctypes.data), int(tables[DRAWING:].ctypes.data)
    begin_hand(game, drawing, 0)
    if table.spot.to_act == NOBODY:
        return NOBODY, NOBODY
    # Only on 5 do the rules accept either call.
    preferred, other = (HITS, STANDS) if draws_on_five else (STANDS, HITS)
    if take_turn(game, drawing, preferred) == ILLEGAL:
        take_turn(game, drawing, other)
    cell = table.spot.total, table.spot.shown
    copy_table(game, standing, drawing)
    take_turn(game, standing, STANDS)
    take_turn(game, drawing, HITS)
    return cell


@inlined
def players_gain(table: Record) -> int:
    """In the first coup of a sitting, the player sits in the seat numbered PLAYER."""
    return table.spot.won[PLAYER]
