from arena import CALL, FOLD, Action, Bot, DrawView, Gene, compiled, raise_to

from ._betting import bets_made

ROUNDS = ("before drawing", "after drawing")


class Features(Bot):
    """A genome that chooses its discards, and weighs its hand against the bets, the odds and the draws."""

    game = "draw"
    # Each pair of genes is for before and after the exchange.
    stay = Gene(0, 100, default=[50, 55], size=ROUNDS)
    bet = Gene(0, 100, default=[70, 70], size=ROUNDS)
    respect = Gene(0, 3, default=[0.8, 1.2], size=ROUNDS)  # for each bet or raise
    crowd = Gene(0, 1, default=0.15)  # for each opponent after the first
    short_draw = Gene(0, 2, default=0.4)  # for each card fewer than three that an opponent took
    pot_odds = Gene(0, 1, default=0.2)
    bluffing = Gene(0, 0.5, default=0.03)
    size = Gene(0.25, 2, default=0.7)  # its bets as a share of the pot, where it has the choice
    kicker = Gene.integer(11, 15, default=15)  # the least rank that it keeps beside a pair or three of a kind
    inside_straights = Gene.flag(False)

    @compiled
    def act(self, view: DrawView) -> Action:
        if view.decision == "exchange":
            return self.exchange(view)
        stage = 1 if view.exchanged else 0
        danger = self.danger(view, stage)
        risk = (100 - view.quality) * danger
        bluffs = view.to_call == 0 and self.random() < self.bluffing
        if view.can_raise and (risk < 100 - self.bet[stage] or bluffs):
            total = view.bet + view.to_call + self.size * (view.pot + view.to_call)
            return raise_to(min(max(total, view.min_raise_to), view.max_raise_to))
        if view.to_call == 0:
            return CALL
        return CALL if risk / (1 + self.pot_odds * view.pot / view.to_call) < 100 - self.stay[stage] else FOLD

    @compiled
    def exchange(self, view: DrawView) -> Action:
        usual = view.usual_discards
        if view.prospect == "inside straight" and not self.inside_straights:
            return view.discard(view.cards[:3])
        if len(usual) > 1 and view.hand_class != "high card" and usual[-1].rank >= self.kicker:
            return view.discard(usual[:-1])
        return view.discard(usual)

    @compiled
    def danger(self, view: DrawView, stage: int) -> float:
        """How many times likelier it thinks it is to be beaten than by one random hand."""
        shortest = 3
        for seat in range(view.seats):
            if seat != view.seat and not view.folded[seat] and view.drawn[seat] >= 0:
                shortest = min(shortest, view.drawn[seat])
        signs = self.crowd * (view.players_in - 2) + self.short_draw * (3 - shortest)
        return float((1 + signs) * (1 + self.respect[stage]) ** bets_made(view))
