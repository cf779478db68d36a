"""What a hold'em bot imports from arena."""

from arena.games.holdem.views import HoldemResult as HoldemResult
from arena.games.holdem.views import HoldemView as HoldemView
