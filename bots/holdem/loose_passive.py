from arena import Setting

from ._style import Style


class LoosePassive(Style):
    """Plays most hands, and seldom raises or folds."""

    plays = Setting(1.3)
    raises = Setting(0.1)
    bluffs = Setting(0.0)
    size = Setting(0.5)
