"""Finds any bot's decision chart, by asking it what it does with each first two cards."""

from typing import Any

from arena.cards.deck import lay_deck
from arena.cards.notation import parse_cards
from arena.games.actions import SAFE, Action
from arena.games.banking.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from arena.games.blackjack.charts.chart import HANDS, ROWS, plain_rows
from arena.games.blackjack.layout import PLAYING
from arena.games.blackjack.naming import ACE_VALUE, CARD_VALUES, value_name
from arena.games.blackjack.settings import BlackjackSettings
from arena.games.game import AnyGame
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable

_LETTERS = {HIT: "H", STAND: "S", DOUBLE: "D", SPLIT: "P", SURRENDER: "R"}
_HARMLESS_HOLE_CARD = 7


def bot_chart(game: AnyGame, settings: BlackjackSettings, bot: Any) -> list[dict[str, str]]:
    """From a full shoe. Each row is like {"hand": "hard 16", "2": "S", ... "A": "Rh"}."""
    ruleset = Ruleset(game, BlackjackSettings(rules=settings.rules), 1)
    if hasattr(bot, "begin"):
        bot.begin(SteppedTable(ruleset).opening(0))
    hands = [(kind, hand) for kind, each in HANDS.items() for hand in each]
    return plain_rows(
        {
            row: " ".join(_code(bot, _dealt(ruleset, kind, hand, up)) for up in CARD_VALUES)
            for row, (kind, hand) in zip(ROWS, hands, strict=True)
        }
    )


def _dealt(ruleset: Ruleset, kind: str, hand: int, up: int) -> SteppedTable:
    first = {"hard": min(hand - 2, 10), "soft": ACE_VALUE, "pair": hand}[kind]
    values = first, up, hand if kind == "pair" else hand - first, _HARMLESS_HOLE_CARD
    table = SteppedTable(ruleset)
    lay_deck(table.record["deck"], [parse_cards(f"{value_name(value)}s")[0] for value in values])
    table.start_hand(0)
    while table.common["decision"] != PLAYING:
        table.act(SAFE)
    if kind != "pair":  # hard 20 can only be dealt as two tens
        table.common["can_split"], table.common["pair"] = False, 0
    return table


def _code(bot: Any, table: SteppedTable) -> str:
    first: Action = bot.act(table.view())
    if first not in (DOUBLE, SURRENDER):
        return _LETTERS.get(first, "S")
    table.common["can_double"] = table.common["can_surrender"] = False
    return _LETTERS[first] + _LETTERS.get(bot.act(table.view()), "S").lower()
