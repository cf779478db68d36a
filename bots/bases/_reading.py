from math import copysign, sqrt
from typing import Any

from arena import BettingResult, Bot, Gene, Habits, Memory, Setting, compiled, habit, observe_hand

SEATS, STREETS, FACINGS, TOTAL = 10, 4, 3, -1
FOLDS, RAISES, CALLS_WITH, RAISES_WITH = range(4)


class Reading(Bot):
    """Keeps track of how far each opponent strays from sound play. A large flaw is about 1."""

    usual: Any  # a sound bot's habits, by street and facing: its two rates, and the strength that it shows
    reading = Setting("showdowns", options=["nothing", "totals", "streets", "showdowns"])
    half_life = Gene(50, 650, default=300)  # in hands
    doubt = Gene(0, 1, default=0.4)  # how much of a flaw it puts down to chance
    habits = Habits()
    flaws = Memory(0.0, size=(SEATS, STREETS + 1, FACINGS, 4))
    unsound = Memory(0.0, size=SEATS)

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
        by_street, by_showdowns, unsound = self.reading != "totals", self.reading == "showdowns", 0.0
        for street in range(TOTAL, STREETS):
            row = street if by_street else TOTAL
            for facing in range(FACINGS):
                seen, usual = habit(self.habits, seat, row, facing), self.usual[row, facing]
                flaw = self.flaws[seat, street, facing]
                # The square root of a rate is about as noisy whether the rate is high or low.
                flaw[FOLDS] = self.believed(sqrt(seen.fold_rate) - sqrt(usual[FOLDS]), seen.times)
                flaw[RAISES] = self.believed(sqrt(seen.raise_rate) - sqrt(usual[RAISES]), seen.times)
                if by_showdowns:
                    calls = seen.call_strength - usual[CALLS_WITH]
                    raises = seen.raise_strength - usual[RAISES_WITH]
                    flaw[CALLS_WITH] = self.believed(calls / 70, seen.shown_calls)
                    flaw[RAISES_WITH] = self.believed(raises / 70, seen.shown_raises)
                unsound += abs(flaw[0]) + abs(flaw[1]) + abs(flaw[2]) + abs(flaw[3])
        self.unsound[seat] = min(unsound / 10, 1.5)

    @compiled
    def believed(self, excess: float, times: float) -> float:
        """What is left of a difference, once chance is allowed for."""
        beyond_chance = max(abs(excess) - self.doubt / sqrt(times + 1), 0.0)
        return 4 * copysign(beyond_chance, excess) * times / (times + 4)
