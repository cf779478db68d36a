from arena import Bot, Gene, LeducView, compiled

ROUNDS = ("round 1", "round 2")


class Threshold(Bot):
    """In each round, raises above one quality and folds below another, but for an occasional bluff."""

    game = "leduc"
    raises_above = Gene(0, 100, default=60, size=ROUNDS)
    folds_below = Gene(0, 100, default=25, size=ROUNDS)
    bluffs = Gene(0, 1, default=0.1, size=ROUNDS)

    @compiled
    def policy(self, view: LeducView) -> tuple[float, float, float]:
        """The chances of folding, calling and raising."""
        street = view.street
        if view.can_raise and view.quality > self.raises_above[street]:
            return 0.0, 0.0, 1.0
        if view.to_call:
            return (1.0, 0.0, 0.0) if view.quality < self.folds_below[street] else (0.0, 1.0, 0.0)
        return 0.0, 1 - self.bluffs[street], self.bluffs[street]
