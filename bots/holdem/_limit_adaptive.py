from typing import Any

import numpy as np

from arena import built_in

Adaptive: Any = built_in("adaptive")
Solved: Any = built_in("limit-solved")


class LimitAdaptive(Adaptive, Solved):
    """Plays as limit-solved does, until it has read its opponent."""

    sound_policy = Solved.policy
    usual = np.array(
        [
            [[0.26, 0.73, 56, 61], [0.15, 0.25, 61, 64], [0.0, 0.02, 50, 64]],
            [[0.0, 0.51, 56, 62], [0.23, 0.25, 61, 67], [0.12, 0.23, 50, 73]],
            [[0.0, 0.52, 53, 66], [0.24, 0.17, 60, 77], [0.17, 0.17, 50, 82]],
            [[0.0, 0.57, 50, 69], [0.21, 0.18, 57, 81], [0.19, 0.22, 50, 88]],
            [[0.08, 0.59, 53, 64], [0.2, 0.22, 59, 70], [0.09, 0.14, 50, 78]],
        ]
    )
    ways = ((1, 0, 0, 0, 0, 0), (0, 0, 1, 1, 1, 1))  # towards folding, and towards raising
    weights = Adaptive.weights_for(ways)
