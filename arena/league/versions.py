"""Loads a stored version of an entrant's bot, in the sandbox."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from arena.config.document import read_document
from arena.config.section import match_word
from arena.errors import ArenaError
from arena.games.conditions import Conditions
from arena.hosts.sandbox.proxy import SandboxedBotProxy, proxy_for
from arena.league.store import League
from arena.league.uploads import GENOME
from arena.players.bot import Bot
from arena.players.bot_files import main_file
from arena.players.carried_files import carries, place_and_class, unpacked_root
from arena.players.finding import GenomeFile, built_in_files, find_bot
from arena.players.loading import Source
from arena.players.trust import UNTRUSTED


@lru_cache(maxsize=2000)
def pool_entry(league: League, name: str) -> dict[str, Any]:
    """Takes its folder in the league. Whatever its genome says, its class is loaded only in the sandbox."""
    folder, rules = league.folder / name, league.rules

    def load(source: Source) -> type[Bot]:
        whole = replace(source, folder=source.folder or (source.file and source.file.parent))
        return proxy_for(whole, rules.config["game"], rules.sandbox)

    if not ((folder / GENOME).exists() or main_file(folder)):
        raise ArenaError("It needs a bot.py, or just one Python file, at the top of its folder.")
    reference = _own_genome(folder, rules.game.name) if (folder / GENOME).exists() else folder
    try:
        found = find_bot(reference, rules.game.name, folder, load)
    except ArenaError as error:  # a folder's bot is named after it, and this one's name is ours
        raise ArenaError(re.sub(f"^{folder.name} ", "It ", str(error))) from None
    bot = found.bot
    if not issubclass(bot, SandboxedBotProxy):
        bot = load(found.source)
    if bot._unfit:
        raise ArenaError(f"It {bot._unfit}")
    if refusal := bot._refusal(Conditions(rules.game, rules.settings, rules.seats)):
        raise ArenaError(f"It {refusal}.")
    bot._fit({}, rules.settings)
    return {"bot": bot, "genes": found.genes, "settings": found.settings}


def _own_genome(folder: Path, game: str) -> Path:
    genome = read_document(folder / GENOME, "genome").validate(GenomeFile)
    if carries(genome.files or {}, genome.bot):
        return folder / GENOME
    named, place = genome.bot, place_and_class(genome.bot)[0]
    inside = re.fullmatch(r"(\./)?(\w[\w -]*/)*\w[\w -]*(\.py)?", place) and (
        "/" in place or place.endswith(".py")
    )
    if not (match_word(named, built_in_files(game)) or (inside and (folder / place).exists())):
        raise ArenaError(
            f"Its genome names {named[:60]!r}, which is neither a built-in bot nor in the upload."
        )
    return folder / GENOME


def without_paths(league: League, text: str) -> str:
    """Entrants read these texts, and needn't learn where the host keeps things."""
    text = re.sub(re.escape(str(unpacked_root())) + rf"[/\\]\w+([/\\]{UNTRUSTED})?[/\\]?", "", text)
    return re.sub(re.escape(str(league.folder)) + r"[/\\]entries[/\\]\d+[/\\]\w+[/\\]?", "", text)
