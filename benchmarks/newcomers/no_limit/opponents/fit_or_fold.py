from arena import CALL, FOLD, Action, Bot, HoldemView, compiled, raise_to


class FitOrFold(Bot):
    """Sees cheap flops, bets when its own cards hit, and gives up when they miss."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            if view.percentile > 96:
                return raise_to(3 * (view.bet + view.to_call))
            needed = 62 if view.to_call <= 4 * view.big_blind else 92
            return CALL if view.to_call == 0 or view.percentile > needed else FOLD
        hit = view.cards[0].rank == view.cards[1].rank or view.quality > 88
        for card in view.board:
            if card.rank == view.cards[0].rank or card.rank == view.cards[1].rank:
                hit = True
        if hit and view.quality > (70 if view.to_call == 0 else 91):
            return raise_to(view.bet + view.to_call + 0.65 * (view.pot + view.to_call))
        return CALL if view.to_call == 0 or (hit and view.quality > 66) else FOLD
