from math import copysign, exp, log, sqrt
from typing import Any

import numpy as np

from arena import (
    RAISE,
    BettingResult,
    BettingView,
    Bot,
    Gene,
    Habits,
    Memory,
    Setting,
    bets_faced,
    compiled,
    habit,
    observe_hand,
)

SEATS, STREETS, FACINGS, TOTAL = 10, 4, 3, -1
FOLDS, RAISES, CALLS_WITH, RAISES_WITH = range(4)
STAGES = (0, 1, 1, 2)  # the two middle streets share their weights
STRENGTHS = 5
CLUES = (
    "being new to it",
    "straying from sound play",
    "folding when nobody has bet",
    "betting",
    "folding to a bet",
    "showing strong hands after betting",
    "folding to a bet or raise here",
    "raising back here",
    "folding on the next street",
    "betting and raising as in this hand",
    "folding, rather than raising, where they called in this hand",
    "showing strong hands after playing as in this hand",
)
FLOOR = 0.01  # lets a strong clue lead to an action that the sound bot never takes


class Adaptive(Bot):
    """Plays a sound bot's chances, shifted by evolved weights on how far its opponents stray from sound play.

    Extend it together with a bot that has a `policy`, and give it the first four members below.
    """

    sound_policy: Any
    usual: Any  # that bot's own habits, by street and facing: the four numbers of a flaw
    ways: Any  # each way of leaning adds one of these rows to the actions' log-odds
    weights: Any

    reading = Setting("showdowns", options=["nothing", "totals", "streets", "showdowns"])
    half_life = Gene(50, 650, default=300)  # in hands
    doubt = Gene(0, 1, default=0.4)  # how much of a flaw it puts down to chance
    heed = Gene(0, 2, default=0.6)  # how much weaker its hand seems as the pot grows
    caution = Gene(0, 1, default=0.2)  # how fast it goes back to sound play while it is losing
    habits = Habits()
    flaws = Memory(0.0, size=(SEATS, STREETS + 1, FACINGS, 4))
    unsound = Memory(0.0, size=SEATS)

    @staticmethod
    def weights_for(ways: Any) -> Gene:
        """By stage, whether it faces a bet, its hand's strength, the way in which it leans, and the clue."""
        return Gene(-8, 8, default=0, size=(3, 2, STRENGTHS, len(ways), len(CLUES)))

    @compiled
    def policy(self, view: BettingView) -> Any:
        chances, leanings, total = self.sound_policy(view), self.leanings(view), 0.0
        opened = [
            action for action in range(len(chances)) if view.is_open(action) and (action or view.to_call)
        ]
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
        self.tell(clues)
        rivals = sqrt(view.players_in - 1) * (1 + self.heed * log(max(view.pot / view.big_blind / 2, 1.0)))
        place = min((view.quality / 100) ** rivals, 0.999) * (STRENGTHS - 1)
        lower, share = int(place), place % 1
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
        clues, street, reply = np.zeros(len(CLUES)), min(view.street, 3), min(faced[-1] + 1, 2)
        clues[0] = 1.0 if self.reading == "nothing" else 20 / (20 + view.hand)
        for seat in range(view.seats):
            if seat != view.seat and not view.folded[seat]:
                flaws, share = self.flaws[seat], 1 / (view.players_in - 1)
                clues[1] += share * self.unsound[seat]
                clues[2] += share * flaws[TOTAL, 0, FOLDS]
                clues[3] += share * flaws[TOTAL, 0, RAISES]
                clues[4] += share * flaws[TOTAL, 1, FOLDS]
                clues[5] += share * flaws[TOTAL, 0, RAISES_WITH]
                clues[6] += share * flaws[street, reply, FOLDS]
                clues[7] += share * flaws[street, reply, RAISES]
                clues[8] += share * (
                    flaws[min(street + 1, 3), 0, FOLDS] + flaws[min(street + 1, 3), 1, FOLDS]
                )
        for index, move in enumerate(view.actions):
            if move.seat != view.seat and not view.folded[move.seat]:
                flaw = self.flaws[move.seat, min(move.street, 3), faced[index]]
                share = 0.6 ** float(view.street - move.street)
                if move.action == RAISE:
                    clues[9] += share * flaw[RAISES]
                    clues[11] += share * flaw[RAISES_WITH]
                else:
                    clues[10] += share * (flaw[FOLDS] - flaw[RAISES])
                    clues[11] += share * flaw[CALLS_WITH]
        return clues

    @compiled
    def tell(self, clues: Any) -> None:
        best = 2
        for clue in range(2, len(CLUES)):
            best = clue if abs(clues[clue]) > abs(clues[best]) else best
        if clues[best] == 0:
            self.explain("It sees no flaw here.")
        else:
            how = "more" if clues[best] > 0 else "less"
            self.explain("They are", how, "given than a sound player to", CLUES[best], "by", abs(clues[best]))

    @compiled
    def hand_over(self, result: BettingResult) -> None:
        self.restart_random(result.hand + 1)
        if self.reading == "nothing":
            return
        observe_hand(self.habits, result, self.half_life)
        for seat in range(result.seats):
            if seat != result.seat:
                self.find_flaws(seat)

    @compiled
    def find_flaws(self, seat: int) -> None:
        flaws, unsound = self.flaws[seat], 0.0
        by_street, by_showdowns = self.reading != "totals", self.reading == "showdowns"
        for street in range(TOTAL, STREETS):
            row = street if by_street else TOTAL
            for facing in range(FACINGS):
                seen, usual = habit(self.habits, seat, row, facing), self.usual[row, facing]
                flaw = flaws[street, facing]
                # The square root of a rate is about as noisy whether the rate is high or low.
                flaw[FOLDS] = self.believed(sqrt(seen.fold_rate) - sqrt(usual[FOLDS]), seen.times)
                flaw[RAISES] = self.believed(sqrt(seen.raise_rate) - sqrt(usual[RAISES]), seen.times)
                if by_showdowns:
                    flaw[CALLS_WITH] = self.believed((seen.call_strength - usual[2]) / 70, seen.shown_calls)
                    flaw[RAISES_WITH] = self.believed(
                        (seen.raise_strength - usual[3]) / 70, seen.shown_raises
                    )
                unsound += abs(flaw[0]) + abs(flaw[1]) + abs(flaw[2]) + abs(flaw[3])
        self.unsound[seat] = min(unsound / 10, 1.5)

    @compiled
    def believed(self, excess: float, times: float) -> float:
        """What is left of a difference once chance is allowed for. A large flaw is about 1."""
        return (
            4 * copysign(max(abs(excess) - self.doubt / sqrt(times + 1), 0.0), excess) * times / (times + 4)
        )
