"""The command with which a host tests a game."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from arena.cli.options import JsonOption, SetOption, changes_from, playing, print_result

if TYPE_CHECKING:
    from arena.authoring.game_check import Outcome


def check_game(
    game: Annotated[str, Argument(help="A game's file, or a config with its game, rules and seats.")],
    hands: Annotated[int, Option("--hands", min=1, help="Hands of random play at each table.")] = 300,
    assignments: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Tests a game or a twist: hands end and replay, chips are conserved, and hidden cards stay hidden."""
    from arena.authoring import game_check
    from arena.config.document import Document, open_config
    from arena.config.section import match_word
    from arena.games.registry import game_names
    from arena.runs.rules_for_bots import rules_in

    with playing(as_json):
        is_game = game.endswith(".py") or match_word(game, game_names())
        rules = Document(rules_in(Document({}), game) if is_game else rules_in(open_config(game)))
        config = rules.update(changes_from(assignments)).data
        outcomes = game_check.check_game(config.pop("game"), config, hands)
    passed = all(each.status != game_check.BROKEN for each in outcomes)
    print_result(
        as_json, {"passed": passed, "checks": [each._asdict() for each in outcomes]}, _findings(outcomes)
    )
    sys.exit(not passed)


def _findings(outcomes: list["Outcome"]) -> Iterator[Any]:
    from arena.authoring.game_check import BROKEN, KEPT, PROMISES
    from arena.errors import counted

    lines = []
    for promise in PROMISES:
        own = [each for each in outcomes if each.promise == promise]
        counts = {
            status: sum(each.status == status for each in own) for status in {each.status: 0 for each in own}
        }
        told = ", ".join(f"{status} at {counted(count, 'table')}" for status, count in counts.items())
        lines.append(f"{promise.capitalize()}: {told or 'not reached'}.")
    yield "\n".join(lines)
    firsts = {(each.promise, each.status): each for each in reversed(outcomes) if each.status != KEPT}
    for each in reversed(firsts.values()):
        yield f'In {each.table}, "{each.promise}" is {each.status}:\n{each.problem}'
    if any(each.status == BROKEN for each in outcomes):
        yield "The game fails."
    else:
        yield "The game passes" + (", as far as it could be checked." if firsts else ".")
