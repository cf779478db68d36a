"""Writes a run's champion as one file, which carries its bot's code unless that is built in."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arena.config.yaml_text import dump_yaml
from arena.credentials import holds_a_key
from arena.players.carried_files import Files, contents_to_carry, files_to_carry, genome_text, place_and_class
from arena.players.left_out import LISTING_SUFFIX, WHY, left_out_in
from arena.players.trust import record_as_bred
from arena.runs.storage.files import write_whole
from arena.runs.storage.opening import open_database
from arena.runs.storage.run_folder import CHAMPION
from arena.runs.storage.states import RunState

log = logging.getLogger(__name__)


def write_champion(run: Path, genome: Mapping[str, Any], name: str = CHAMPION) -> None:
    """The file's `name` and the genome's bot are both paths within the run's folder."""
    bot, files = genome["bot"], files_to_carry(run, genome["bot"])
    has_key = any(holds_a_key(run / file) for file in files if file.endswith(".py"))
    text = None if has_key else genome_text(genome, files, _heading(files))
    if files and text is None:
        why = f"has a key in its code, which {name} won't" if has_key else f"is too large for {name} to"
        log.warning("%s %s carry, so keep the two together.", bot, why)
        bot = "../" * name.count("/") + bot
    write_whole(run / name, text or dump_yaml({**genome, "bot": bot}))


def _heading(files: Files) -> str:
    """A comment for the top of the file, to read before handing it on."""
    carried = [name for name in files if not name.endswith(LISTING_SUFFIX)]
    left_out = [name for file in files if file not in carried for name in left_out_in(str(files[file]))]
    lines = []
    for heading, names in ("This file carries", carried), (f"Left out, since {WHY}", left_out):
        if names:
            lines += [f"# {heading}:\n", *(f"#   {json.dumps(name)}\n" for name in names)]
    return "".join(lines)


def record_bred_bots(run: Path) -> None:
    """For a run that has just played them outside the sandbox. Any of its bots may be on a front."""
    with open_database(run) as database:
        state = RunState(database)
        champion, bots = state.champion, state.bots
    for bot in {champion["bot"], *bots} if champion else ():
        if contents := contents_to_carry(run, bot):
            record_as_bred(place_and_class(bot)[0], contents)
