"""Arena: a master dealer for card-playing bots.

Everything public is named in __all__. Each name is imported on first use, because numba, pandas and
DEAP are slow to load.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arena.api import evolve as evolve
    from arena.api import resume as resume
    from arena.api import tournament as tournament
    from arena.cards.equity import equity as equity
    from arena.cards.notation import Card as Card
    from arena.errors import ArenaError as ArenaError
    from arena.games.actions import Action as Action
    from arena.games.betting.actions import CALL as CALL
    from arena.games.betting.actions import FOLD as FOLD
    from arena.games.betting.actions import RAISE as RAISE
    from arena.games.betting.actions import raise_to as raise_to
    from arena.games.betting.views import BettingOpening as BettingOpening
    from arena.games.betting.views import BettingResult as BettingResult
    from arena.games.betting.views import BettingView as BettingView
    from arena.games.brag.actions import LOOK as LOOK
    from arena.games.brag.actions import SEE as SEE
    from arena.games.brag.views import BragView as BragView
    from arena.games.holdem.views import HoldemView as HoldemView
    from arena.players.bot import Bot as Bot
    from arena.players.bot import compiled as compiled
    from arena.players.declarations import Gene as Gene
    from arena.players.declarations import Memory as Memory
    from arena.players.declarations import Setting as Setting
    from arena.storage.run import Run as Run
    from arena.storage.run import open_run as open_run

_PUBLIC = {
    "api": ("evolve", "resume", "tournament"),
    "cards.equity": ("equity",),
    "cards.notation": ("Card",),
    "errors": ("ArenaError",),
    "games.actions": ("Action",),
    "games.betting.actions": ("CALL", "FOLD", "RAISE", "raise_to"),
    "games.betting.views": ("BettingOpening", "BettingResult", "BettingView"),
    "games.brag.actions": ("LOOK", "SEE"),
    "games.brag.views": ("BragView",),
    "games.holdem.views": ("HoldemView",),
    "players.bot": ("Bot", "compiled"),
    "players.declarations": ("Gene", "Memory", "Setting"),
    "storage.run": ("Run", "open_run"),
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names}

if not TYPE_CHECKING:  # so that a type checker still reports a misspelt name
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"arena.{_HOMES[name]}"), name))

    def __dir__() -> list[str]:
        return __all__
