from math import exp, log

from arena import CALL, FOLD, RAISE, Action, Bot, Gene, HoldemView, compiled

from ._style import bet_pots

# By the street, whether it has the button, and the street's raises so far, up to three.
SPOTS = (4, 2, 4)
# By the street and the feature. `read_betting` lists the features.
SHIFTS = (4, 5)
SPREADS = (2.5, 1.5, 1.2, 1.0)  # on early streets, hands' qualities lie closer together


class Strategist(Bot):
    """Parts its hands into weak, middling and strong in each spot, and raises a share of each.

    It goes by the betting, never by who is betting. A hand's strength is the log odds of its quality.
    """

    game = "holdem"
    weak_below = Gene(-4, 4, default=-1, size=SPOTS)
    strong_above = Gene(-3, 5, default=1.2, size=SPOTS)
    raises_weak = Gene(0, 1, default=0.1, size=SPOTS)
    raises_middling = Gene(0, 1, default=0.1, size=SPOTS)
    raises_strong = Gene(0, 1, default=0.8, size=SPOTS)
    log_size = Gene(-2, 2, default=-0.3, size=SPOTS)  # of its raise, in pots
    # What each feature adds to those.
    weak_shifts = Gene(-2, 2, size=SHIFTS)
    strong_shifts = Gene(-2, 2, size=SHIFTS)
    bluff_shifts = Gene(-2, 2, size=SHIFTS)  # to the log of the first two shares

    @compiled
    def act(self, view: HoldemView) -> Action:
        raises, features = read_betting(view)
        street = view.street
        spot = street, int(view.seat == view.button), min(raises, 3)
        weak, strong, bluffing = self.weak_below[spot], self.strong_above[spot], 0.0
        for index, feature in enumerate(features):
            weak += self.weak_shifts[street, index] * feature
            strong += self.strong_shifts[street, index] * feature
            bluffing += self.bluff_shifts[street, index] * feature

        quality = view.quality
        strength = SPREADS[street] * log((quality + 0.2) / (100.2 - quality))
        if strength > max(strong, weak):
            share = self.raises_strong[spot]
        else:
            share = self.raises_weak[spot] if strength < weak else self.raises_middling[spot]
            share *= exp(bluffing)
        if view.can_raise and draw(view) < share:
            return bet_pots(view, exp(self.log_size[spot]))
        return FOLD if view.to_call and strength < weak else CALL


@compiled
def read_betting(view: HoldemView) -> tuple[int, tuple[float, float, float, float, float]]:
    """The street's raises so far, and features of about the size of 1."""
    now = theirs = ours = initiative = 0
    for move in view.actions:
        if move.action == RAISE:
            is_ours = move.seat == view.seat
            if move.street == view.street:
                now += 1
            else:
                ours, theirs = ours + is_ours, theirs + (not is_ours)
                if move.street == view.street - 1:
                    initiative = 1 if is_ours else -1
    before = max(view.pot - view.to_call, 1)
    bet_size = log(0.1 + 2 * view.to_call / before) if view.to_call else 0.0
    pot_size = log(before / view.big_blind / 6)
    return now, (theirs / 2, ours / 2, initiative / 2, bet_size, pot_size / 2)


@compiled
def draw(view: HoldemView) -> float:
    """From 0 to 1, by its hidden cards, so that two genomes on the same deals differ only by their genes."""
    first, second = min(view.cards[0], view.cards[1]), max(view.cards[0], view.cards[1])
    return (first * 52 + second + 331 * view.street) * 0.618033988749895 % 1
