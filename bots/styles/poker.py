from arena import CALL, FOLD, RAISE, Action, BettingView, Bot, Gene, compiled, raise_to

STREETS = 4


class Style(Bot):
    """A flawed player. Its genes are drawn evenly, and a habit that few players have is raised to a power."""

    game = ("holdem", "leduc")
    entering = Gene(0.15, 1.2, default=0.6)  # the share of hands that it plays heads-up in the first round
    staying = Gene(0.2, 1.3, default=0.6)  # and that it stays with later
    aggression = Gene(0, 1, default=0.5)
    bluffing = Gene(0, 1, default=0.5, size=STREETS)  # when checked to
    bluff_raising = Gene(0, 1, default=0.5, size=STREETS)
    nerve = Gene(0, 1, default=0.7)  # multiplies both
    trapping = Gene(0, 1, default=0.2)  # with a hand that it could raise with
    respect = Gene(-0.3, 1.2, default=0.5)  # how much worse its hand seems for each raise, if above 0
    thrift = Gene(0, 1, default=0.5)  # how much the price of a call matters
    crowd_fear = Gene(0, 1, default=0.5)
    lateness = Gene(0, 0.6, default=0.2)  # how much looser it is on the button
    size = Gene(0.5, 1.35, default=0.8)
    size_tell = Gene(-0.6, 0.6, default=0)  # how much larger its value bets are than its bluffs
    shoving = Gene(0, 0.7, default=0)
    moods = Gene(0.5, 1.5, default=1, size=STREETS)

    @compiled
    def act(self, view: BettingView) -> Action:
        return self.bet(view)

    @compiled
    def bet(self, view: BettingView) -> Action:
        better, street = self.share_of_better_hands(view), min(view.street, STREETS - 1)
        played = self.moods[street] * (self.staying if street else self.entering)
        if view.can_raise:
            if better < played * self.aggression**1.5 and self.random() >= self.trapping**3:
                return self.raise_by(view, self.size**2 * (1 + self.size_tell))
            bluffs = self.bluff_raising[street] ** 3 if view.to_call else self.bluffing[street]
            if better > played and self.random() < bluffs * self.nerve:
                return self.raise_by(view, self.size**2 * (1 - self.size_tell))
        if not view.to_call:
            return CALL
        cheapness = max(view.pot - view.to_call, 1) / view.to_call  # 1 for a bet of the pot
        return CALL if better < played * cheapness**self.thrift else FOLD

    @compiled
    def share_of_better_hands(self, view: BettingView) -> float:
        # After the first round the two are close, and quality is far quicker.
        rank = view.quality if view.street else view.percentile
        better = (1 - rank / 100) * (view.players_in - 1) ** self.crowd_fear
        better *= 1 + self.lateness * (1 - 2 * view.position / (view.players_dealt - 1))
        for move in view.actions:
            if move.action == RAISE and move.seat != view.seat:
                better *= 1 + max(self.respect, 0) * (1 if move.street == view.street else 0.25)
        return float(better)

    @compiled
    def raise_by(self, view: BettingView, pots: float) -> Action:
        total = view.bet + view.to_call + pots * (view.pot + view.to_call)
        if self.random() < self.shoving**6:
            total = view.max_raise_to
        return raise_to(min(max(total, view.min_raise_to), view.max_raise_to))
