"""PettingZoo's turn-based interface over a live table."""

import logging
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.dealer.live_table import LiveTable
from arena.errors import ArenaError
from arena.games.actions import SAFE
from arena.games.observation import LARGEST
from arena.hosts.python import Failure
from arena.parallel.payloads import pack, unpack
from arena.parallel.workers import code_of
from arena.ranking.schedules import FULL_SITTING
from arena.runs.plan import Plan

log = logging.getLogger(__name__)


class CardEnvironment(AECEnv):
    """Episodes follow one another at the same table, so the button moves and opponents keep their memory.

    A reward is the chips won in the episode's own hands. It has to start with a decision, so hands before
    that which ask nothing of any agent belong to no episode. Their chips are `won_before` in the infos.
    """

    agent_selection: str

    def __init__(self, plan: Plan[Any], agents: int, episode_hands: int, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": f"arena_{plan.game.name}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = plan.names[:agents]
        self.action_names = plan.game.view_type._MENU
        self._setup, self._names, self._episode_hands = plan.setup, plan.names, episode_hands
        self._bots = dict(enumerate(plan.players[agents:], agents))
        self._sitting_hands = plan.config.tables.hands or FULL_SITTING
        self._seed, self._sittings = plan.setup.seed, 0
        self._table: LiveTable | None = None
        self.reset()
        self._blank = {key: np.zeros_like(value) for key, value in self.observe(self.agent_selection).items()}
        numbers, mask = self._blank["observation"], self._blank["action_mask"]
        self._action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(len(mask)) for agent in self.possible_agents
        }
        self._observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, numbers.shape),
                action_mask=spaces.Box(0, 1, mask.shape, np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed, self._sittings = seed, 0
        if seed is not None or (self._table and self._table.seat is not None):
            self.close()
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (
            dict.fromkeys(self.agents, 0.0),
            dict.fromkeys(self.agents, 0.0),
        )
        self.terminations, self.truncations = (
            dict.fromkeys(self.agents, False),
            dict.fromkeys(self.agents, False),
        )
        self._unpaid, self._hands_left = np.zeros(len(self.agents)), self._episode_hands
        self._seen: dict[str, Array] = {}
        while not self._deal():
            self._collect()
        won_before = zip(self.agents, self._paid(), strict=True)
        self.infos: dict[str, Any] = {agent: {"won_before": chips} for agent, chips in won_before}

    def observe(self, agent: str) -> dict[str, Array]:
        """Out of turn, an agent sees what it last saw, with no action open."""
        assert self._table is not None
        if self._table.seat == self.possible_agents.index(agent):
            observation = self._table.view().observation()
            self._seen[agent] = observation["observation"]
            return observation
        return {
            "observation": self._seen.get(agent, self._blank["observation"]).copy(),
            "action_mask": self._blank["action_mask"].copy(),
        }

    def step(self, action: int | None) -> None:
        """An action that the mask rules out becomes the game's safe action, as a bot's fault does."""
        agent, table = self.agent_selection, self._table
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        assert table is not None
        if action is None or not 0 <= action < len(self.action_names):
            raise ArenaError(f"An action is a number from 0 to {len(self.action_names) - 1}, not {action!r}.")
        chosen = table.view()._choice(self.action_names[action])
        self._cumulative_rewards[agent] = 0
        table.take_turn(SAFE if chosen is None else chosen.code)
        if table.seat is None:
            self._finish_hand()
        else:
            self.agent_selection = self.possible_agents[table.seat]
        self.rewards = dict(zip(self.agents, self._paid(), strict=True))
        self._accumulate_rewards()

    def render(self) -> str | None:
        table = self._table
        text = "" if table is None else str(table.result(0) if table.seat is None else table.view())
        if self.render_mode == "human":
            print(text)
            return None
        return text

    def close(self) -> None:
        if self._table:
            self._table.close()
        self._table = None

    def _finish_hand(self) -> None:
        """And any after it that ask nothing of an agent."""
        while self._hands_left:
            self._collect()
            self._hands_left -= 1
            if self._hands_left and self._deal():
                return
        self.terminations = dict.fromkeys(self.agents, True)

    def _collect(self) -> None:
        assert self._table is not None
        self._unpaid += [self._table.result(seat).won for seat in range(len(self._unpaid))]

    def _paid(self) -> list[float]:
        chips, self._unpaid = self._unpaid.tolist(), np.zeros_like(self._unpaid)
        return chips

    def _deal(self) -> bool:
        """Whether the new hand asks anything of an agent."""
        while self._table is None or not self._table.deal():
            self._open_table()
        seat = self._table.seat
        if seat is not None:
            self.agent_selection = self.possible_agents[seat]
        return seat is not None

    def _open_table(self) -> None:
        self.close()
        self._sittings += 1
        seed = derive(self._seed, "sitting", self._sittings)
        on_fault = partial(_log_fault, self._names)
        self._table = LiveTable(self._setup, seed, self._sitting_hands, self._bots, on_fault)

    def __getstate__(self) -> bytes:
        """As for a worker, since the opponents' classes come from files or notebooks."""
        return pack(vars(self), code_of(self._setup), with_files=False)

    def __setstate__(self, payload: bytes) -> None:
        self.__dict__.update(unpack(payload))


def _log_fault(names: list[str], seat: int, failure: Failure) -> None:
    log.warning("%s %s", names[seat], failure.problem)
