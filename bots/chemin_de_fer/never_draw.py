from ._strategy import Strategy


class NeverDraw(Strategy):
    """As the player, never draws on 5. It banks optimally."""

    draws_on_five = 0.0
