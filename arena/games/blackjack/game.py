"""Blackjack: its settings, rules, views and results, gathered as a Game."""

from collections.abc import Mapping
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from arena.cards.deck import fill_deck
from arena.cards.notation import DECK_SIZE, Card
from arena.compiling.kernel import Record
from arena.errors import counted
from arena.games.blackjack import findings, history
from arena.games.blackjack.charts.from_bot import bot_chart
from arena.games.blackjack.charts.parsing import read_chart_file
from arena.games.blackjack.layout import SEATS, TABLE, TENTHS, UNLIMITED
from arena.games.blackjack.naming import read_value
from arena.games.blackjack.redealing import redeal
from arena.games.blackjack.rules import ADJUSTMENTS, act, show, start_hand
from arena.games.blackjack.settings import BlackjackSettings
from arena.games.blackjack.tracking import BlackjackTracker
from arena.games.blackjack.views import BlackjackOpening, BlackjackResult, BlackjackView
from arena.games.describing import bet_range, phrases, shuffle_in_words
from arena.games.game import Game, Rules, Unit

_SHOWN_RULES = (
    *("hit_soft_17", "peek", "double_after_split", "split_hands", "resplit_aces", "hit_split_aces"),
    *("surrender", "insurance", "even_money"),
)


class Blackjack(Game[BlackjackSettings]):
    name = "blackjack"
    public_endings = True
    summary = "Casino blackjack against the house, with card counting."
    seats = range(1, SEATS + 1)
    default_seats = 1
    usual_bot = "basic"
    model_bots = ("basic",)
    tracker = BlackjackTracker
    against_house = True
    settings_type = BlackjackSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, knowledge = redeal, staticmethod(history.knowledge)
    view_type = BlackjackView
    opening_type = BlackjackOpening
    result_type = BlackjackResult
    transcribe, restore = staticmethod(history.transcribe), staticmethod(history.restore)
    narrate, scene = staticmethod(history.narrate), staticmethod(history.scene)
    tally_round = staticmethod(findings.tally_round)
    tally, findings = staticmethod(findings.tally), staticmethod(findings.findings)
    adjustments = ADJUSTMENTS
    parts_of_a_chip = TENTHS
    chart_legend = (
        "H hits, S stands, D doubles, P splits and R surrenders; a small letter is the second choice"
    )

    def set_table(self, table: Record, settings: BlackjackSettings, seats: int) -> None:
        rules, betting, view = settings.rules, settings.betting, table["spot"]
        fill_deck(table["deck"], _pack(rules.composition))
        settings.shuffling.write(table["deck"])
        view["shoe"][2:] = list(rules.composition.values())
        for name in _SHOWN_RULES:
            view[name] = getattr(rules, name)
        view["shoe_size"], view["natural_pays"] = rules.size, rules.natural_tenths
        view["min_bet"], view["max_bet"] = betting.min_bet, betting.max_bet
        table["boxes"]["funds"] = betting.bankroll * TENTHS if betting.bankroll else UNLIMITED
        table["doubling_totals"] = sum(1 << total for total in rules.doubling_totals)
        table["soft_doubling"] = rules.double == "any"
        table["shuffle_below"], table["counting_dealer"] = rules.fewest_cards, rules.counting_dealer
        table["count_values"][2:] = settings.results.count

    def rules_in_words(self, settings: BlackjackSettings) -> str:
        rules, betting = settings.rules, settings.betting
        return phrases(
            rules,
            "a fresh shoe each round"
            if rules.fewest_cards > rules.size
            else f"a shuffle below {counted(rules.fewest_cards, 'card')}",
            bet_range(betting.min_bet, betting.max_bet),
            betting.bankroll and f"a bankroll of {betting.bankroll:,}",
            shuffle_in_words(settings.shuffling),
        )

    def unit(self, settings: BlackjackSettings) -> Unit:
        return Unit("minimum bets per 100 rounds", 100 / (settings.betting.min_bet * TENTHS))

    def allows_duplicate(self, settings: BlackjackSettings) -> bool:
        """Each shoe is the same for every bot, though their plays take its cards at different rates."""
        return settings.shuffling.perfect

    def bot_from_file(self, file: Path) -> tuple[str, dict[str, Any]]:
        return "table", {"chart": read_chart_file(file)}

    def chart_of(self, settings: BlackjackSettings, bot: Any) -> list[dict[str, str]]:
        return bot_chart(self, settings, bot)


def _pack(composition: Mapping[int, int]) -> list[int]:
    """Each value's cards go round the suits, and the tens round their four ranks."""
    return [
        card for value, count in composition.items() for card in islice(cycle(_cards_worth(value)), count)
    ]


@cache
def _cards_worth(value: int) -> list[int]:
    return [card for card in range(DECK_SIZE) if read_value(repr(Card(card))[0]) == value]


GAME = Blackjack()
