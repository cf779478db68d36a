"""What a brag bot imports from arena."""

from arena.games.brag.actions import LOOK as LOOK
from arena.games.brag.actions import SEE as SEE
from arena.games.brag.views import BragResult as BragResult
from arena.games.brag.views import BragView as BragView
