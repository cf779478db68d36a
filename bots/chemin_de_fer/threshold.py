from arena import CheminView, Gene, compiled

from ._strategy import Strategy


class Threshold(Strategy):
    """The genome: a chance of drawing on 5, a standing total against each card shown, and a stake."""

    draws_on_five = Gene(0, 1)
    stands_from = Gene(0, 8, default=6, size=11)  # against a third card of 0 to 9, and against none
    boldness = Gene(0, 1, default=1)  # from the least stake to the most

    @compiled
    def stake(self, view: CheminView) -> float:
        return view.min_bet + int(self.boldness * (view.max_bet - view.min_bet) + 0.5)
