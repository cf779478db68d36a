"""Decides whether a game is small, and puts it into sequence form."""

from math import comb

from arena.errors import ArenaError
from arena.games.betting.actions import CALL
from arena.games.betting.settings import Stacks
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from arena.solving.betting_tree import Sizes, TreeTooLarge, build_tree, has_betting_tree
from arena.solving.small.enumerated import Enumerated, every_deal
from arena.solving.small.ranked import MAX_HANDS, Ranked
from arena.solving.small.sequence_form import SmallGame

_MAX_RANKED_NODES = 20


class NotSmall(ArenaError):
    """Its message is the reason, as a clause."""


def why_hands_differ(ruleset: Ruleset) -> str | None:
    """A solution is of one hand, so every hand of a sitting must start alike."""
    if reason := why_stakes_differ(ruleset.settings):
        return reason
    if ruleset.record_of(ruleset.blank)["deck"]["imperfect"]:
        return "the shuffle is imperfect (shuffling)"
    return None


def why_stakes_differ(settings: object) -> str | None:
    betting = getattr(settings, "betting", None)
    if isinstance(betting, Stacks):
        if betting.carry != "reset" or betting.rise_every:
            return "the stacks or the blinds change from hand to hand (betting.carry, betting.rise_every)"
        if len(set(betting.stack or ())) > 1:
            return "the stacks differ from seat to seat (betting.stack)"
    return None


def small_game(ruleset: Ruleset) -> SmallGame:
    """Raises NotSmall."""
    if not ruleset.game.solvable:
        raise NotSmall("house rules are in play")
    if ruleset.seats != 2:
        raise NotSmall(f"there are {ruleset.seats} seats, not two")
    if reason := why_hands_differ(ruleset):
        raise NotSmall(reason)
    if deals := every_deal(ruleset):
        return Enumerated(deals)
    if has_betting_tree(ruleset) and ruleset.game.deals_in_private:
        try:
            tree = build_tree(ruleset, Sizes(), _MAX_RANKED_NODES)
        except TreeTooLarge:
            pass
        else:
            start = SteppedTable(ruleset)
            start.start_hand(0)
            size = len(tree.stages[0].cards)
            seen = {view._cards_seen() for view in tree.stages}
            all_dealt = seen == {size} and _cards_by_the_showdown(start.copy()) == 2 * size
            if all_dealt and not tree.has_sizes and comb(len(ruleset.pack), size) <= MAX_HANDS:
                return Ranked(ruleset, tree, start)
    raise NotSmall("it has too many deals and lines of betting")


def _cards_by_the_showdown(table: SteppedTable) -> int:
    """More may be dealt after the last decision, to players who are all in."""
    while not table.over:
        table.act(CALL.code)
    return int(table.record["deck"]["dealt"])
