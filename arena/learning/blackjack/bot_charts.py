"""A bot's decision chart as plain rows, for a report to draw.

Each row is like {"hand": "hard 16", "2": "S", ... "10": "Rh", "A": "Rh"}. The rows run through the hard
totals, the soft totals and the pairs. `charts.MEANINGS` explains the codes, and `drawing.COLOURS` has
their colours.
"""

from pathlib import Path

from arena.cards.deck import fill_deck
from arena.cards.notation import parse_cards
from arena.games.actions import SAFE, Action
from arena.games.blackjack.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from arena.games.blackjack.chart_reader import read_chart_file
from arena.games.blackjack.charts import HANDS, ROWS, plain_rows
from arena.games.blackjack.game import GAME
from arena.games.blackjack.layout import PLAYING
from arena.games.blackjack.naming import ACE_VALUE, CARD_VALUES, value_name
from arena.games.blackjack.settings import BlackjackRules, BlackjackSettings
from arena.games.stepping import SteppedTable
from arena.locations import BUILT_IN_BOTS
from arena.players.bot import Bot
from arena.players.finding import find_bot

_LETTERS = {HIT: "H", STAND: "S", DOUBLE: "D", SPLIT: "P", SURRENDER: "R"}
_HARMLESS_HOLE_CARD = 7


def file_chart(file: Path) -> list[dict[str, str]]:
    """The decision table in a CSV or xlsx file."""
    return plain_rows(read_chart_file(file))


def basic_chart(rules: BlackjackRules) -> list[dict[str, str]]:
    """Basic strategy for a table's rules."""
    return bot_chart(find_bot("basic", GAME.name, BUILT_IN_BOTS).bot(), rules)


def bot_chart(bot: Bot, rules: BlackjackRules) -> list[dict[str, str]]:
    """What any bot, such as `Genome(**genes)`, does with its first two cards from a full shoe."""
    settings = BlackjackSettings(rules=rules)
    if hasattr(bot, "begin"):
        bot.begin(SteppedTable(GAME, settings, 1).opening(0))
    hands = [(kind, hand) for kind, each in HANDS.items() for hand in each]
    return plain_rows(
        {
            row: " ".join(_code(bot, _dealt(settings, kind, hand, up)) for up in CARD_VALUES)
            for row, (kind, hand) in zip(ROWS, hands, strict=True)
        }
    )


def _dealt(settings: BlackjackSettings, kind: str, hand: int, up: int) -> SteppedTable:
    first = {"hard": min(hand - 2, 10), "soft": ACE_VALUE, "pair": hand}[kind]
    values = first, up, hand if kind == "pair" else hand - first, _HARMLESS_HOLE_CARD
    table = SteppedTable(GAME, settings, 1)
    fill_deck(table.record["deck"], [parse_cards(f"{value_name(value)}s")[0] for value in values])
    table.record["deck"]["stacked"] = True
    table.start_hand(0)
    while table.common["decision"] != PLAYING:
        table.act(SAFE)
    if kind != "pair":  # hard 20 can only be dealt as two tens
        table.common["can_split"], table.common["pair"] = False, 0
    return table


def _code(bot: Bot, table: SteppedTable) -> str:
    first: Action = bot.act(table.view())
    if first not in (DOUBLE, SURRENDER):
        return _LETTERS.get(first, "S")
    table.common["can_double"] = table.common["can_surrender"] = False
    return _LETTERS[first] + _LETTERS.get(bot.act(table.view()), "S").lower()
