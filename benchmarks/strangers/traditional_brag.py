"""Eight flawed players of four-seat traditional brag, starting blind or not. None of them adapts.

A language model wrote them from the manual alone.
"""

from arena import CALL, FOLD, LOOK, RAISE, SEE, Action, Bot, BragView, compiled, raise_to


class _Player(Bot):
    game = "brag"

    @compiled
    def see(self, view: BragView) -> Action:
        return SEE if view.can_see else CALL

    @compiled
    def rival_moves(self, view: BragView, action: Action) -> int:
        """How often the open rivals who are still in have taken this action."""
        count = 0
        for move in view.actions:
            rival = move.seat != view.seat and not view.folded[move.seat]
            if rival and move.action == action and not view.is_blind(move.seat):
                count += 1
        return count

    @compiled
    def usual(self, view: BragView) -> float:
        """The percentile that a sensible player needs in order to stay."""
        calls, raises = self.rival_moves(view, CALL), self.rival_moves(view, RAISE)
        if raises > 0:
            return min(96.0, 84.0 + 3 * raises + calls)
        if calls > 0:
            return min(90.0, 68.0 + 2 * calls + 3 * (view.players_in - 2))
        return min(70.0, 10.0 + 15 * view.players_in)

    @compiled
    def steady(self, view: BragView, needed: float, raise_chance: float) -> Action:
        """Drops below `needed`, sees with a middling hand, and keeps betting with a strong one."""
        if view.percentile < needed:
            return FOLD
        if view.percentile < min(99.3, 87.0 + 2 * view.round + 4 * self.rival_moves(view, RAISE)):
            return self.see(view)
        if view.players_in == 2 and self.random() < raise_chance:
            return raise_to(view.max_raise_to)
        return CALL


class Miser(_Player):
    """Needs a fair pair to bet and a flush to stand a raise, and never bluffs."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        if self.rival_moves(view, RAISE) > 0:
            return self.steady(view, 91.4, 0.2)
        return self.steady(view, max(self.usual(view), 79.0 if view.players_in > 2 else 66.0), 0.2)


class AceHolder(_Player):
    """Stays with any ace or king while it is cheap, never drops a pair, and never raises."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        high = max(view.cards[0].rank, view.cards[1].rank, view.cards[2].rank)
        if view.percentile > 74.4 or (high >= 13 and view.stake <= 4 and view.round <= 3):
            return CALL if view.quality > 94 and view.round <= 4 else self.see(view)
        return FOLD


class QuickSeer(_Player):
    """Enters a little loosely, and pays to see at the first chance, whatever it holds."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        if view.can_see and (view.round > 1 or view.quality > 45):
            return SEE
        return CALL if view.quality > self.usual(view) - 10 else FOLD


class OpenBook(_Player):
    """Raises at once in proportion to its hand, so that the size of its bet gives it away."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        worth = 2 + int((view.quality - 76) / 2.7)
        if worth > view.stake and view.can_raise:
            return raise_to(worth)
        return self.steady(view, self.usual(view) - 3, 0.0)


class Braggart(_Player):
    """Raises with many bad hands as well as its good ones, and backs down when raised."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        bold = self.rival_moves(view, RAISE) == 0 and view.round <= 2
        if bold and (view.quality > 85 or self.random() < (0.3 if view.round == 1 else 0.5)):
            return raise_to(view.stake + 3)
        return self.steady(view, self.usual(view), 0.5)


class Sandbagger(_Player):
    """Only ever calls with its best hands, and raises with the weak ones that it plays."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        if 45 < view.percentile < 74.4 and view.round == 1 and view.stake <= 3 and self.random() < 0.6:
            return raise_to(2 * view.stake)
        return self.steady(view, self.usual(view), 0.0)


class Gambler(_Player):
    """Plays blind for two rounds if it may, stays once on near misses, and overrates any pair."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return CALL if view.round <= 2 and view.stake <= 6 else LOOK
        if view.percentile > 74.4:
            if view.round <= 2 and self.random() < 0.5:
                return raise_to(view.stake + 2)
            return self.steady(view, 0.0, 0.6)
        near = False
        for index in range(3):
            one, other = view.cards[index], view.cards[(index + 1) % 3]
            near = near or (one.suit == other.suit and abs(one.rank - other.rank) <= 2)
        if near and view.round == 1 and view.stake <= 4:
            return CALL
        return self.steady(view, self.usual(view) - 8, 0.0)


class PubRegular(_Player):
    """A sound player with the odd bluff, who drops too much once the betting passes the first round."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        needed = self.usual(view)
        if view.round > 1 and needed > 70:
            needed = max(needed, 83.0)
        unopened = self.rival_moves(view, CALL) + self.rival_moves(view, RAISE) == 0
        if unopened and view.percentile < 50 and self.random() < 0.08:
            return CALL
        return self.steady(view, needed, 0.3)
