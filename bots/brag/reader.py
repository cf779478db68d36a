from arena import CALL, FOLD, LOOK, Action, BettingResult, Bot, BragView, Gene, Memory, Setting, compiled

from ._bell import bound, odds

MAX_SEATS = 10
BLUFF = 25  # a percentile below which honest players seldom stay, however good the odds


class Reader(Bot):
    """Bell's last player: as rounds, but learning from showdowns how often each opponent bluffs.

    It keeps two counts for each, one for when the opponent is ahead and one for when it isn't, and
    lowers its bound for the bluffs that it expects: to a half, against one who stays with anything.
    """

    game = "brag"
    reading = Setting("habits", options=["habits", "totals", "off"])  # totals: one count, ahead or not
    suspicion = Gene(0, 4, default=2)  # how far the share of bluffs lowers its bound
    trust = Gene(1, 30, default=4)  # it starts as if it had seen this many honest hands
    shown = Memory(0, size=(MAX_SEATS, 2))
    bluffs = Memory(0, size=(MAX_SEATS, 2))

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        needed = bound(view, view.round_players * view.round) * (1 - self.suspicion * self.bluff_share(view))
        return CALL if view.percentile / 100 * odds(view) >= needed else FOLD

    @compiled
    def bluff_share(self, view: BragView) -> float:
        """That of the most honest opponent still in, whom it has to beat too."""
        least = 1.0
        for seat in range(view.seats):
            if seat != view.seat and not view.folded[seat]:
                mood = self.mood(view.records[seat].winnings)
                least = min(least, self.bluffs[seat, mood] / (self.shown[seat, mood] + self.trust))
        return least

    @compiled
    def hand_over(self, result: BettingResult) -> None:
        if self.reading == "off":
            return
        for hand in result.shown:
            # The record already counts this hand, and what matters is how the player stood before it.
            mood = self.mood(result.records[hand.seat].winnings - result.winnings[hand.seat])
            self.shown[hand.seat, mood] += 1
            self.bluffs[hand.seat, mood] += hand.percentile < BLUFF

    @compiled
    def mood(self, winnings: int) -> int:
        return 1 if winnings > 0 and self.reading == "habits" else 0
