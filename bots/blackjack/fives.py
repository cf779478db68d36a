from arena import Action, BlackjackView, Setting, bet

from .thorp import Thorp


class Fives(Thorp):
    """Thorp's fives count: once no five is left, it bets ten units and stands earlier."""

    units = Setting(10)

    def wager(self, view: BlackjackView) -> Action:
        return bet(view.min_bet * (1 if view.count_unseen(5) else self.units))

    def hard_standing_total(self, view: BlackjackView) -> int:
        up = view.up
        if view.count_unseen(5):
            return 13 if up <= 3 else 12 if up <= 6 else 17
        return 12 if up <= 6 else 15 if up in (9, 10) else 17
