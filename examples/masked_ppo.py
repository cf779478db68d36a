"""Trains a no-limit policy with sb3-contrib's masked PPO, and enters it in a tournament.

pip install ".[gymnasium]" sb3-contrib
python examples/masked_ppo.py [STEPS] [SEED]
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import arena

OPPONENT = "tight-aggressive"
BETTING = {"structure": "no-limit"}
BET_SIZES = (0.5, 1, 2)
CHIPS_A_REWARD = 50


class Tables(VecEnv):
    """Stable-Baselines3 has a vector interface of its own, which this puts around Gymnasium's."""

    def __init__(self, env: Any, seed: int) -> None:
        self.env, self.first_seed = env, seed
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Any:
        return self.env.reset(seed=self.first_seed)[0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, ended, _, _ = self.env.step(self.actions)
        return observations, rewards / CHIPS_A_REWARD, ended, [{} for _ in ended]

    def env_method(self, method_name: str, *arguments: Any, **keywords: Any) -> Any:
        return getattr(self.env, method_name)()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self.env.close()


def train(steps: int, seed: int, file: Path) -> None:
    # Stable-Baselines3 expects the step that ends an episode to start the next.
    env = arena.vector_env(
        "holdem", 256, [OPPONENT], bet_sizes=BET_SIZES, autoreset_mode="SameStep", betting=BETTING
    )
    model = MaskablePPO(
        "MlpPolicy",
        Tables(env, seed),
        n_steps=64,
        batch_size=2048,
        n_epochs=4,
        gamma=1,
        ent_coef=0.01,
        seed=seed,
    )
    model.learn(steps)
    layers = [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]
    np.savez(file, *(each.detach().numpy() for layer in layers for each in (layer.weight, layer.bias)))


BOT = f'''from pathlib import Path

import numpy as np

from arena import Bot

BET_SIZES = {BET_SIZES}
W1, B1, W2, B2, W3, B3 = np.load(Path(__file__).with_name("weights.npz")).values()


class Trained(Bot):
    """Plays the open action that its network likes best."""

    game = "holdem"

    def act(self, view):
        scores = W3 @ np.tanh(W2 @ np.tanh(W1 @ view.features() + B1) + B2) + B3
        best = np.where(view.action_mask(BET_SIZES), scores, -np.inf).argmax()
        return view.action_at(best, BET_SIZES)
'''


def main(steps: int = 2_000_000, seed: int = 1) -> None:
    (folder := Path("trained")).mkdir()
    train(steps, seed, folder / "weights.npz")
    (folder / "bot.py").write_text(BOT, encoding="utf-8")
    run = arena.tournament({"pool": ["./trained", OPPONENT], "betting": BETTING, "seed": f"test {seed}"})
    print(run.leaderboard[["name", "mean", "low", "high", "hands"]], run.unit, sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
