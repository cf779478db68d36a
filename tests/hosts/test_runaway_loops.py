"""A loop that prints or grows without end, uploaded to a league."""

import re
import sys

import pytest
from league_support import enter, needs_sandbox, new_league

from arena.league.running import play_league
from arena.locations import PACKAGE

pytestmark = needs_sandbox

PRINTS = """\
from arena import CALL, Bot
class Loop(Bot):
    def act(self, view):
        bet = view.to_call
        while bet < view.pot:
            print({printed})
            bet * 2
        return CALL
"""
GROWS = """\
from arena import CALL, Bot
class Loop(Bot):
    def act(self, view):
        todo = [view.pot]
        for each in todo: todo.append({item})
        return CALL
"""


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (PRINTS.format(printed="'bet', bet"), r"sandbox.output_kb\), at line 6 of bot.py"),
        (PRINTS.format(printed="'x' * 10**6"), r"sandbox.output_kb\), at line 6 of bot.py"),
        *[
            (GROWS.format(item=item), r"sandbox.memory_mb\), at line 5 of bot.py")
            for item in (
                "each + 1000",
                "(each, 1, 2)",
                "'x' * len(todo) if len(todo) < 999 else 'x' * (len(todo) % 500)",
            )
        ],
    ],
    ids=["words", "pages", "numbers", "tuples", "texts"],
)
@pytest.mark.slow
def test_the_verdict_names_the_line_and_none_of_the_hosts_paths(tmp_path, text, verdict):
    league = new_league(tmp_path / "league", tournament={"sandbox": {"memory_mb": 40, "output_kb": 50}})
    enter(league, "ann", text.encode())
    play_league(league)
    with league.reading() as transaction:
        told = repr(dict(transaction.row("SELECT * FROM versions")))
    assert re.search(verdict, told)
    assert not any(str(path) in told for path in (tmp_path, PACKAGE, sys.prefix, sys.base_prefix))
