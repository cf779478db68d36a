from arena import Setting

from ._style import Style


class TightAggressive(Style):
    """Plays few hands, and raises with most of those."""

    plays = Setting(0.55)
    raises = Setting(0.35)
    bluffs = Setting(0.2)
    size = Setting(0.75)
