"""Where Arena keeps its shipped files and its cache."""

import atexit
import logging
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
BUILT_IN_BOTS = _DATA / "bots"
PRESETS = _DATA / "configs"


@cache
def cache_folder() -> Path:
    """The user's cache folder, or a temporary one where that can't be written."""
    folder = Path(os.environ.get("ARENA_CACHE") or user_cache_path("card-arena", appauthor=False)).resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        logging.getLogger(__name__).warning(
            "Can't write to the cache folder %s (%s), so every run starts slowly. "
            "Set ARENA_CACHE to a folder that you can write to.",
            folder,
            error.strerror,
        )
        folder = Path(tempfile.mkdtemp(prefix="card-arena-"))
        os.environ["ARENA_CACHE"] = str(folder)  # spawned workers share it
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
