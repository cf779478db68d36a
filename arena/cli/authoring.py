"""The commands that start a bot, and check one."""

import logging
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from arena.cli.options import (
    BotsGameOption,
    JsonOption,
    OutOption,
    SeedOption,
    SetOption,
    TrustOption,
    changes_from,
    playing,
    print_result,
    seed_from,
)

if TYPE_CHECKING:
    from arena.authoring.checking import Check

_FAULTS_SHOWN = 5
_FACTS = (
    *("played", "passed", "disqualified", "repeats", "microseconds", "compiled_gain"),
    *("shared_state", "tables", "unit", "results", "seed"),
)

log = logging.getLogger(__name__)


def new(
    name: Annotated[str, Argument(help="The bot is written to NAME.py.")],
    game: Annotated[
        str, Option("--game", help="The game that it plays, or a config that names it.")
    ] = "holdem",
) -> None:
    """Writes a short, commented bot that plays at once."""
    from arena.authoring.starter import write_starter
    from arena.config.document import open_config
    from arena.config.section import match_word
    from arena.games.registry import game_names, game_reference, is_preset

    rules, discards = "", False
    if game.endswith(".py"):
        rules = f" --game {shlex.quote(game)}"
    elif not match_word(game, game_names()) and (game.endswith((".yaml", ".yml")) or is_preset(game)):
        document, rules = open_config(game), f" --rules {shlex.quote(game)}"
        game = game_reference(str(document.data.get("game", "holdem")), document.folder)
        keys = document.data.get("rules")
        discards = isinstance(keys, dict) and bool(keys.get("discard"))
    file = shlex.quote(str(write_starter(name, game, discards)))
    print(f"Wrote {file}. Edit it, and try it with: arena check {file}{rules}")


def check(
    bot: Annotated[str, Argument(help="A bot's file, folder or genome.")],
    game: BotsGameOption = None,
    league: Annotated[
        str | None,
        Option("--league", metavar="DIR|URL", help="Under this league's rules and limits."),
    ] = None,
    config: Annotated[
        str | None,
        Option("--rules", metavar="CONFIG", help="Only under this config's game, rules and seats."),
    ] = None,
    hands: Annotated[
        int,
        Option(
            "--hands", min=1, help="Hands against the built-in bots. Each unusual table gets a twentieth."
        ),
    ] = 20_000,
    seed: SeedOption = None,
    out: OutOption = None,
    assignments: SetOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Tries a bot for faults, speed and strength. Exits with 1 if it makes a fault."""
    from arena.authoring.checking import Check
    from arena.cards.streams import fresh_seed
    from arena.config.document import Document, open_config
    from arena.errors import ArenaError
    from arena.games.registry import find_game
    from arena.league.remote import rules_of
    from arena.players.finding import game_for, rules_bred_for
    from arena.runs.rules_for_bots import rules_to_play
    from arena.runs.storage.run_folder import claim_folder

    with playing(as_json):
        if league and config:
            raise ArenaError("Give the rules once: with --league or with --rules.")
        given = rules_of(league, game) if league else {}
        rules = Document(rules_to_play(bot, game, open_config(config)) if config else given)
        changes = changes_from(assignments)
        named_game = changes.pop("game", rules.data.pop("game", None))
        game = game or named_game or game_for(bot, Path.cwd())
        if not (league or config):
            rules.data = rules_bred_for(bot, find_game(game).name, Path.cwd())
        for warning in rules.update(changes).warnings_on(find_game(game).settings_type):
            log.warning(warning)
        folder = claim_folder(out, f"check-{Path(bot).stem}")
        given_seed = fresh_seed() if seed is None else seed_from(seed)
        only = rules.data if league or config or changes else None
        checked = Check({"bot": bot}, game, folder, hands, given_seed or 0, only, ordinary=rules.data).run()
    facts = {key: getattr(checked, key) for key in _FACTS}
    faults = [fault for _, fault in checked.faults]
    print_result(as_json, {"run": str(folder), **facts, "faults": faults}, _findings(checked))
    sys.exit(not checked.passed)


def _findings(checked: "Check") -> Iterator[Any]:
    from arena.dealer.sharing_bots import on_shared_state
    from arena.report.summary import fault_text
    from arena.report.tables import OF_PAIRS, duration, plain_table, verdict_table

    yield f"Played {checked.played}."
    yield plain_table(f"Tables tried, at {checked.game}", checked.tables)
    if checked.results and all(row["low"] is None for row in checked.results):
        yield "These hands are too few to rate it against the built-in bots: raise --hands."
    elif checked.results:
        ordered = sorted(checked.results, key=lambda row: row["mean"] or 0)
        title = f"Its result against each built-in bot, in {checked.unit} {OF_PAIRS}"
        yield verdict_table(title, ordered, against="against")
    yield from (fault_text(run, fault) for run, fault in checked.faults[:_FAULTS_SHOWN])
    if checked.output:
        yield f"It printed:\n{checked.output[:1000]}"
    if checked.disqualified:
        yield f"It would be disqualified: it {checked.disqualified}."
        return
    yield f"A decision takes {duration(checked.microseconds)}."
    if checked.not_compiled:
        yield f"In the sandbox it plays as plain Python. {checked.not_compiled}"
    if checked.shared_state:
        yield on_shared_state("It", checked.shared_state)
    if checked.compiled_gain and round(checked.compiled_gain) > 1:
        yield (
            "It would compile as it is: with @compiled on its methods, it plays the same hands "
            f"about {checked.compiled_gain:,.0f} times as fast."
        )
    yield (
        "It plays the same hands again under the same seed."
        if checked.repeats
        else "It plays differently under the same seed. Draw on self.random(), and keep state in self."
    )
    yield "No faults." if checked.passed else "It makes faults, for each of which the safe action is played."
