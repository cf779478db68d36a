from arena import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    BlackjackView,
    Bot,
    bet,
    compiled,
)

from . import _basic


class Basic(Bot):
    """Basic strategy for the table's rules, with the minimum bet and no insurance.

    It asks itself six questions, so another strategy need only answer some of them differently.
    """

    game = "blackjack"

    @compiled
    def act(self, view: BlackjackView) -> Action:
        if not view.up:  # quicker than asking for view.decision, which is a word
            return self.wager(view)
        if not (view.can_hit or view.can_split):
            return INSURE if self.insures(view) else DECLINE
        if view.can_surrender and self.surrenders(view):
            return SURRENDER
        if view.can_split and self.splits(view):
            return SPLIT
        if view.can_double and self.doubles(view):
            return DOUBLE
        return HIT if view.can_hit and not self.stands(view) else STAND

    def wager(self, view: BlackjackView) -> Action:
        return bet(view.min_bet)

    def insures(self, view: BlackjackView) -> bool:
        return False

    def surrenders(self, view: BlackjackView) -> bool:
        return _basic.surrenders(view)

    def splits(self, view: BlackjackView) -> bool:
        return _basic.splits(view)

    def doubles(self, view: BlackjackView) -> bool:
        return _basic.doubles(view)

    def stands(self, view: BlackjackView) -> bool:
        return _basic.stands(view)
