"""An entrant is shown each deal from one seat only, so he can't work out what a rival held."""

import re

import pytest
from league_support import enter, needs_sandbox, new_league

from arena.errors import ArenaError
from arena.league.match_hands import OwnHands
from arena.league.match_leaks import leaks_from
from arena.league.matches import Task, pack_league, perform
from arena.league.own_play import match_page
from arena.league.store import League

# It tells its author its cards in every way that it can. It calls, so every board is seen.
TELLTALE = b"""
from arena import CALL, Bot
class Entry(Bot):
    def act(self, view):
        told = f"<{view.cards[0]} {view.cards[1]}>"
        print(told)
        if view.hand == 0 and view.street == 3:
            raise ValueError(told)
        return CALL
"""
HANDS = 200


def played(folder, **config):
    """A match's outcome, and its first entrant's hands."""
    league = new_league(folder, **config)
    for name in "ann", "bob":
        enter(league, name, TELLTALE)
    with league.reading() as transaction:
        folders = {row["id"]: row["folder"] for row in transaction.rows("SELECT * FROM versions")}
    outcome = perform(pack_league(league), Task("a match", "0123456789abcdef" * 2, folders, HANDS))
    hands = OwnHands(outcome.hands, league.rules.game, 1, {1: "ann", 2: "bob"})
    return outcome, list(hands.as_text())


def cards_in(text):
    return frozenset(re.findall(r"\b[2-9TJQKA][cdhs]\b", text))


@needs_sandbox
@pytest.mark.parametrize(("rules", "shown"), [({}, HANDS), ({"duplicate": True}, HANDS // 2)])
def test_no_deal_is_shown_twice_and_a_bot_tells_only_of_those_shown(tmp_path, rules, shown):
    outcome, hands = played(tmp_path / "club", tournament=rules)
    assert len(hands) == len(set(map(cards_in, hands))) == shown
    held = {cards_in(re.search(r"ann \(you\).*", hand)[0]) for hand in hands}
    evidence = [row for row in outcome.evidence if row["version"] == 1]
    told = re.findall(r"<(\w\w \w\w)>", str(evidence) + outcome.output.get(1, ""))
    assert told and set(map(cards_in, told)) <= held
    assert len(evidence) == 4 and bool(outcome.output) == (shown == HANDS)


@needs_sandbox
def test_his_leaks_count_no_starting_hand_that_was_a_rivals(tmp_path):
    outcome, hands = played(tmp_path / "club", tournament={"duplicate": True})
    leaks = leaks_from("ann", [outcome.sums[1]], [outcome.sums[2]], 1)
    rows = [row for row in leaks.table("leaks") if row["split"] == "starting hand"]
    assert sum(row["hands"] for row in rows) == len(hands)


def test_a_stored_league_keeps_its_rules_and_shows_no_half_of_a_deal(stored):
    league = League(stored / "league")
    assert league.rules.config["tournament"]["duplicate"]
    with league.reading() as transaction:
        entrant = transaction.row("SELECT * FROM entrants")
    with pytest.raises(ArenaError, match="weren't kept"):
        match_page(league, entrant, 1, "number", 1)
