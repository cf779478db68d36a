from arena import CALL, FOLD, RAISE, Action, Bot, Gene, KuhnView, compiled


class Mixed(Bot):
    """Any strategy at all: a chance for each card in each situation. By default it tosses a coin."""

    game = "kuhn"
    opens = Gene(0, 1, size=3)  # with the jack, the queen and the king
    bets_when_checked_to = Gene(0, 1, size=3)
    calls = Gene(0, 1, size=3)
    calls_after_checking = Gene(0, 1, size=3)

    @compiled
    def act(self, view: KuhnView) -> Action:
        card, turn = view.cards[0].rank - 11, len(view.moves)
        if view.to_call:
            chance = self.calls[card] if turn == 1 else self.calls_after_checking[card]
            return CALL if self.random() < chance else FOLD
        chance = self.opens[card] if turn == 0 else self.bets_when_checked_to[card]
        return RAISE if self.random() < chance else CALL
