"""What a duel bot imports from arena, besides blackjack's HIT and STAND."""

from arena.games.duel.views import DuelResult as DuelResult
from arena.games.duel.views import DuelView as DuelView
