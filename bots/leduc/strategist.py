from arena import RAISE, Bot, Gene, LeducView, compiled

JACK = 11
# By the round's betting so far, as `spot` numbers it, and one's card.
FIRST_ROUND = (6, 3)
# By who raised last in the first round, what it faces, one's card, and the board's.
SECOND_ROUND = (3, 4, 3, 3)
NOBODY, ITSELF, ANOTHER = range(3)
FACES = (0, 1, 2, 2, 3, 3)  # in each spot: no action yet, a check, a bet or a raise


class Strategist(Bot):
    """Has a chance of raising, and of otherwise folding, for each card in each kind of spot."""

    game = "leduc"
    raises_first = Gene(0, 1, default=0.3, size=FIRST_ROUND)
    folds_first = Gene(0, 1, default=0.3, size=FIRST_ROUND)
    raises_second = Gene(0, 1, default=0.3, size=SECOND_ROUND)
    folds_second = Gene(0, 1, default=0.3, size=SECOND_ROUND)
    opens_with_a_pair = Gene(0, 1, default=0.3, size=3)  # once another has acted, a pair always raises

    @compiled
    def policy(self, view: LeducView) -> tuple[float, float, float]:
        card = view.cards[0].rank - JACK
        now, raiser = spot(view)
        if view.street == 0:
            raises, folds = self.raises_first[now, card], self.folds_first[now, card]
        elif view.board[0].rank == view.cards[0].rank:
            raises, folds = 1.0 if now else self.opens_with_a_pair[raiser], 0.0
        else:
            place = raiser, FACES[now], card, view.board[0].rank - JACK
            raises, folds = self.raises_second[place], self.folds_second[place]
        raises *= view.can_raise
        folds *= view.to_call > 0
        return (1 - raises) * folds, (1 - raises) * (1 - folds), raises


@compiled
def spot(view: LeducView) -> tuple[int, int]:
    """Twice this round's bets, plus one if it began with a check; and who raised last before it."""
    bets = checked = 0
    raiser = NOBODY
    for move in view.actions:
        if move.street == view.street:
            bets += move.action == RAISE
            checked |= bets == 0
        elif move.action == RAISE:
            raiser = ITSELF if move.seat == view.seat else ANOTHER
    return 2 * min(bets, 2) + checked, raiser
