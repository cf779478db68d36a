from arena import THROW_REST, Action, PontoonView, compiled, throw_in

from .bell import ACE, TEN, Bell, points


class Stacker(Bell):
    """Bell's cheat: throws in an ace and a ten so spaced that a poor shuffle deals them to one seat.

    With four players that is A,x,x,x,10. To collect such cards it draws to soft hands, splits tens as
    well, and doubles only 11. As the dealer it plays straight, since naturals favour the players.
    """

    doubles_from = 11
    splits = tuple(value in (ACE, 8, TEN) for value in range(ACE, TEN + 1))

    @compiled
    def draws(self, view: PontoonView) -> bool:
        collecting = view.soft and view.total < 21 and not view.banking and not can_stack(view)
        return collecting or self.below_standing_total(view)

    @compiled
    def throw(self, view: PontoonView) -> Action:
        if view.thrown == 0 and not view.banking and can_stack(view):
            return throw_in(view.cards[place_of(view, ACE)])
        if not 0 < view.thrown <= view.seats:
            return THROW_REST
        ten = place_of(view, TEN)
        if view.thrown == view.seats:
            return throw_in(view.cards[ten])
        return throw_in(view.cards[0 if ten else 1])  # any card but that ten


@compiled
def can_stack(view: PontoonView) -> bool:
    """Whether it holds an ace, a ten, and a card to go between them for each other seat."""
    return len(view.cards) > view.seats and place_of(view, ACE) >= 0 and place_of(view, TEN) >= 0


@compiled
def place_of(view: PontoonView, value: int) -> int:
    """Where among its cards is one of this value; -1 if nowhere."""
    for place in range(len(view.cards)):
        if points(view.cards[place]) == value:
            return place
    return -1
