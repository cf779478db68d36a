"""Where AIVAT applies, and what it prepares before play."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from arena.aivat.deals import Deals
from arena.aivat.hands import HandLuck
from arena.aivat.policies import KnownPolicy, Unusable, known_policy
from arena.aivat.values import Values
from arena.cards.streams import uniform
from arena.dealer.jobs import Setup
from arena.games.stepping import SteppedTable
from arena.players.bot import draws_from_policy
from arena.players.spec import Player


def suits_aivat(setup: Setup) -> bool:
    """Two seats, a game with a board, and a perfect shuffle."""
    game, shuffling = setup.ruleset.game, getattr(setup.settings, "shuffling", None)
    is_perfect = shuffling is None or shuffling.perfect
    return setup.seats == 2 and game.shared_cards is not None and is_perfect and not any(setup.teams)


def draws_its_actions(setup: Setup, player: Player) -> bool:
    """A sandboxed bot's proxy never does, so its policy is never trusted."""
    spec = setup.specs[player.spec]
    return draws_from_policy(spec.bot) and not spec.is_slow


class Aivat:
    """Some players' policies, fixed as this is made, and the values that the first of them gives."""

    def __init__(self, setup: Setup, players: dict[int, Player]) -> None:
        assert setup.ruleset.game.shared_cards is not None
        self._deals = Deals(setup.ruleset.game.shared_cards)
        self.policies: dict[int, KnownPolicy] = {}
        self.unusable: dict[int, str] = {}
        for number, (spec, genes) in players.items():
            try:
                self.policies[number] = known_policy(setup.ruleset, self._deals, setup.specs[spec], genes)
            except Unusable as problem:
                self.unusable[number] = str(problem)
        if self.policies:
            self._values = Values(setup, self._deals, next(iter(self.policies.values())))

    def luck_in(
        self,
        table: SteppedTable,
        seat: int,
        player: int,
        codes: Iterator[int],
        draws: Iterator[float],
        rng: Any,
    ) -> float:
        """Of that seat, in the hand just dealt, which is played to its end."""
        return HandLuck(self._deals, self._values, table, seat, rng).measure(
            self.policies[player], codes, draws
        )


def draws_of(stream: int) -> Iterator[float]:
    return (uniform(stream, number) for number in count(1))
