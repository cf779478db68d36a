from math import exp, log1p, sqrt, tanh

from arena import RAISE, Bot, Gene, HoldemView, compiled

FEATURES = (
    "constant",
    "quality",
    "near_the_best",
    "flop",
    "turn",
    "river",
    "price",
    "pot",
    "lateness",
    "opponents",
    "raises_now",
    "their_earlier_raises",
    "own_earlier_raises",
)
HIDDEN = 16
FOLDS, CALLS, RAISES = range(3)


class Network(Bot):
    """A neural network with one hidden layer, from named features to its chances of a fold, call or raise."""

    game = "holdem"
    hidden = Gene(-3, 3, size=(HIDDEN, len(FEATURES)))
    output = Gene(-3, 3, size=(3, HIDDEN))

    @compiled
    def policy(self, view: HoldemView) -> tuple[float, float, float]:
        inputs, fold, call, bet = features(view), 0.0, 0.0, 0.0
        for unit in range(len(self.hidden)):
            total = 0.0
            for index, feature in enumerate(inputs):
                total += self.hidden[unit, index] * feature
            activity = tanh(total / sqrt(len(inputs)))
            fold += self.output[FOLDS, unit] * activity
            call += self.output[CALLS, unit] * activity
            bet += self.output[RAISES, unit] * activity
        fold, call, bet = exp(fold) * (view.to_call > 0), exp(call), exp(bet) * view.can_raise
        total = fold + call + bet
        return fold / total, call / total, bet / total


@compiled
def features(view: HoldemView) -> tuple[float, ...]:
    """In the order of FEATURES. Each is scaled to about the size of 1, so that one step suits all weights."""
    now = theirs = ours = 0
    for move in view.actions:
        if move.action == RAISE:
            now += move.street == view.street
            theirs += move.street < view.street and move.seat != view.seat
            ours += move.street < view.street and move.seat == view.seat
    quality = view.quality
    return (
        1.0,
        (quality - 50) / 15,
        max(quality - 85, 0) / 8,
        1.0 * (view.street == 1),
        1.0 * (view.street == 2),
        1.0 * (view.street == 3),
        4 * view.to_call / (view.pot + view.to_call),
        log1p(view.pot / view.big_blind) - 2,
        2 * view.position / (view.players_dealt - 1) - 1,
        (view.players_in - 2) / 3,
        now / 2,
        theirs / 2,
        ours / 2,
    )
