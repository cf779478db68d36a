from arena import Action, DrawView, compiled

from .poker import Style


class DrawStyle(Style):
    """Makes the usual exchange, and bets as any other style does."""

    game = "draw"  # type: ignore[assignment]

    @compiled
    def act(self, view: DrawView) -> Action:  # type: ignore[override]
        return view.discard(view.usual_discards) if view.decision == "exchange" else self.bet(view)
