from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled


class FitOrFold(Bot):
    """Sees most flops, and goes on only if its own cards have hit."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            if view.quality > 60:
                return RAISE
            return CALL if view.to_call == 0 or view.quality > 37 else FOLD
        hit = view.cards[0].rank == view.cards[1].rank or view.quality > 80
        for card in view.board:
            if card.rank == view.cards[0].rank or card.rank == view.cards[1].rank:
                hit = True
        if not hit:
            return CALL if view.to_call == 0 else FOLD
        return RAISE if view.quality > (60 if view.to_call == 0 else 84) else CALL
