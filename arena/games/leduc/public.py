"""What a Leduc bot imports from arena."""

from arena.games.leduc.views import LeducResult as LeducResult
from arena.games.leduc.views import LeducView as LeducView
