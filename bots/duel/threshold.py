from arena import HIT, STAND, Action, Bot, DuelView, Gene, Setting, compiled


class Threshold(Bot):
    """The (p1, p2) bot: hits while a card is likely enough to fit, or while it expects to be behind."""

    game = "duel"
    p1 = Gene(0, 1)  # the chance of fitting that it must exceed while the opponent plays on
    p2 = Gene(0, 1)  # and that it must reach once the opponent has stood
    counting = Setting(False)

    @compiled
    def act(self, view: DuelView) -> Action:
        cards = view.unseen if self.counting else view.shoe
        fits = view.chance_to_fit(cards)
        if not view.opponent_stood:
            return HIT if fits > self.p1 else STAND
        behind = view.expected_hidden(cards) + view.opponent_total > view.total
        return HIT if behind or fits >= self.p2 else STAND
