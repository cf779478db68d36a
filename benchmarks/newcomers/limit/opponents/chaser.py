from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled


class Chaser(Bot):
    """Loves suited and connected cards, and pays to the river for any draw or overcard."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        first, second = view.cards[0], view.cards[1]
        if view.street == 0:
            pretty = first.suit == second.suit or abs(first.rank - second.rank) <= 2
            if view.quality > 63:
                return RAISE
            return CALL if pretty or view.quality > 46 or view.to_call == 0 else FOLD
        if view.quality > 80 or (view.street == 1 and view.flush_draw):
            return RAISE
        hopeful = view.flush_draw or view.straight_draws > 0 or max(first.rank, second.rank) >= 13
        if view.to_call == 0 or (view.street < 3 and hopeful):
            return CALL
        return CALL if view.quality > 56 else FOLD
