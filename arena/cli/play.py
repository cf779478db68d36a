"""The command that gives a person a seat."""

from typing import Annotated

from typer import Argument, Option

from arena.cli.options import OutOption, SeedOption, SetOption, TrustOption, changes_from, seed_from


def play(
    game: Annotated[str, Argument(help="A game's name, as `arena list` gives it.")],
    more: Annotated[list[str] | None, Argument(hidden=True, metavar="")] = None,
    against: Annotated[
        list[str] | None,
        Option("--against", metavar="BOT...", help="The opponents. By default, built-in bots."),
    ] = None,
    hint: Annotated[
        str | None, Option("--hint", metavar="BOT", help="The bot that gives a hint when you type ?.")
    ] = None,
    hands: Annotated[int, Option("--hands", min=1, help="Stops after this many hands.")] = 1000,
    seed: SeedOption = None,
    out: OutOption = None,
    assignments: SetOption = None,
    trust: TrustOption = False,
) -> None:
    """Gives you a seat at a table of bots. Type an action or its first letters, ? for a hint, or q."""
    from arena.authoring.human import HumanSitting
    from arena.config.document import Document
    from arena.progress import showing_progress

    document = Document({"game": game, "seed": seed_from(seed)}).update(changes_from(assignments))
    with showing_progress(True):
        sitting = HumanSitting(document, [*(against or []), *(more or [])], hint, hands, out)
    sitting.play()
