from arena import BlackjackView

from .basic import Basic


class Thorp(Basic):
    """Thorp's strategy for one deck, as Bell gives it."""

    def surrenders(self, view: BlackjackView) -> bool:
        return False

    def splits(self, view: BlackjackView) -> bool:
        pair, up = view.pair, view.up
        if pair == 9:
            return up <= 9 and up != 7
        if pair in (2, 3, 6, 7):
            return up <= (8 if pair == 7 else 7)
        return pair in (8, 11) or (pair == 4 and up == 5)

    def doubles(self, view: BlackjackView) -> bool:
        total, up = view.total, view.up
        if view.soft:
            return 13 <= total <= 18 and (2 if total == 17 else 3 if total == 18 else 4) <= up <= 6
        return total == 11 or (total == 10 and up <= 9) or (total == 9 and up <= 6)

    def stands(self, view: BlackjackView) -> bool:
        if view.soft:
            return view.total >= (19 if view.up in (9, 10) else 18)
        return view.total >= self.hard_standing_total(view)

    def hard_standing_total(self, view: BlackjackView) -> int:
        return 13 if view.up <= 3 else 12 if view.up <= 6 else 17
