from arena import Action, BlackjackView, Gene, bet

from .basic import Basic

HI_LO = (1, 1, 1, 1, 1, 0, 0, 0, -1, -1)

VALUES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "ace")


class Genome(Basic):
    """Evolves its standing totals, doubles, splits and bets. The defaults are close to basic strategy.

    A gene of ten values has one for each up-card, 2 to 10 and the ace, or for each pair.
    """

    hard_stand = Gene.integer(12, 21, default=[13, 13, 12, 12, 12, 17, 17, 17, 17, 17], size=VALUES)
    soft_stand = Gene.integer(13, 21, default=[18, 18, 18, 18, 18, 18, 18, 19, 19, 19], size=VALUES)
    # It doubles hard totals from here up to 11, and soft ones up to 18. The highest value is never.
    double_hard = Gene.integer(7, 12, default=[10, 9, 9, 9, 9, 10, 10, 10, 11, 12], size=VALUES)
    double_soft = Gene.integer(13, 19, default=[19, 17, 15, 13, 13, 19, 19, 19, 19, 19], size=VALUES)
    # The highest up-card against which it splits each pair; 1 for never.
    split_up_to = Gene.integer(1, 11, default=[7, 7, 1, 1, 6, 7, 11, 9, 1, 11], size=VALUES)
    # Minimum bets at a Hi-Lo true count of +1, +2, +3 and more. Below that it bets one.
    units = Gene.integer(1, 8, default=1, size=4)

    def wager(self, view: BlackjackView) -> Action:
        count = min(int(view.true_count(HI_LO)), len(self.units))
        return bet(view.min_bet * (self.units[count - 1] if count > 0 else 1))

    def splits(self, view: BlackjackView) -> bool:
        return bool(view.up <= self.split_up_to[view.pair - 2])

    def doubles(self, view: BlackjackView) -> bool:
        if view.soft:
            return bool(self.double_soft[view.up - 2] <= view.total <= 18)
        return bool(self.double_hard[view.up - 2] <= view.total <= 11)

    def stands(self, view: BlackjackView) -> bool:
        return bool(view.total >= (self.soft_stand if view.soft else self.hard_stand)[view.up - 2])
