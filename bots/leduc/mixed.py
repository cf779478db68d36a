from arena import CALL, RAISE, Bot, Gene, LeducView, compiled

JACK = 11
# By the first round's betting once it is over, this round's so far, one's card, and the board's.
SPOTS = (6, 6, 3, 3)


class Mixed(Bot):
    """Any strategy at all for two: its chances of raising and of folding in every spot."""

    game = "leduc"
    raises = Gene(0, 1, default=0.3, size=SPOTS)
    folds = Gene(0, 1, default=0.3, size=SPOTS)  # where it doesn't raise

    @compiled
    def policy(self, view: LeducView) -> tuple[float, float, float]:
        earlier, board = (betting(view, 0), view.board[0].rank - JACK) if view.street else (0, 0)
        spot = earlier, betting(view, view.street), view.cards[0].rank - JACK, board
        raises = self.raises[spot] if view.can_raise else 0.0
        folds = (1 - raises) * self.folds[spot] if view.to_call else 0.0
        return folds, max(1 - raises - folds, 0.0), raises


@compiled
def betting(view: LeducView, street: int) -> int:
    """Twice the round's bets, and one more if it began with a check."""
    bets = checked = 0
    for move in view.actions:
        if move.street == street:
            bets += move.action == RAISE
            checked |= move.action == CALL and bets == 0
    return 2 * min(bets, 2) + checked
