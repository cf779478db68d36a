"""The options and the output that hold'em's and brag's odds share."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from arena.cli.options import print_json
from arena.errors import ArenaError, counted

if TYPE_CHECKING:
    from arena.games.equity import Showdown

SAMPLES = 2_000_000

CardsArgument = Annotated[
    list[str] | None, Argument(help="A hand, as in As Kd. With none, the number of hands of each class.")
]
AgainstOption = Annotated[
    list[str] | None,
    Option(
        "--against", metavar="HAND|N", help="An opponent's hand, or a number of random ones. Can be repeated."
    ),
]


def opponents(against: list[str] | None) -> tuple[list[list[int]], int]:
    """The known hands, and the number of random ones."""
    from arena.games.equity import as_cards

    numbers = [text for text in against or [] if text.strip().isdecimal()]
    return [as_cards(text) for text in against or [] if text not in numbers], sum(
        int(text[:9]) for text in numbers
    )


def require_cards(cards: list[int], count: int, game: str) -> None:
    if len(cards) != count:
        raise ArenaError(f"A {game} hand has {count} cards, not {len(cards)}.")


def show_hand(facts: dict[str, Any], showdown: "Showdown | None", as_json: bool) -> None:
    if showdown:
        facts |= _equities(showdown, facts["quality"])
    if as_json:
        print_json(facts)
        return
    print(f"{facts['cards']}{' on ' + facts['board'] if facts.get('board') else ''}: {facts['hand_class']}")
    print(f"quality     {facts['quality']:8.4f}  (the chance of beating one random hand)")
    print(f"percentile  {facts['percentile']:8.4f}")
    if showdown:
        digits = 2 if facts["margin"] else 4
        how = f"sampled, ±{facts['margin']:.2f}" if facts["margin"] else "exact"
        others = [f"{each['cards']} ({each['equity']:.{digits}f})" for each in facts["opponents"]]
        others += [counted(showdown.unknown, "random hand")] * bool(showdown.unknown)
        print(f"equity      {facts['equity']:8.{digits}f}  ({how}) against {' and '.join(others)}")


def _equities(showdown: "Showdown", quality: float) -> dict[str, Any]:
    from arena.cards.notation import spell

    if showdown.unknown == 1 and not showdown.known:
        return {"equity": quality, "margin": 0.0, "opponents": []}
    others = []
    for place, other in enumerate(showdown.known):
        rest = [showdown.hand, *showdown.known[:place], *showdown.known[place + 1 :]]
        others.append(
            {"cards": spell(other), "equity": replace(showdown, hand=other, known=rest).equity(SAMPLES)}
        )
    widest_margin = 1.96 * 50 / SAMPLES**0.5  # at 95%
    return {
        "equity": showdown.equity(SAMPLES),
        "margin": widest_margin * bool(showdown.unknown),
        "opponents": others,
    }


def show_counts(counts: dict[str, dict[str, int]], as_json: bool) -> None:
    """Takes a column of class counts for each heading."""
    from arena.report.drawing import print_parts
    from arena.report.tables import TextTable

    if as_json:
        print_json({"counts": counts})
        return
    headings, rows = ["class"], [[name] for name in next(iter(counts.values()))]
    for heading, column in counts.items():
        headings += heading, "share"
        for row in rows:
            row += f"{column[row[0]]:,}", f"{column[row[0]] / sum(column.values()):.4%}"
    print_parts([TextTable("Hands of each class", headings, rows)])
