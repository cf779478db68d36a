from arena import CALL, FOLD, RAISE, Action, Bot, DrawView, compiled

from ._betting import bets_made


class Bell(Bot):
    """Bell's player: makes the usual exchange, and bids on its percentile as his brag players do.

    Among n players it stays with a hand in the top 1/n. To raise it wants more after each bet, as his
    `rounds` does after each round; that rule is Arena's.
    """

    game = "draw"

    @compiled
    def act(self, view: DrawView) -> Action:
        if view.decision == "exchange":
            return view.discard(view.usual_discards)
        better = 1 - view.percentile / 100
        if view.can_raise and better <= 1 / (view.players_in * (bets_made(view) + 1)):
            return RAISE
        return CALL if view.to_call == 0 or better <= 1 / view.players_in else FOLD
