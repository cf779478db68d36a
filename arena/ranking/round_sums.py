"""What some whole rounds add up to. A worker can work that out, and send far less than their sittings."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.dealer.jobs import Job, Played
from arena.dealer.layout import OUTCOME
from arena.dealer.sittings import add_outcomes
from arena.games.registry import find_game

HANDS, RAW, SCORE = range(3)
"""A round's columns. The score is the winnings with any luck taken out."""
MOMENTS = 6


class RoundSums(NamedTuple):
    """Of the players who took part, in the order of `players`."""

    players: Array
    totals: Array
    tallies: Array
    by_round: Array
    """By round and player: the three columns, and then any terms of luck."""
    pairs: Array
    """For each line-up and two players in it, the first's number times the pool's size plus the second's."""
    moments: Array
    """Of the first one's result there."""


def sum_job(game: str, sittings_a_round: int, job: Job, played: Played) -> RoundSums:
    """For a job of whole rounds, in which no luck was measured. The game is named, so that it can travel."""
    sittings = job.lineups, played.outcomes, played.tallies
    return sum_rounds(find_game(game).tally_round, sittings_a_round, len(job.players), *sittings)


def sum_rounds(
    tally_round: Callable[[Array], Array],
    sittings_a_round: int,
    pool_size: int,
    lineups: Array,
    outcomes: Array,
    tallies: Array | None,
    score: Array | None = None,
) -> RoundSums:
    """`score` is by sitting and seat, and is given where luck was taken out."""
    players = np.unique(lineups)
    places = np.searchsorted(players, lineups)
    totals = np.zeros(len(players), OUTCOME)
    add_outcomes(totals, places, outcomes)
    summed_tallies = np.zeros((len(players), 0))
    if tallies is not None and tallies.size:
        summed_tallies = tally_round(_by_round(sittings_a_round, places, tallies)).sum(axis=0)
    winnings = outcomes["record"]["winnings"].astype(float)
    values = np.stack([outcomes["hands"], winnings, winnings if score is None else score], axis=-1)
    if score is not None:
        values = np.concatenate([values, outcomes["luck"]], axis=-1)
    by_round = _by_round(sittings_a_round, places, values)
    return RoundSums(players, totals, summed_tallies, by_round, *_meetings(pool_size, lineups, values))


def _by_round(sittings_a_round: int, places: Array, values: Array) -> Array:
    """Adds up columns that are by sitting and seat, so that they are by round and player."""
    sums = np.zeros((len(places) // sittings_a_round, places.max() + 1, values.shape[-1]))
    np.add.at(sums, (np.arange(len(places))[:, None] // sittings_a_round, places), values)
    return sums


def _meetings(pool_size: int, lineups: Array, values: Array) -> tuple[Array, Array]:
    seats = lineups.shape[1]
    tables = lineups[::seats]
    # For each table, rotation and seat, whether each of the table's players sat there.
    sat = lineups.reshape(-1, seats * seats)[:, None, :] == tables[:, :, None]
    sums = sat @ values.reshape(len(tables), seats * seats, -1)
    hands, score = sums[..., HANDS], sums[..., SCORE]
    moments = np.stack([np.ones_like(hands), hands, score, hands**2, hands * score, score**2], axis=-1)
    same = tables[:, :, None] == tables[:, None, :]
    first_copy = same.argmax(axis=2) == np.arange(seats)
    table, own, other = np.nonzero(~same & first_copy[:, :, None] & first_copy[:, None, :])
    return tables[table, own] * pool_size + tables[table, other], moments[table, own]
