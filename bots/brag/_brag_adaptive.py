from typing import Any

import numpy as np

from arena import BragOpening, BragView, Gene, Memory, built_in, compiled

Adaptive: Any = built_in("adaptive")
Solved: Any = built_in("brag-solved")
USUAL_IN_BELLS = np.array(
    [
        [[0.51, 0.0, 73, 50], [0.0, 0.0, 50, 50], [0.0, 0.0, 50, 50]],
        [[0.4, 0.0, 87, 50], [0.0, 0.0, 50, 50], [0.0, 0.0, 50, 50]],
        [[0.35, 0.0, 93, 50], [0.0, 0.0, 50, 50], [0.0, 0.0, 50, 50]],
        [[0.24, 0.0, 97, 50], [0.0, 0.0, 50, 50], [0.0, 0.0, 50, 50]],
        [[0.49, 0.0, 76, 50], [0.0, 0.0, 50, 50], [0.0, 0.0, 50, 50]],
    ]
)
USUAL_IN_TRADITIONAL = np.array(
    [
        [[0.58, 0.0, 79, 98], [0.85, 0.0, 93, 50], [0.0, 0.0, 50, 50]],
        [[0.32, 0.14, 83, 86], [0.55, 0.0, 92, 50], [0.0, 0.0, 50, 50]],
        [[0.27, 0.13, 93, 88], [0.49, 0.0, 93, 50], [0.0, 0.0, 50, 50]],
        [[0.19, 0.01, 97, 92], [0.44, 0.0, 96, 50], [0.0, 0.0, 50, 50]],
        [[0.53, 0.03, 81, 87], [0.55, 0.0, 93, 50], [0.0, 0.0, 50, 50]],
    ]
)


class BragAdaptive(Adaptive, Solved):
    """Plays as brag-solved does, until it has read its opponents. It reads them only at four seats."""

    sound_policy = Solved.policy
    # Towards folding, towards raising, and towards seeing.
    ways = ((1, 0, 0, 0, 0, 0, 0, 0), (0, 0, 1, 1, 1, 1, 0, 0), (0, 0, 0, 0, 0, 0, 1, 0))
    bell_weights = Adaptive.weights_for(ways[:1])
    traditional_weights = Adaptive.weights_for(ways)
    heed = Gene(0, 2, default=1)
    is_traditional = Memory(False)

    @compiled
    def begin(self, table: BragOpening) -> None:
        self.is_traditional = table.traditional

    @compiled
    def policy(self, view: BragView) -> Any:
        return self.sound_policy(view) if view.blind or view.seats != 4 else Adaptive.policy(self, view)

    @property
    def usual(self) -> Any:
        return USUAL_IN_TRADITIONAL if self.is_traditional else USUAL_IN_BELLS

    @property
    def weights(self) -> Any:
        return self.traditional_weights if self.is_traditional else self.bell_weights
