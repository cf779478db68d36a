from typing import Any

import numpy as np

from arena import built_in

Adaptive: Any = built_in("adaptive")
Solved: Any = built_in("no-limit-solved")


class NoLimitAdaptive(Adaptive, Solved):
    """Plays as no-limit-solved does, until it has read its opponent."""

    sound_policy = Solved.policy
    usual = np.array(
        [
            [[0.31, 0.66, 58, 62], [0.53, 0.2, 61, 68], [0.35, 0.08, 50, 76]],
            [[0.0, 0.49, 58, 65], [0.44, 0.2, 66, 72], [0.47, 0.13, 50, 75]],
            [[0.0, 0.44, 56, 68], [0.45, 0.14, 67, 76], [0.42, 0.1, 50, 84]],
            [[0.0, 0.37, 55, 69], [0.46, 0.13, 70, 84], [0.49, 0.08, 50, 92]],
            [[0.17, 0.56, 56, 65], [0.5, 0.19, 65, 71], [0.39, 0.09, 50, 77]],
        ]
    )
    # Towards folding, towards raising, and towards larger bets.
    ways = ((1.0, 0.0, 0.0, 0.0, 0.0, 0.0), (0.0, 0.0, 1.0, 1.0, 1.0, 0.5), (0.0, 0.0, -0.5, -0.2, 0.3, 0.8))
    weights = Adaptive.weights_for(ways)
