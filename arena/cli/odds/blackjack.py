"""`arena odds blackjack`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from arena.cli.options import JsonOption, SetOption, changes_from, print_result
from arena.errors import ArenaError

if TYPE_CHECKING:
    from arena.games.blackjack.settings import BlackjackRules

_THORPS_TOTALS = range(12, 18)


def odds(
    cards: Annotated[
        list[str] | None,
        Argument(help="A hand, as in 10 6, 16 or soft 18. With none, Thorp's gain from drawing."),
    ] = None,
    against: Annotated[
        str | None,
        Option("--against", "--up", metavar="CARD", help="The dealer's up-card; by default, each."),
    ] = None,
    decks: Annotated[int | None, Option("--decks", help="Decks in the shoe. By default 6.")] = None,
    gone: Annotated[
        str, Option("--without", metavar="CARDS", help="Other cards that have left the shoe.")
    ] = "",
    source: Annotated[
        str | None, Option("--config", metavar="CONFIG", help="A YAML file or a preset, for the rules.")
    ] = None,
    assignments: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """The exact values of standing, hitting and doubling. Give a shoe as in --set rules.shoe.5=0."""
    from arena.config.document import open_config
    from arena.games.blackjack.naming import read_hand, read_values
    from arena.learning.blackjack.config import read_config

    changes = changes_from(assignments) | ({} if decks is None else {"rules.decks": decks})
    document = open_config(source or {}).update(changes)
    rules, hand, seen = read_config(document).rules, read_hand(" ".join(cards or [])), read_values(gone)
    used = hand + seen
    ups = [value for value, count in rules.composition.items() if count > used.count(value)]
    if against is not None:
        ups = read_values(against)
        if len(ups) != 1:
            raise ArenaError(f"--against takes the dealer's one up-card, not {against!r}.")
    if hand:
        _show_hand(rules, hand, ups, seen, as_json)
    else:
        _show_gains(rules, ups, seen, as_json)


def _show_hand(
    rules: "BlackjackRules", hand: list[int], ups: list[int], gone: list[int], as_json: bool
) -> None:
    from arena.games.blackjack.naming import total_name, value_name
    from arena.games.blackjack.odds import Odds, hand_total, is_soft_hand
    from arena.report.tables import Part, TextTable

    values = {value_name(up): Odds(rules, up, gone).values(hand) for up in ups}
    barred = (
        set() if len(hand) == 2 and rules.may_double(hand_total(hand), is_soft_hand(hand)) else {"double"}
    )
    best = {
        up: max((play for play in plays if play not in barred), key=plays.__getitem__)
        for up, plays in values.items()
    }
    cards, total = " ".join(map(value_name, hand)), total_name(hand_total(hand), is_soft_hand(hand))
    rows = [{"up": up, **plays, "best": best[up]} for up, plays in values.items()]
    cells = [[up, *(f"{value:+.6f}" for value in plays.values()), best[up]] for up, plays in values.items()]
    headings = ["against", *next(iter(values.values())), "best"]
    parts: list[Part] = [TextTable(f"{cards} ({total}), in first bets: {rules}", headings, cells)]
    if rules.peek and max(ups) >= 10:
        parts.append("The dealer is known to have no natural.")
    if barred & set(headings):
        parts.append("The rules don't let this hand double.")
    if hand == hand[:1] * 2:
        parts.append("Splitting isn't valued here: arena learn blackjack --values does that.")
    print_result(as_json, {"cards": cards, "hand": total, "against": rows}, parts)


def _show_gains(rules: "BlackjackRules", ups: list[int], gone: list[int], as_json: bool) -> None:
    from arena.games.blackjack.naming import value_name
    from arena.games.blackjack.odds import Odds
    from arena.report.tables import TextTable

    against = {value_name(up): Odds(rules, up, gone) for up in ups}
    gains = {
        f"hard {total}": {up: each.gain_from_drawing(total) for up, each in against.items()}
        for total in _THORPS_TOTALS
    }
    rows = [{"hand": hand, **row} for hand, row in gains.items()]
    cells = [
        [hand, *("-" if gain is None else f"{gain:+.1f}" for gain in row.values())]
        for hand, row in gains.items()
    ]
    title = f"The gain from drawing one card over standing, in percent: {rules}"
    print_result(as_json, {"gains": rows}, [TextTable(title, ["hand", *against], cells)])
