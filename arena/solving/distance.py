"""How far an evolution's leaders are from unbeatable, wherever that is cheap to find out."""

from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Roster
from arena.ranking.intervals import interval
from arena.runs.storage.database import Row
from arena.solving.small.enumerated import Enumerated, every_deal
from arena.solving.small.finding import NotSmall, why_hands_differ


def measure_distance(scheme: Scheme, roster: Roster) -> list[Row] | None:
    """Only where every deal can be listed, and each player's whole strategy can be written down."""
    setup, figures = scheme.plan.setup, []
    if setup.sandbox or scheme.plan.game.against_house or why_hands_differ(setup.ruleset):
        return None
    if not (scheme.plan.game.solvable and scheme.plan.game.view_type._has_menu()):
        return None
    if setup.seats != 2 or not (deals := every_deal(setup.ruleset)):
        return None
    from arena.solving.replies.tabulating import tabulate  # most evolutions never get this far

    game = Enumerated(deals)
    for player in roster.players:
        try:
            chances, doubt = tabulate(game, setup, player, estimating=False, one_of=len(roster.players))
        except NotSmall:
            return None
        if doubt:
            return None
        figures.append(interval(game.exploitability(chances), 0, scheme.plan.unit.scale))
    return figures
