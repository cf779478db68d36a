from arena import Setting

from ._style import Style


class LooseAggressive(Style):
    """Plays many hands, raises with most, and often bluffs."""

    plays = Setting(0.95)
    raises = Setting(0.55)
    bluffs = Setting(0.5)
    size = Setting(0.9)
