"""Writes a run's champion as one file, which carries its bot's code unless that is built in."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arena.config.yaml_text import dump_yaml
from arena.players.carried_files import contents_to_carry, files_to_carry, genome_text, place_and_class
from arena.players.trust import note_as_bred
from arena.runs.storage.database import open_database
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


def note_bred_bots(run: Path) -> None:
    """For a run that has just played them outside the sandbox. Any of its bots may be on a front."""
    with open_database(run) as database:
        champion, bots = database.get("champion"), database.get("bots") or []
    for bot in {champion["bot"], *bots} if champion else ():
        if contents := contents_to_carry(run, bot):
            note_as_bred(place_and_class(bot)[0], contents)
