"""What a pennies bot imports from arena, and the pattern recogniser."""

from arena.games.pennies.actions import HEADS as HEADS
from arena.games.pennies.actions import TAILS as TAILS
from arena.games.pennies.views import PenniesResult as PenniesResult
from arena.games.pennies.views import PenniesView as PenniesView
