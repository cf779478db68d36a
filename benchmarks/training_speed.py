"""Times the vector environment beside PettingZoo's, on one core: python -m benchmarks.training_speed"""

import statistics
import time
from typing import Any

import numpy as np

import arena
from benchmarks.ratios import spread

TURNS, SECONDS = 5, 1.0
TABLES: dict[str, dict[str, Any]] = {
    "heads-up limit": {"opponents": ["tight-aggressive"]},
    "heads-up no-limit": {"opponents": ["tight-aggressive"], "betting": {"structure": "no-limit"}},
    "six-seat no-limit": {"opponents": ["tight-aggressive"] * 5, "betting": {"structure": "no-limit"}},
}


def vector_steps(env: Any, rng: np.random.Generator) -> float:
    """A second, with the time taken to choose random open actions."""
    steps, start = 0, time.process_time()
    while (seconds := time.process_time() - start) < SECONDS:
        masks = env.action_masks()
        env.step((rng.random(masks.shape) * masks).argmax(axis=1))
        steps += env.num_envs
    return steps / seconds


def pettingzoo_steps(env: Any, rng: np.random.Generator) -> float:
    steps, start = 0, time.process_time()
    while (seconds := time.process_time() - start) < SECONDS:
        env.reset()
        for _ in env.agent_iter():
            observation, _, ended, _, _ = env.last()
            mask = observation["action_mask"]
            env.step(None if ended else (rng.random(mask.shape) * mask).argmax())
            steps += not ended
    return steps / seconds


def main() -> None:
    rng = np.random.default_rng(1)
    for name, table in TABLES.items():
        single = arena.pettingzoo_env("holdem", **table)
        for count in (16, 256):
            many = arena.vector_env("holdem", count, autoreset_mode="SameStep", **table)
            turns = [(vector_steps(many, rng), pettingzoo_steps(single, rng)) for _ in range(TURNS)]
            ours, theirs = map(statistics.median, zip(*turns, strict=True))
            ratios = spread([one / other for one, other in turns])
            print(f"{name}, {count} tables: {ours:,.0f} steps a second against {theirs:,.0f}; {ratios} times")


if __name__ == "__main__":
    main()
