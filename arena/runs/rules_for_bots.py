"""The rules of a run that is started from a bot alone."""

from pathlib import Path
from typing import Any

from arena.config.document import Document
from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.dealer.stuck_bots.watched_loading import find_game_watched
from arena.games.registry import game_reference
from arena.players.finding import find_bot, game_for, rules_bred_for


@watching_bots()  # it loads the bot, to learn its game
def rules_to_play(bot: Any, game: str | None, rules: Document | None) -> dict[str, Any]:
    """The game, its sections and the seats: those of `rules`, or else those that the bot was bred for."""
    base, given = Path.cwd(), rules.data if rules else {}
    reference = game_reference(
        game or given.get("game") or game_for(bot, base), rules.folder if rules and not game else base
    )
    found = find_game_watched(reference)
    find_bot(bot, found.name, base)
    given = given if rules else rules_bred_for(bot, found.name, base)
    sections = {name: given[name] for name in found.settings_type.model_fields if name in given}
    seats = (given.get("tables") or {}).get("seats") or found.default_seats
    return {"game": reference, **sections, "tables": {"seats": seats}}


def rules_in(config: Document, game: str | None = None) -> dict[str, Any]:
    """Its game, or else `game`; that game's sections; and its seats, if it gives them."""
    reference = game_reference(
        game or str(config.data.get("game", "holdem")), Path.cwd() if game else config.folder
    )
    sections = find_game_watched(reference).settings_type.model_fields
    rules = {"game": reference, **{name: config.data[name] for name in sections if name in config.data}}
    seats = (config.data.get("tables") or {}).get("seats")
    return rules | ({"tables": {"seats": seats}} if seats else {})
