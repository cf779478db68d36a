from arena import CALL, FOLD, LOOK, SEE, Action, Bot, BragView, Gene, compiled, raise_to

EDGES = (30, 50, 65, 74, 83, 91, 96)
# The columns are a call, a raise and seeing. A fold scores zero.
SCORES = [
    [-2.0, -2.0, -3.0],
    [-1.0, -1.5, -1.0],
    [0.3, -1.0, 0.4],
    [0.8, -0.5, 1.0],
    [1.5, 0.5, 1.6],
    [2.0, 1.5, 1.8],
    [2.5, 2.8, 1.5],
    [3.0, 4.0, 0.0],
]
# What a later round, a higher stake and more players add to each column.
SHIFTS = [[-0.5, -0.7, -0.2], [-0.7, -0.9, -0.5], [-0.4, -0.4, 0.0]]


class Chart(Bot):
    """Looks up a score for each action by its band of hand, adjusts for the spot, and takes the best."""

    game = "brag"
    looks = Gene(-4, 4, default=(-0.3, 2.0, 2.0, 0.0), size=("bias", "round", "stake", "crowd"))
    scores = Gene(-4, 4, default=SCORES, size=(8, 3))
    shifts = Gene(-4, 4, default=SHIFTS, size=(3, 3))

    @compiled
    def act(self, view: BragView) -> Action:
        pressure = (1.0, (view.round - 1) / 4, (view.stake - 2) / 8, (view.players_in - 2) / 2)
        if view.blind:
            look = 0.0
            for index, feature in enumerate(pressure):
                look += self.looks[index] * feature
            return LOOK if look > 0 else CALL

        band = 0
        for edge in EDGES:
            if view.percentile > edge:
                band += 1
        call, bet, see = self.scores[band, 0], self.scores[band, 1], self.scores[band, 2]
        for index in range(3):
            call += self.shifts[index, 0] * pressure[index + 1]
            bet += self.shifts[index, 1] * pressure[index + 1]
            see += self.shifts[index, 2] * pressure[index + 1]
        if view.can_see and see > max(call, bet, 0.0):
            return SEE
        if view.can_raise and bet > max(call, 0.0):
            return raise_to(2 * view.to_call)
        return CALL if max(call, bet) > 0 else FOLD
