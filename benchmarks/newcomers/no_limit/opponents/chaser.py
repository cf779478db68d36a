from arena import CALL, FOLD, Action, Bot, HoldemView, compiled, raise_to


class Chaser(Bot):
    """Plays suited and connected cards, and pays almost any price for a draw."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        first, second = view.cards[0], view.cards[1]
        if view.quality > (70 if view.street == 0 else 86):
            return raise_to(view.bet + view.to_call + 0.8 * (view.pot + view.to_call))
        if view.to_call == 0:
            return CALL
        if view.street == 0:
            pretty = first.suit == second.suit or abs(first.rank - second.rank) <= 1
            cheap = view.to_call <= 6 * view.big_blind
            return CALL if view.percentile > 94 or (cheap and (pretty or view.percentile > 82)) else FOLD
        if view.street < 3:
            if view.flush_draw or view.straight_draws >= 2:
                return CALL
            if view.straight_draws == 1 and view.to_call <= 12 * view.big_blind:
                return CALL
        return CALL if view.quality > 70 else FOLD
