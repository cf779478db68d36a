"""The options and the output that hold'em's and brag's odds share."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from arena.cli.options import print_json, print_result
from arena.errors import ArenaError, counted

if TYPE_CHECKING:
    from arena.games.equity import Holding, Showdown

CardsArgument = Annotated[
    list[str] | None, Argument(help="A hand's cards, each written like As. With none, it counts each class.")
]
AgainstOption = Annotated[
    list[str] | None,
    Option(
        "--against",
        metavar="HAND|N",
        help="An opponent's hand, a number of random hands, or in hold'em a range. Can be repeated.",
    ),
]


def opponents(against: list[str] | None) -> tuple[list["Holding"], int]:
    """The hands and ranges, and the number of random hands. 99 is a pair, not a number."""
    from arena.cards.ranges import is_range
    from arena.games.equity import as_holding

    numbers = [text for text in against or [] if text.strip().isdecimal() and not is_range(text)]
    holdings = [as_holding(text) for text in against or [] if text not in numbers]
    return holdings, sum(int(text[:9]) for text in numbers)


def require_cards(cards: list[int], count: int, game: str) -> None:
    if len(cards) != count:
        raise ArenaError(f"A {game} hand has {count} cards, not {len(cards)}.")


def show_hand(facts: dict[str, Any], showdown: "Showdown | None", as_json: bool) -> None:
    """A range has no class, quality or percentile among its facts."""
    if showdown:
        facts |= _equities(showdown, facts.get("quality"))
    if as_json:
        print_json(facts)
        return
    holding = f"{facts['cards']}{' on ' + facts['board'] if facts.get('board') else ''}"
    if "quality" in facts:
        print(f"{holding}: {facts['hand_class']}")
        print(f"quality     {facts['quality']:8.4f}  (the chance of beating one random hand)")
        print(f"percentile  {facts['percentile']:8.4f}")
    else:
        print(holding)
    if showdown:
        digits = 2 if facts["margin"] else 4
        how = f"sampled, ±{facts['margin']:.2f}" if facts["margin"] else "exact"
        shares = [facts["equity"], *(each["equity"] for each in facts["opponents"])]
        own, *theirs = _in_hundredths(shares) if facts["margin"] else shares
        named = zip(facts["opponents"], theirs, strict=True)
        others = [f"{each['cards']} ({share:.{digits}f})" for each, share in named]
        if showdown.unknown:
            others.append(counted(showdown.unknown, "random hand"))
        print(f"equity      {own:8.{digits}f}  ({how}) against {' and '.join(others)}")


def _in_hundredths(shares: list[float]) -> list[float]:
    """Rounded so that they keep their sum: the largest remainders go up, and the others down."""
    rounded = [int(100 * share) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda place: rounded[place] - 100 * shares[place])
    for place in by_remainder[: round(100 * sum(shares)) - sum(rounded)]:
        rounded[place] += 1
    return [each / 100 for each in rounded]


def _equities(showdown: "Showdown", quality: float | None) -> dict[str, Any]:
    from arena.cards.notation import spell
    from arena.games.equity import FULL_SAMPLES

    holdings = showdown.holdings
    if quality is not None and showdown.unknown == len(holdings) == 1:
        return {"equity": quality, "margin": 0.0, "opponents": []}
    (own, *theirs), is_exact = showdown.equities()
    others = [
        {"cards": other if isinstance(other, str) else spell(other), "equity": share}
        for other, share in zip(holdings[1:], theirs, strict=True)
    ]
    margin = 0.0 if is_exact else 1.96 * 50 / FULL_SAMPLES**0.5  # the widest, at 95%
    return {"equity": own, "margin": margin, "opponents": others}


def show_counts(counts: dict[str, dict[str, int]], as_json: bool) -> None:
    """Takes a column of class counts for each heading."""
    from arena.report.tables import TextTable

    headings, rows = ["class"], [[name] for name in next(iter(counts.values()))]
    for heading, column in counts.items():
        headings += heading, "share"
        for row in rows:
            row += f"{column[row[0]]:,}", f"{column[row[0]] / sum(column.values()):.4%}"
    print_result(as_json, {"counts": counts}, [TextTable("Hands of each class", headings, rows)])
