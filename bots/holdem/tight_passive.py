from arena import Setting

from ._style import Style


class TightPassive(Style):
    """Plays few hands, and raises only with the very best."""

    plays = Setting(0.55)
    raises = Setting(0.06)
    bluffs = Setting(0.0)
    size = Setting(0.5)
