"""What a pontoon bot imports from arena, besides blackjack's actions."""

from arena.games.pontoon.actions import THROW_REST as THROW_REST
from arena.games.pontoon.actions import throw_in as throw_in
from arena.games.pontoon.views import PontoonResult as PontoonResult
from arena.games.pontoon.views import PontoonView as PontoonView
