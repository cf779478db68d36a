"""The peer of reader.py: heads-up limit in OpenSpiel, between bots that read their cards and the betting.

    python -m benchmarks.spiel_reader [SECONDS]

They read the information state's text, which takes a fiftieth of the time of its tensor. OpenSpiel has no
quality, so they go by ranks and pairs, and they note each other's raises themselves.
"""

import json
import random
import re
import sys
import time
from typing import Any

import pyspiel

FOLD, CALL, RAISE = range(3)
LIMIT = {
    "betting": "limit",
    "numPlayers": 2,
    "numRounds": 4,
    "blind": "2 1",
    "firstPlayer": "2 1 1 1",
    "raiseSize": "2 2 4 4",
    "maxRaises": "3 4 4 4",
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
}
CARDS_DEALT = 9
RANKS = {name: rank for rank, name in enumerate("23456789TJQKA", 2)}
STATE = re.compile(
    r"Pot: (\d+)\]\[Money: (\d+) (\d+)\]\[Private: (\w+)\]\[Public: (\w*)\]\[Sequences: ([\w|]*)"
)


def act(state: Any, wildness: float) -> int:
    found = STATE.search(state.information_state_string())
    assert found
    pot, first_stack, second_stack, cards, board, betting = found.groups()
    to_call = abs(int(first_stack) - int(second_stack))
    first, second = RANKS[cards[0]], RANKS[cards[2]]
    pairs = (first == second) + sum(RANKS[name] in (first, second) for name in board[::2])
    strength = 20 + 1.7 * (first + second) + 3 * (cards[1] == cards[3]) + 20 * pairs
    strength -= 3 * betting.count("r") * (1 - wildness)
    if strength > 62 and RAISE in state.legal_actions():
        return RAISE
    return CALL if strength > 25 + 60 * to_call / int(pot) or not to_call else FOLD


def main(seconds: float) -> None:
    game, chance = pyspiel.load_game("universal_poker", LIMIT), random.Random(1)
    hands, decisions, raises = 0, [0, 0], [0, 0]
    started, deadline = time.process_time(), time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        state, deck = game.new_initial_state(), chance.sample(range(52), CARDS_DEALT)
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(deck.pop())
                continue
            seat = state.current_player()
            action = act(state, raises[1 - seat] / max(decisions[1 - seat], 1))
            decisions[seat] += 1
            raises[seat] += action == RAISE
            state.apply_action(action)
        state.returns()
        hands += 1
    rate = hands / (time.process_time() - started)
    print(json.dumps({"hands_per_s": round(rate), "decisions_per_hand": round(sum(decisions) / hands, 2)}))


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 3.0)
