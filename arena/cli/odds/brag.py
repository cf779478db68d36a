"""`arena odds brag`."""

from typing import Annotated

from typer import Option

from arena.cli.hand_odds import AgainstOption, CardsArgument, opponents, require_cards, show_counts, show_hand
from arena.cli.options import JsonOption


def odds(
    cards: CardsArgument = None,
    against: AgainstOption = None,
    wild: Annotated[list[str] | None, Option("--wild", help="A wild rank or card. Can be repeated.")] = None,
    ace_two_three: Annotated[
        str, Option(help="Whether A,2,3 is the highest, the second or the lowest straight.")
    ] = "highest",
    as_json: JsonOption = False,
) -> None:
    """A brag hand's class, quality, percentile and equity."""
    from arena.cards.brag import HAND_SIZE, brag_class, brag_class_counts, hand_index, rank_hands
    from arena.cards.notation import as_cards, spell
    from arena.config.document import Document
    from arena.games.brag.settings import BragRules
    from arena.games.equity import Showdown

    ranking = Document({"wild": wild or [], "ace_two_three": ace_two_three}).validate(BragRules).ranking
    if not (cards or against):
        show_counts({"3 cards": brag_class_counts(ranking)}, as_json)
        return
    hand = as_cards(cards or [])
    require_cards(hand, HAND_SIZE, "brag")
    value, quality, percentile = rank_hands(ranking)[hand_index(*map(int, hand))].tolist()
    facts = {
        "cards": spell(hand),
        "hand_class": brag_class(value),
        "quality": quality,
        "percentile": percentile,
    }
    others, unknown = opponents(against)
    show_hand(facts, Showdown([hand, *others], [], unknown, ranking) if against else None, as_json)
