"""The public names that belong to no one game. arena/__init__.py reads these lines."""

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
from arena.players.bot import Bot as Bot
from arena.players.bot import compiled as compiled
from arena.players.declarations import Gene as Gene
from arena.players.declarations import Memory as Memory
from arena.players.declarations import Setting as Setting
from arena.storage.run import Run as Run
from arena.storage.run import open_run as open_run
