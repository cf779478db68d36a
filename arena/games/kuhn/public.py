"""What a Kuhn poker bot imports from arena."""

from arena.games.kuhn.game import KuhnResult as KuhnResult
from arena.games.kuhn.game import KuhnView as KuhnView
