"""What a player brings to any seat: the addresses of its methods, and the state that it starts with."""

from collections.abc import Sequence

import numpy as np

from arena.dealer.jobs import Setup
from arena.dealer.layout import IN_PYTHON, PLAYER, UNDEFINED
from arena.hosts.compiled.admission import admit
from arena.hosts.sandbox.machine_code import machine_code_of
from arena.players.methods import METHODS
from arena.players.spec import BotSpec, Player


class PlayerStates:
    """Compiles a setup's bots. After `enrol`, `records` and `states` have a row for each player."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.methods = [self._method_addresses(spec) for spec in setup.specs]
        """By spec."""
        self.needs_python = any(IN_PYTHON in methods for methods in self.methods)
        self.state_size = max(spec.state_layout.itemsize for spec in setup.specs)
        self._players: list[Player | None] = []
        self._gene_arrays: dict[int, object] = {}

    def enrol(self, players: Sequence[Player]) -> None:
        """Writes the starting state of each player who has changed since the last time."""
        if len(players) != len(self._players) or not players:
            self._players = [None] * len(players)
            self.records = np.zeros(len(players), PLAYER)
            self.states = np.zeros((len(players), self.state_size), np.uint8)
        for index, (player, before) in enumerate(zip(players, self._players, strict=True)):
            if player is not before and player != before:
                spec = self._setup.specs[player.spec]
                self.records[index] = self.methods[player.spec], spec.state_layout.itemsize
                self._gene_arrays[index] = spec.write_state(self.states[index], player.genes)
        self._players[:] = players

    def _method_addresses(self, spec: BotSpec) -> tuple[int, ...]:
        if self._setup.sandbox:  # now, so that its time isn't counted as play
            machine_code_of(spec, self._setup.game, self._setup.sandbox, self._setup.ruleset.as_json)
        inline = admit(spec, self._setup.ruleset)
        return tuple(inline.get(name, IN_PYTHON if spec.defines(name) else UNDEFINED) for name in METHODS)
