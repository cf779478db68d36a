from ._strategy import Strategy


class AlwaysDraw(Strategy):
    """As the player, always draws on 5. It banks optimally."""

    draws_on_five = 1.0
