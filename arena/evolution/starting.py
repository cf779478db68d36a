"""The config of an evolution, from what the user named: a config, or a bot alone."""

import inspect
from pathlib import Path
from typing import Any

from arena.config.document import Document, open_config, preset_files
from arena.config.section import match_word
from arena.errors import ArenaError
from arena.games.registry import game_names
from arena.players.finding import GENOME_SUFFIXES, built_in_files
from arena.runs.rules_for_bots import rules_to_play


def evolution_config(named: Any, game: str | None, rules: Document | None) -> Document:
    if not _is_bot(named):
        document = open_config(named)
        if "bot" not in document.data:  # which would make it a genome
            if game or rules:
                raise ArenaError("A config gives its own game and rules. --game and --rules are for a bot.")
            return document
    return Document(rules_to_play(named, game, rules) | {"pool": [{"bot": named, "evolve": True}]})


def _is_bot(named: Any) -> bool:
    """Where a preset and a built-in bot have one name, the preset is meant."""
    if not isinstance(named, str | Path):
        return inspect.isclass(named)
    text = str(named)
    if text.lower().endswith(GENOME_SUFFIXES) or match_word(text, preset_files()):
        return False
    is_built_in = any(match_word(text, built_in_files(game)) for game in game_names())
    return is_built_in or ".py" in text or Path(text).expanduser().is_dir()
