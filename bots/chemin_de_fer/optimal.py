from ._strategy import Strategy


class Optimal(Strategy):
    """The optimal pair: a player who draws on 5 nine times in eleven, and a banker with the solved table."""
