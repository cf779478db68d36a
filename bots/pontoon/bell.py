from typing import Any

from arena import DOUBLE, HIT, SPLIT, STAND, THROW_REST, Action, Bot, Card, PontoonView, bet, compiled

ACE, TEN = 1, 10


@compiled
def points(card: Card) -> int:
    return ACE if card.rank == 14 else min(card.rank, TEN)


class Bell(Bot):
    """Bell's advice: bet the least, stand on hard 17 and soft 18, split aces and 8s, and double 10 and 11."""

    game = "pontoon"
    hard_stand: Any = (17, 17)  # as a player, and as the dealer
    soft_stand: Any = (18, 18)
    doubles_from: Any = 10
    splits: Any = tuple(value in (ACE, 8) for value in range(ACE, TEN + 1))

    @compiled
    def act(self, view: PontoonView) -> Action:
        if view.decision == "bet":
            return bet(view.min_bet)
        if view.decision == "throw":
            return self.throw(view)
        if view.can_split and self.splits[points(view.cards[0]) - ACE]:
            return SPLIT
        if view.can_double and self.doubles_from <= view.total <= 11:
            return DOUBLE
        return HIT if view.can_hit and self.draws(view) else STAND

    @compiled
    def draws(self, view: PontoonView) -> bool:
        return self.below_standing_total(view)

    @compiled
    def below_standing_total(self, view: PontoonView) -> bool:
        totals = self.soft_stand if view.soft else self.hard_stand
        return bool(view.total < totals[int(view.banking)])

    @compiled
    def throw(self, view: PontoonView) -> Action:
        return THROW_REST
