"""Writes a run's champion as one file, which carries its bot's code unless that is built in."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arena.config.yaml_text import dump_yaml
from arena.players.carried_files import files_to_carry, genome_text
from arena.runs.storage.files import write_whole
from arena.runs.storage.run_folder import CHAMPION

log = logging.getLogger(__name__)


def write_champion(run: Path, genome: Mapping[str, Any], name: str = CHAMPION) -> None:
    """The file's `name` and the genome's bot are both paths within the run's folder."""
    bot, files = genome["bot"], files_to_carry(run, genome["bot"])
    text = genome_text(genome, files)
    if files and text is None:
        log.warning("%s is too large for %s to carry, so keep the two together.", bot, name)
        bot = "../" * name.count("/") + bot
    write_whole(run / name, text or dump_yaml({**genome, "bot": bot}))
