"""What a pennies bot imports from arena, and the pattern recogniser."""

from arena.games.pennies.actions import HEADS as HEADS
from arena.games.pennies.actions import TAILS as TAILS
from arena.games.pennies.patterns import Patterns as Patterns
from arena.games.pennies.patterns import observe as observe
from arena.games.pennies.patterns import predict as predict
from arena.games.pennies.views import PenniesResult as PenniesResult
from arena.games.pennies.views import PenniesView as PenniesView
