"""`arena odds chemin-de-fer`."""

from typing import Annotated

from typer import Option

from arena.cli.options import JsonOption, print_result
from arena.errors import ArenaError


def odds(
    decks: Annotated[
        str, Option(help="3 to 8 for a full shoe, or infinite to deal with replacement.")
    ] = "infinite",
    draws_on_five: Annotated[
        str | None,
        Option(metavar="CHANCE", help="Gives the best reply to a player who draws on 5 this often."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """The exact value of a coup and the optimal strategies, from every possible deal."""
    from arena.config.chances import read_chance
    from arena.config.document import Document
    from arena.games.chemin_de_fer.chart import HEADINGS, chart_rows
    from arena.games.chemin_de_fer.layout import CASES, NATURAL
    from arena.games.chemin_de_fer.settings import CheminRules
    from arena.games.chemin_de_fer.solving import enumerate_coups
    from arena.report.tables import Part, TextTable

    rules = Document({"decks": decks}).validate(CheminRules)
    try:
        habit = None if draws_on_five is None else read_chance(draws_on_five)
    except ValueError as error:
        raise ArenaError(f"--draws-on-five {error}.") from None
    payoffs = enumerate_coups(rules)
    if habit is None:
        value, habit, banker = payoffs.solve()
    else:
        banker = payoffs.best_reply(habit)
        value = payoffs.value(habit, banker)

    chances = [[float(banker[total, shown]) for shown in range(CASES)] for total in range(NATURAL)]
    facts = {"decks": rules.decks, "player_value": float(value), "player_value_fraction": str(value)}
    rows = chart_rows(lambda cell: {"0": "S", "1": "D"}.get(str(banker[cell]), str(banker[cell])))
    title = "The banker, by the player's third card: Draw, Stand, or a chance of drawing"
    parts: list[Part] = [
        TextTable(title, HEADINGS, rows),
        f"The player draws on 5 with chance {habit}.",
        f"He expects {value} of the stake, or {float(value):.4%}.",
    ]
    print_result(as_json, facts | {"draws_on_five": float(habit), "banker_draws": chances}, parts)
