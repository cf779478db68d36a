from math import exp, log, sqrt
from typing import Any

import numpy as np

from arena import LOOK, RAISE, BettingView, Gene, bets_faced, compiled

from ._reading import CALLS_WITH, FOLDS, RAISES, RAISES_WITH, TOTAL, Reading

CLUES = (  # each reads on from "they"
    "are new to it",
    "stray from sound play",
    "fold when nobody has bet",
    "bet",
    "fold to a bet",
    "have a strong hand when they bet",
    "fold to a bet or a raise here",
    "raise back here",
    "fold on the next street",
    "bet or raise as they have in this hand",
    "fold, rather than raise, where they have called in this hand",
    "have a strong hand when they play as in this one",
)
NEW, UNSOUND, GIVES_UP, BETS, YIELDS, BETS_WITH = range(6)
YIELDS_HERE, RAISES_HERE, YIELDS_NEXT, HAS_RAISED, HAS_CALLED, HAS_SHOWN = range(6, 12)
STAGES = (0, 1, 1, 2)  # the two middle streets share their weights
STRENGTHS = 5
FLOOR = 0.01  # lets a strong clue lead to an action that the sound bot never takes


class Adaptive(Reading):
    """Plays a sound bot's chances, shifted by evolved weights on its opponents' flaws.

    Extend it together with a bot that has a `policy`. Give it `usual`, and the next three members.
    """

    sound_policy: Any
    ways: Any  # each way of leaning adds one of these rows to the actions' log-odds
    weights: Any
    heed = Gene(0, 2, default=0.6)  # how much weaker its hand seems as the pot grows
    caution = Gene(0, 50, default=0.2)  # how fast it goes back to sound play while it is losing

    @staticmethod
    def weights_for(ways: Any) -> Gene:
        """By stage, whether it faces a bet, its hand's strength, the way in which it leans, and the clue."""
        return Gene(-8, 8, default=0, size=(3, 2, STRENGTHS, len(ways), len(CLUES)))

    @compiled
    def policy(self, view: BettingView) -> Any:
        chances, leanings, total = self.sound_policy(view), self.leanings(view), 0.0
        first = 0 if view.to_call else 1  # it never folds for nothing
        opened = [action for action in range(first, len(chances)) if view.is_open(action)]
        for action in opened:
            shift = 0.0
            for way in range(len(leanings)):
                shift += leanings[way] * self.ways[way][action]
            chances[action] = (chances[action] + FLOOR) * exp(min(max(shift, -20.0), 20.0))
            total += chances[action]
        for action in opened:
            chances[action] = max(chances[action] / total * (1 + FLOOR * len(opened)) - FLOOR, 0.0)
        return chances / chances.sum()

    @compiled
    def leanings(self, view: BettingView) -> Any:
        faced = bets_faced(view)
        clues, weights = self.clues(view, faced), self.weights[STAGES[min(view.street, 3)], min(faced[-1], 1)]
        self.explain_clues(clues)
        rivals = sqrt(view.players_in - 1) * (1 + self.heed * log(max(view.pot / view.big_blind / 2, 1.0)))
        strength = min((view.quality / 100) ** rivals, 0.999) * (STRENGTHS - 1)
        lower, share = int(strength), strength % 1
        behind = max(-view.records[view.seat].winnings, 0) / view.big_blind / sqrt(view.hand + 25)
        leanings = np.zeros(weights.shape[1])
        for way in range(len(leanings)):
            for clue in range(len(CLUES)):
                weight = (1 - share) * weights[lower, way, clue] + share * weights[lower + 1, way, clue]
                leanings[way] += weight * clues[clue] / (1 + self.caution * behind)
        return leanings

    @compiled
    def clues(self, view: BettingView, faced: list[int]) -> Any:
        """What it knows of the opponents who are still in, and of their moves in this hand."""
        clues, reply = np.zeros(len(CLUES)), min(faced[-1] + 1, 2)
        street, later = min(view.street, 3), min(view.street + 1, 3)
        clues[NEW] = 1.0 if self.reading == "nothing" else 20 / (20 + view.hand)
        for seat in range(view.seats):
            if seat != view.seat and not view.folded[seat]:
                flaws, share = self.flaws[seat], 1 / (view.players_in - 1)
                clues[UNSOUND] += share * self.unsound[seat]
                clues[GIVES_UP] += share * flaws[TOTAL, 0, FOLDS]
                clues[BETS] += share * flaws[TOTAL, 0, RAISES]
                clues[YIELDS] += share * flaws[TOTAL, 1, FOLDS]
                clues[BETS_WITH] += share * flaws[TOTAL, 0, RAISES_WITH]
                clues[YIELDS_HERE] += share * flaws[street, reply, FOLDS]
                clues[RAISES_HERE] += share * flaws[street, reply, RAISES]
                clues[YIELDS_NEXT] += share * (flaws[later, 0, FOLDS] + flaws[later, 1, FOLDS])
        for index, move in enumerate(view.actions):
            if move.seat != view.seat and not view.folded[move.seat]:
                flaw = self.flaws[move.seat, min(move.street, 3), faced[index]]
                share = 0.6 ** float(view.street - move.street)
                if move.action == RAISE:
                    clues[HAS_RAISED] += share * flaw[RAISES]
                    clues[HAS_SHOWN] += share * flaw[RAISES_WITH]
                elif move.action != LOOK:
                    clues[HAS_CALLED] += share * (flaw[FOLDS] - flaw[RAISES])
                    clues[HAS_SHOWN] += share * flaw[CALLS_WITH]
        return clues

    @compiled
    def explain_clues(self, clues: Any) -> None:
        best = GIVES_UP
        for clue in range(GIVES_UP, len(CLUES)):
            best = clue if abs(clues[clue]) > abs(clues[best]) else best
        if abs(clues[best]) < 0.2:
            self.explain("It sees no clear flaw here.")
        else:
            how, size = "more often" if clues[best] > 0 else "less often", abs(clues[best])
            self.explain("They", CLUES[best], how, "than a sound player, by", size, "(1 is a large flaw).")
