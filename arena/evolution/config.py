"""The `evolution` section of a config."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from arena.config.section import Count, Section, one_of
from arena.games.game import AnyGame
from arena.locations import BUILT_IN_BOTS
from arena.players.bot import declared
from arena.players.declarations import Gene
from arena.players.finding import built_in_files, find_bot
from arena.ranking.config import TournamentConfig

_DEFAULT_POOL_SIZE = 32


class Evolution(Section):
    scheme: Annotated[str, one_of("ten-dyke")] = "ten-dyke"
    start: Annotated[str, one_of("random", "defaults")] = "random"
    evenings: Count = 1500
    sigma: Annotated[float, Field(ge=0, le=100)] = 5


class EvolutionConfig(TournamentConfig):
    hints: ClassVar[dict[str, str]] = {}
    evolution: Evolution = Field(default_factory=Evolution)

    def default_pool(self, game: AnyGame) -> list[Any]:
        """With no pool given, the game's built-in genome with the fewest genes evolves against itself."""
        classes = [name for name, file in built_in_files(game.name).items() if file.suffix == ".py"]
        counts = {name: len(declared(find_bot(name, game.name, BUILT_IN_BOTS).bot, Gene)) for name in classes}
        simplest = min(classes, key=lambda name: counts[name] or float("inf"))
        return [{"bot": simplest, "count": _DEFAULT_POOL_SIZE}]
