"""Loads the kernels that saved strategies call, for the sandbox, where they can't be read from the cache."""

from typing import Any

import numpy as np

from arena.games.betting.views import BettingView
from arena.solving.equilibria.following import MAX_PLACES, SAVED_NODE, SOLUTION, add_chances
from arena.solving.replies.learning import has_buckets
from arena.solving.replies.reply_table import SHARDS, best_option, spot_keys


def preload(view: Any) -> None:
    if has_buckets(type(view)):
        best_option(np.zeros((SHARDS, 1), np.int64), spot_keys(view, 0))
    if isinstance(view, BettingView):
        tree = np.zeros(1, SAVED_NODE), np.zeros(1, np.uint8), np.zeros(1, SOLUTION)[0]
        add_chances(*tree, np.zeros((1, 4)), 0, np.zeros((MAX_PLACES, 2)), np.zeros(len(view._MENU)))
