"""What a five-card draw bot imports from arena."""

from arena.games.draw.views import DrawResult as DrawResult
from arena.games.draw.views import DrawView as DrawView
