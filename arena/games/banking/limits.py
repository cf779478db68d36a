"""The `betting` section of the games in which players stake against one of themselves, before the deal."""

import re
from typing import Self

from pydantic import model_validator

from arena.compiling.kernel import Record, inlined
from arena.config.section import KeyProblem, PositiveChips, Section
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_BITS, KIND_MASK, SAFE, Action
from arena.games.banking.actions import BETS, bet
from arena.games.wording import chips_bet

OUTSIDE_LIMITS = 1
ADJUSTMENTS = {OUTSIDE_LIMITS: "a bet is from {view.min_bet} to {view.max_bet}"}
BET_MENU = ("bet minimum", "bet maximum")


class Limits(Section):
    min_bet: PositiveChips = 1
    """The least bet."""
    max_bet: PositiveChips | None = None
    """The most; by default `min_bet`. A bot is asked for a bet only where this is higher."""

    @model_validator(mode="after")
    def _fill_limits(self) -> Self:
        self.max_bet = self.max_bet or self.min_bet
        if self.max_bet < self.min_bet:
            raise KeyProblem("max_bet", f"is below the min_bet of {self.min_bet}")
        return self


@inlined
def fit_bet(action: int, least: int, most: int) -> tuple[int, int]:
    """The amount, and the verdict."""
    if action == SAFE:
        return least, ACCEPTED
    if action & KIND_MASK != BETS:
        return 0, ILLEGAL
    amount = min(max(action >> KIND_BITS, least), most)
    return amount, ACCEPTED if amount == action >> KIND_BITS else OUTSIDE_LIMITS


def write_limits(view: Record, limits: Limits) -> None:
    view["min_bet"], view["max_bet"] = limits.min_bet, limits.max_bet


def read_bet(words: str, least: int, most: int) -> Action | None:
    """Reads "bet 5", "stake the maximum" or a bare "5"."""
    limit = re.fullmatch(r"(?:(?:bet|stake) )?(?:the )?(min|max)(?:imum)?", words)
    if limit:
        return bet(least if limit[1] == "min" else most)
    amount = chips_bet(words)
    return None if amount is None else bet(amount)
