"""Arena: a master dealer for card-playing bots.

Everything public is named in __all__, which comes from __init__.pyi. Each name is imported on first use,
because numba, pandas and DEAP are slow to load.
"""

import lazy_loader as _lazy_loader

__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
