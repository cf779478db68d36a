from arena import CALL, FOLD, RAISE, Action, Bot, Gene, KuhnView, compiled

CARDS = ("jack", "queen", "king")


class Mixed(Bot):
    """Any strategy at all: a chance for each card in each situation. By default it tosses a coin."""

    game = "kuhn"
    opens = Gene(0, 1, size=CARDS)
    bets_when_checked_to = Gene(0, 1, size=CARDS)
    calls = Gene(0, 1, size=CARDS)
    calls_after_checking = Gene(0, 1, size=CARDS)

    @compiled
    def act(self, view: KuhnView) -> Action:
        bold = self.random() < self.boldness(view)
        if view.to_call:
            return CALL if bold else FOLD
        return RAISE if bold else CALL

    def policy(self, view: KuhnView) -> tuple[float, float, float]:
        bold = self.boldness(view)
        return (1 - bold, bold, 0) if view.to_call else (0, 1 - bold, bold)

    @compiled
    def boldness(self, view: KuhnView) -> float:
        """The chance that it calls a bet, or makes one."""
        card, turn = view.cards[0].rank - 11, len(view.moves)
        if view.to_call:
            return float(self.calls[card] if turn == 1 else self.calls_after_checking[card])
        return float(self.opens[card] if turn == 0 else self.bets_when_checked_to[card])
