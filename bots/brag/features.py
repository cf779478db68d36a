from arena import CALL, FOLD, LOOK, Action, Bot, BragView, Gene, compiled

from ._bell import odds


class Features(Bot):
    """Bell's genome: weighs the hand against who bid first, the players in, the round and the odds."""

    game = "brag"
    hand = Gene(0.5, 1.5, default=1)
    caution = Gene(0, 1, default=0.55)
    early_bidder = Gene(-0.5, 0.5, default=0.1)
    crowd = Gene(-0.5, 0.5, default=0.2)
    lateness = Gene(-0.5, 0.5, default=0.2)
    dead_money = Gene(-0.5, 0.5, default=0.1)
    bluffing = Gene(0, 0.3, default=0.02)

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        # Each feature runs from 0 to 1, so that the weights can be compared.
        value = self.hand * view.percentile / 100 + self.dead_money * (1 - 1 / odds(view))
        needed = (
            self.caution
            + self.early_bidder * (1 - view.first_bidder / view.round_players)
            + self.crowd * (1 - 2 / view.players_in)
            + self.lateness * (1 - 1 / view.round)
        )
        return CALL if value >= needed or self.random() < self.bluffing else FOLD
