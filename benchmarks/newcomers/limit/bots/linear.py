from arena import CALL, FOLD, RAISE, Action, Bot, Gene, HoldemView, compiled

# Bias, quality, price, button, the opponent's raises, a draw, the pot, and noise.
FOLDING = [-1.5, -2.0, 1.0, -0.2, 0.8, -1.5, -0.3, 0.0]
RAISING = [-0.8, 2.0, -0.5, 0.4, -1.0, 0.8, 0.0, 0.5]


class Linear(Bot):
    """Scores a fold and a raise as weighted sums, street by street, against a call's score of zero."""

    game = "holdem"
    fold_weights = Gene(-4, 4, default=[FOLDING] * 4, size=(4, 8))
    raise_weights = Gene(-4, 4, default=[RAISING] * 4, size=(4, 8))

    @compiled
    def act(self, view: HoldemView) -> Action:
        raises = 0
        for move in view.actions:
            if move.action == RAISE and move.seat != view.seat:
                raises += 1
        features = (
            1.0,
            (view.quality - 50) / 25,
            3 * view.to_call / (view.pot + view.to_call),
            1.0 if view.seat == view.button else 0.0,
            raises / 3,
            1.0 if view.street < 3 and (view.flush_draw or view.straight_draws >= 2) else 0.0,
            view.pot / (10 * view.big_blind),
            2 * self.random() - 1,
        )
        fold = bet = 0.0
        for index, feature in enumerate(features):
            fold += self.fold_weights[view.street, index] * feature
            bet += self.raise_weights[view.street, index] * feature
        if view.to_call > 0 and fold > max(bet, 0.0):
            return FOLD
        return RAISE if view.can_raise and bet > 0 else CALL
