from arena import CALL, FOLD, Action, Bot, Gene, HoldemView, compiled, raise_to

# Bias, strength, great strength, price, risk, position, crowd, a draw, the street, and noise.
GUESS = [
    [0.8, 2.0, 1.0, -1.0, -2.0, 0.4, -0.3, 1.5, -0.2, 0.0],
    [0.7, 3.0, 1.0, -1.5, -3.0, 0.6, -0.4, 1.5, -0.2, 0.5],
    [0.0, 3.0, 2.0, -1.5, -3.0, 0.6, -0.2, 1.0, -0.2, 0.5],
]


class Scorer(Bot):
    """Scores a call, a half-pot bet and a pot bet by weighted sums, and folds if none is above zero."""

    game = "holdem"
    preflop = Gene(-5, 5, default=GUESS, size=(3, 10))
    later = Gene(-5, 5, default=GUESS, size=(3, 10))

    @compiled
    def act(self, view: HoldemView) -> Action:
        after_call = view.pot + view.to_call
        features = (
            1.0,
            (view.percentile - 75) / 25,
            max(view.percentile - 90, 0.0) / 10,
            3 * view.to_call / after_call,
            view.to_call / max(view.stack, 1),
            view.position / (view.players_dealt - 1),
            (view.players_in - 2) / 4,
            1.0 if view.street < 3 and (view.flush_draw or view.straight_draws >= 2) else 0.0,
            view.street / 3,
            2 * self.random() - 1,
        )
        weights = self.preflop if view.street == 0 else self.later
        call = small = large = 0.0
        for index, feature in enumerate(features):
            call += weights[0, index] * feature
            small += weights[1, index] * feature
            large += weights[2, index] * feature
        if view.can_raise and max(small, large) > max(call, 0.0):
            share = 1.0 if large > small else 0.5
            return raise_to(view.bet + view.to_call + share * after_call)
        return CALL if call > 0 or view.to_call == 0 else FOLD
