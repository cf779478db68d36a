from math import exp, sqrt, tanh

from arena import FOLD, RAISE, Bot, Gene, HoldemResult, HoldemView, Memory, bets_faced, compiled

from .network import CALLS, FEATURES, FOLDS, HIDDEN, RAISES, features

UNITS = 8
EVENTS = 4 * 2 * 3  # a street, whether there was a bet to face, and the action


class Recurrent(Bot):
    """A neural network with a recurrent memory of its opponents' moves, and no solved strategy beneath it.

    It is after Li and Miikkulainen (2017), with leaky units in place of their LSTM blocks.
    """

    game = "holdem"
    hidden = Gene(-3, 3, size=(HIDDEN, len(FEATURES) + UNITS))
    output = Gene(-3, 3, size=(3, HIDDEN))
    on_moves = Gene(-3, 3, size=(UNITS, EVENTS))
    on_showdowns = Gene(-3, 3, size=(UNITS, 2))  # after only calling, and after raising
    on_itself = Gene(-3, 3, size=(UNITS, UNITS))
    leaks = Gene(-7, -2, size=UNITS)  # the logarithm of the share of a unit that each move replaces
    state = Memory(0.0, size=UNITS)

    @compiled
    def policy(self, view: HoldemView) -> tuple[float, float, float]:
        inputs, fold, call, bet = features(view), 0.0, 0.0, 0.0
        for unit in range(HIDDEN):
            total = 0.0
            for index, feature in enumerate(inputs):
                total += self.hidden[unit, index] * feature
            for index in range(UNITS):
                total += self.hidden[unit, len(inputs) + index] * 3 * self.state[index]
            activity = tanh(total / sqrt(len(inputs)))
            fold += self.output[FOLDS, unit] * activity
            call += self.output[CALLS, unit] * activity
            bet += self.output[RAISES, unit] * activity
        fold, call, bet = exp(fold) * (view.to_call > 0), exp(call), exp(bet) * view.can_raise
        total = fold + call + bet
        return fold / total, call / total, bet / total

    @compiled
    def hand_over(self, result: HoldemResult) -> None:
        self.restart_random(result.hand + 1)
        faced = bets_faced(result)
        for index, move in enumerate(result.actions):
            if move.seat == result.seat:
                continue
            action = FOLDS if move.action == FOLD else RAISES if move.action == RAISE else CALLS
            event, shown = (move.street * 2 + min(faced[index], 1)) * 3 + action, 0.0
            for hand in result.shown:
                shown += (hand.percentile - 50) / 50 * (hand.seat == move.seat)
            for unit in range(UNITS):
                total = self.on_moves[unit, event] + self.on_showdowns[unit, int(action == RAISES)] * shown
                for other in range(UNITS):
                    total += self.on_itself[unit, other] * self.state[other] / UNITS
                self.state[unit] += exp(self.leaks[unit]) * (tanh(total) - self.state[unit])
