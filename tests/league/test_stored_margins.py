"""A league's intervals allow for unseen pots, even where a match was stored without that."""

import pytest
from league_support import FOLDER, RAISER, enter, new_league

from arena.league.standings import LeagueTable
from arena.league.store import GOOD, LADDER


@pytest.mark.parametrize(("stack", "is_clear"), [(1000, False), (20, True)])
def test_a_match_with_no_spread_decides_nothing_while_a_stack_could_undo_it(tmp_path, stack, is_clear):
    league = new_league(tmp_path / "league", betting={"structure": "no-limit", "stack": stack})
    enter(league, "raiser", RAISER)
    enter(league, "folder", FOLDER)
    with league.writing() as transaction:
        transaction.rows("UPDATE versions SET status = ?", GOOD)
        ((key, versions),) = LeagueTable(league, transaction).unplayed.items()
        match = transaction.add("matches", key=key, purpose=LADDER, played=0)
        for version, mean in zip(versions, (75, -75), strict=True):
            transaction.add("results", match=match, version=version, hands=400, mean=mean, margin=0, faults=0)
        leader = LeagueTable(league, transaction).standings()[0]
    assert leader["mean"] == 75 and (leader["low"] > 0) == (leader["worst_rank"] == 1) == is_clear
