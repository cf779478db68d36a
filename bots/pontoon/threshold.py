from arena import Gene

from .bell import Bell

ROLES = ("player", "dealer")


class Threshold(Bell):
    """The genome: standing totals as a player and as the dealer, and which hands to double and split."""

    hard_stand = Gene.integer(12, 21, default=(15, 16), size=ROLES)
    soft_stand = Gene.integer(13, 21, default=18, size=ROLES)
    doubles_from = Gene.integer(8, 12, default=11)  # up to 11, so 12 is never
    splits = Gene.flag((True, *[False] * 9), size=10)  # aces, 2s, and so on to tens
