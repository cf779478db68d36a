"""`arena odds draw`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from arena.cli.hand_odds import CardsArgument, require_cards
from arena.cli.options import JsonOption, print_json, print_parts
from arena.errors import ArenaError

if TYPE_CHECKING:
    from arena.games.draw.ranking import Pack

MAX_TABLE = 100


def odds(
    cards: CardsArgument = None,
    jokers: Annotated[int, Option(help="The jokers in the pack: 0, 1 or 2.")] = 0,
    deuces_wild: Annotated[bool, Option("--deuces-wild", help="Makes the four deuces wild.")] = False,
    five_of_a_kind: Annotated[
        bool, Option(help="Whether a wild card may be one that is already held.")
    ] = True,
    dealt_wild: Annotated[
        bool, Option("--dealt-wild", help="Counts only the hands that are dealt a wild card.")
    ] = False,
    players: Annotated[
        list[int] | None,
        Option(min=2, max=MAX_TABLE, help="A table's size, for its even-chance hand. Can be repeated."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Five-card draw's classes, dealt and after the exchange; or one hand's quality and discards."""
    from arena.config.document import Document
    from arena.games.draw.settings import DrawRules

    rules = {"jokers": jokers, "deuces_wild": deuces_wild, "five_of_a_kind": five_of_a_kind}
    pack = Document(rules).validate(DrawRules).pack
    if cards and (dealt_wild or players):
        raise ArenaError("--dealt-wild and --players are for the tables; leave out the hand.")
    if dealt_wild and not pack.wild:
        raise ArenaError("--dealt-wild needs wild cards: add --jokers 1 or --deuces-wild.")
    facts = _hand_facts(" ".join(cards), pack) if cards else _pack_facts(pack, dealt_wild, players)
    (print_json if as_json else _print_hand if cards else _print_tables)(facts)


def _hand_facts(text: str, pack: "Pack") -> dict[str, Any]:
    import numpy as np

    from arena.cards.notation import parse_cards, spell
    from arena.cards.poker import describe_value, poker_class
    from arena.games.draw.exchange import PROSPECTS, usual_exchange
    from arena.games.draw.quality.builder import AFTER, BEFORE
    from arena.games.draw.quality.tables import draw_figures, qualities_address
    from arena.games.draw.ranking import HAND_SIZE, five_card_value
    from arena.progress import showing_progress

    hand = sorted(map(int, parse_cards(text, jokers=True)))
    require_cards(hand, HAND_SIZE, "draw")
    if hand[-1] >= pack.size:
        needed = hand[-1] - pack.size + pack.jokers + 1
        raise ArenaError(f"The joker {spell(hand[-1:])} isn't in this pack: give --jokers {needed}.")
    cards = np.array(hand)
    value = five_card_value(cards, pack.wild, pack.five_of_a_kind)
    discards, prospect = usual_exchange(cards, value, pack.wild)
    with showing_progress(True):
        address = qualities_address(pack)

    def figures(stage: int) -> dict[str, float]:
        quality, percentile = draw_figures(address, cards, stage, cards[:0])
        return {"quality": round(quality, 3), "percentile": round(percentile, 3)}

    return {
        "cards": spell(hand),
        "hand_class": poker_class(value),
        "description": describe_value(value),
        "prospect": PROSPECTS[prospect],
        "usual_discards": spell(card for place, card in enumerate(hand) if discards >> place & 1),
        "before": figures(BEFORE),
        "after": figures(AFTER),
    }


def _print_hand(facts: dict[str, Any]) -> None:
    print(
        f"{facts['cards']}: {facts['description']}" + (f", {facts['prospect']}" if facts["prospect"] else "")
    )
    print(f"usual discards: {facts['usual_discards'] or 'none'}")
    for stage in ("before", "after"):
        quality, percentile = facts[stage].values()
        print(f"{f'held {stage} the exchange':24}  quality {quality:6.2f}  percentile {percentile:6.2f}")


def _pack_facts(pack: "Pack", dealt_wild: bool, players: list[int] | None) -> dict[str, Any]:
    from arena.cards.poker import describe_value
    from arena.games.draw.layout import MAX_PLAYERS
    from arena.games.draw.quality.census import DrawCensus

    census, sizes = DrawCensus(pack), players or range(2, MAX_PLAYERS + 1)
    dealt = census.wild_hands if dealt_wild else census.every_hand
    after = census.exchanged(dealt)
    even = census.least_values_beating(after, [0.5 ** (1 / (size - 1)) for size in sizes])
    top = census.least_values_beating(after, [1 - 1 / size for size in sizes])
    return {
        "counts": {"dealt": census.by_class(dealt), "prospects": census.by_prospect(dealt)},
        "after_exchange": {
            name: weight / int(after.sum()) for name, weight in census.by_class(after).items()
        },
        "least_hands": [
            {"players": size, "even_chance": describe_value(first), "top_one_in_n": describe_value(second)}
            for size, first, second in zip(sizes, even, top, strict=True)
        ],
    }


def _print_tables(facts: dict[str, Any]) -> None:
    from arena.report.tables import TextTable

    dealt, prospects = facts["counts"]["dealt"], facts["counts"]["prospects"]
    total = sum(dealt.values())
    rows = [
        [name, f"{count:,}", f"{count / total:.4%}", f"{facts['after_exchange'][name]:.4%}"]
        for name, count in dealt.items()
    ]
    kinds = prospects | {"nothing": dealt["high card"] - sum(prospects.values())}
    rows += [
        [f"  {name}", f"{count:,}", f"{count / total:.4%}", ""] for name, count in kinds.items() if count
    ]
    least = [[str(cell) for cell in row.values()] for row in facts["least_hands"]]
    print_parts(
        [
            TextTable("Hands of each class", ["class", "dealt", "share", "after the usual exchange"], rows),
            TextTable(
                "The least hand, after the exchange, among n players with such hands",
                ["n", "with an even chance of being best", "in the top 1/n"],
                least,
                (1, 2),
            ),
        ]
    )
