"""Hand-written attacks on a player of traditional brag, which owe nothing to the solver or to `learn`."""

from arena import CALL, FOLD, LOOK, SEE, Action, Bot, BragView, Gene, compiled, raise_to

NEVER, NONE = 11, 101


class Attacker(Bot):
    """Stays blind for a while, perhaps raising, and then plays by thresholds."""

    game = "brag"
    look_round = Gene.integer(1, NEVER, default=1)
    blind_raise_round = Gene.integer(1, NEVER, default=NEVER)
    stake = Gene.integer(3, 10, default=10)  # that it raises to
    stay = Gene(0, NONE, default=0)
    stay_when_raised = Gene(0, NONE, default=0)
    see_below = Gene(0, NONE, default=0)
    raise_from = Gene(0, NONE, default=NONE)
    bluff_below = Gene(0, NONE, default=0)

    @compiled
    def act(self, view: BragView) -> Action:
        may_raise = view.can_raise and view.stake < self.stake
        if view.blind:
            if view.round >= self.look_round:
                return LOOK
            is_time = may_raise and view.round >= self.blind_raise_round
            return raise_to(max(self.stake // 2, view.min_raise_to)) if is_time else CALL
        if may_raise and not self.bluff_below <= view.percentile < self.raise_from:
            return raise_to(self.stake)
        if view.percentile < (self.stay if view.stake == 2 else self.stay_when_raised):
            return FOLD
        return SEE if view.can_see and view.percentile < self.see_below else CALL


_SOUND = {"stay": 75, "stay_when_raised": 90, "see_below": 96, "raise_from": 96}
PLAIN_ATTACKS = {
    "never looks": {"look_round": NEVER},
    "always raises": {"raise_from": 0},
    "only good hands": _SOUND | {"stay": 90},
}
ATTACKS = PLAIN_ATTACKS | {
    "raises blind and never looks": {"look_round": NEVER, "blind_raise_round": 1, "raise_from": 0},
    "thresholds": _SOUND,
    "small bluffs": _SOUND | {"stake": 3, "bluff_below": 40, "raise_from": 85},
    "large bluffs": _SOUND | {"bluff_below": 10},
    "looks in round 3": _SOUND | {"look_round": 3},
    "raises a little blind, then looks": _SOUND | {"look_round": 3, "blind_raise_round": 2, "stake": 4},
    "raises blind, then looks": _SOUND | {"look_round": 4, "blind_raise_round": 2, "stay_when_raised": 70},
}
