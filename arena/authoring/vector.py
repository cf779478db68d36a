"""Gymnasium's vector interface over many tables in the driver."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.dealer.agent_tables import AgentTables
from arena.errors import ArenaError
from arena.games.actions import SAFE
from arena.games.observing import Observer
from arena.ranking.schedules import FULL_SITTING
from arena.runs.plan import Plan


class VectorEnvironment(VectorEnv[Array, Array, Array]):
    """An episode is one hand in which the agent has a decision, and its reward is the chips won in it.

    Its last observation is all zeros. The driver has by then played on to the agent's next turn, so in
    Gymnasium's next-step mode that table is held there for a step.
    """

    def __init__(self, plan: Plan[Any], count: int, bet_sizes: tuple[float, ...], mode: Any) -> None:
        self._mode = _checked_mode(mode)
        self.metadata = {"autoreset_mode": self._mode}
        self._held = np.zeros(count, bool)
        self.num_envs, self.bet_sizes = count, bet_sizes
        self._ruleset, self._seed = plan.setup.ruleset, plan.setup.seed
        hands = plan.config.tables.hands or FULL_SITTING
        self._tables = AgentTables(plan.setup, list(plan.players), count, hands)
        self._tables.start(self._seed)
        self.feature_names = self.view(0).feature_names()
        self.action_names = plan.game.view_type._sized_menu(bet_sizes)
        self._observer = Observer(plan.game, bet_sizes, len(self.feature_names))
        self._codes = self._observer.observe(self._tables.addresses)[1]
        self._places = np.arange(count)
        self.single_observation_space = spaces.Box(0, 1, (len(self.feature_names),), np.float32)
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Opens new sittings at every table."""
        if options:
            raise ArenaError(f"reset takes no options, such as {next(iter(options))!r}.")
        super().reset(seed=seed)
        self._seed = derive(self._seed, "reset") if seed is None else seed
        self._tables.start(self._seed)
        self._held = np.zeros(self.num_envs, bool)
        return self._observe()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """An action that the mask rules out becomes the game's safe action, and is marked in `masked`."""
        tables, held = self._tables, self._held
        codes = self._codes[self._places, self._checked(actions)]
        tables.answer(codes, held)
        features, info = self._observe()
        ended, rewards = tables.ended.copy(), tables.won / self._ruleset.parts_of_a_chip
        info["masked"] = (codes == SAFE) & ~held
        if self._mode == AutoresetMode.NEXT_STEP:
            features[ended], self._held = 0, ended.copy()
        else:
            info |= self._endings(ended, info["masked"])
        return features, rewards, ended, np.zeros(self.num_envs, bool), info

    def action_masks(self) -> Array:
        """For each table, whether each action is open."""
        return self._codes != SAFE

    def view(self, table: int) -> Any:
        """What a bot in the agent's seat would be shown there."""
        return self._ruleset.view_over(self._tables.view_at(table))

    def close_extras(self, **keywords: Any) -> None:
        self._tables.close()

    def _observe(self) -> tuple[Array, dict[str, Any]]:
        features, self._codes = self._observer.observe(self._tables.addresses)
        won_before = self._tables.won_idle / self._ruleset.parts_of_a_chip
        return features, {"action_mask": self.action_masks(), "won_before": won_before}

    def _endings(self, ended: Array, masked: Array) -> dict[str, Any]:
        """Laid out as by Gymnasium's own vector environments, with None for a hand that goes on."""
        last = np.empty(1, object)
        last[0] = np.zeros(len(self.feature_names), np.float32)
        return {
            "final_obs": np.where(ended, last, np.array(None)),
            "_final_obs": ended.copy(),
            "final_info": {"masked": masked & ended, "_masked": ended.copy()},
            "_final_info": ended.copy(),
        }

    def _checked(self, actions: Array) -> Array:
        if self.closed:
            raise ArenaError("This environment is closed.")
        numbers, most = np.asarray(actions), len(self.action_names) - 1
        fits = numbers.shape == (self.num_envs,) and numbers.dtype.kind in "iu"
        if not (fits and numbers.min() >= 0 and numbers.max() <= most):
            raise ArenaError(
                f"A step takes {self.num_envs:,} whole numbers from 0 to {most}, one for each table, "
                f"not {actions!r:.80}."
            )
        return numbers


def _checked_mode(mode: Any) -> AutoresetMode:
    for known in (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP):
        if mode in (known, known.value):
            return known
    raise ArenaError(f'The autoreset_mode is "NextStep" or "SameStep", not {mode!r}.')
