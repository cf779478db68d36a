"""What a chemin-de-fer bot imports from arena, besides blackjack's HIT, STAND and bet."""

from arena.games.chemin_de_fer.views import CheminResult as CheminResult
from arena.games.chemin_de_fer.views import CheminView as CheminView
