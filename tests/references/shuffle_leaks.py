"""How often a dealt hand holds a pair, among four players who never fold."""

import math

import numpy as np

from arena import CALL
from arena.games.registry import find_game
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable

SEATS, HANDS = 4, 500
GAMES = {"brag": ("holes", {"rounds": 1}), "holdem": ("holes", {}), "draw": ("dealt_hands", {})}


def paired_share(name: str, riffles: int | None, sittings: int = 200) -> tuple[float, float]:
    """The percentage of dealt hands that hold two cards of one rank, and its 95% margin."""
    game, (field, betting) = find_game(name), GAMES[name]
    settings = game.settings_type.model_validate({"betting": betting, "shuffling": {"riffles": riffles}})
    shares = []
    for seed in range(sittings):
        table, hands = SteppedTable(Ruleset(game, settings, SEATS), seed), []
        for hand in range(HANDS + 1):
            table.start_hand(hand)
            hands.append(table.record[field][:SEATS] // 4)
            while table.seat is not None:
                table.act(CALL.code)
        ranks = np.sort(hands[1:])  # the first shuffle is perfect
        shares.append(100 * (np.diff(ranks) == 0).any(axis=-1).mean())
    return float(np.mean(shares)), 1.96 * float(np.std(shares, ddof=1)) / math.sqrt(sittings)
