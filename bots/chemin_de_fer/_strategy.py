"""What the built-in bots share. Each plays both roles, since the bank changes seats after every coup."""

from typing import Any

from arena import HIT, STAND, Action, Bot, CheminView, bet, compiled

# The solution for cards dealt with replacement, as `arena odds chemin-de-fer` gives it.
DRAWS_ON_FIVE = 9 / 11
STANDS_FROM = (4.0, 4.0, 5.0, 5.0, 6.0, 6.0, 7.0, 7.0, 3.0, 4.0, 6 + 859 / 2288)
"""The banker's lowest standing total against a third card of 0 to 9, and against none.
At 6.4 he draws on 6 four times in ten."""


class Strategy(Bot):
    """Optimal, in whatever a subclass leaves alone."""

    game = "chemin-de-fer"
    draws_on_five: Any = DRAWS_ON_FIVE
    stands_from: Any = STANDS_FROM

    @compiled
    def act(self, view: CheminView) -> Action:
        if view.decision == "bet":
            return bet(self.stake(view))
        if view.banking:
            return HIT if self.banker_draws(view) else STAND
        if view.can_hit and view.can_stand:
            return HIT if self.random() < self.draws_on_five else STAND
        return HIT if view.can_hit else STAND

    @compiled
    def stake(self, view: CheminView) -> float:
        """The most, since the banker has the edge."""
        return view.max_bet

    @compiled
    def banker_draws(self, view: CheminView) -> bool:
        return bool(view.total + self.random() < self.stands_from[view.face_up_value])
