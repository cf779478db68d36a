from arena import Setting

from .threshold import Threshold


class Counter(Threshold):
    """The (p1, p2) bot, taking its chances from the cards that it hasn't yet seen in the match."""

    counting = Setting(True)
