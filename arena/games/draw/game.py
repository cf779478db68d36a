"""Five-card draw: its settings, rules, views and results, gathered as a Game."""

from typing import Any

from arena.cards.deck import fill_deck
from arena.compiling.kernel import Record
from arena.errors import counted
from arena.games.actions import Action
from arena.games.betting.base import BettingGame
from arena.games.betting.describing import betting_in_words
from arena.games.betting.knowledge import cards_seen
from arena.games.describing import phrases, shuffle_in_words
from arena.games.draw import history
from arena.games.draw.exchange import MAX_DISCARDS
from arena.games.draw.layout import MAX_PLAYERS, TABLE
from arena.games.draw.quality.tables import qualities_address
from arena.games.draw.redealing import redeal
from arena.games.draw.rules import act, show, start_hand
from arena.games.draw.settings import DrawSettings
from arena.games.draw.tracking import DrawTracker
from arena.games.draw.views import DrawOpening, DrawResult, DrawView
from arena.games.draw.wording import EXCHANGES, drawing
from arena.games.game import Knowledge, Rules, Unit


class Draw(BettingGame[DrawSettings]):
    name = "draw"
    summary = "Five-card draw poker, with jokers or deuces wild if you like."
    seats = range(2, MAX_PLAYERS + 1)
    default_seats = 4
    usual_bot = "bell"
    panel = ("caller", "raiser", "random", "threshold", "bell")
    styles = "draw"
    tracker = DrawTracker
    settings_type = DrawSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, deals_in_private = redeal, True
    pointers = ("qualities",)
    secret_actions = tuple(
        [
            action
            for words, action in EXCHANGES.items()
            if len(words.split()) == 1 + count and "discard" in words
        ]
        for count in range(1, MAX_DISCARDS + 1)
    )
    view_type = DrawView
    opening_type = DrawOpening
    result_type = DrawResult
    transcribe, restore = staticmethod(history.transcribe), staticmethod(history.restore)
    narrate, scene = staticmethod(history.narrate), staticmethod(history.scene)

    def set_table(self, table: Record, settings: DrawSettings, seats: int) -> None:
        view, betting, pack = table["spot"], settings.betting, settings.rules.pack
        fill_deck(table["deck"], range(pack.size))
        settings.shuffling.write(table["deck"])
        betting.write(view["betting"], table["stakes"])
        if betting.doublings is not None and not settings.rules.first_round:
            table["stakes"]["max_bets"] = betting.doublings  # the only round is also the last
        view["wild"], view["first_round"] = pack.wild, settings.rules.first_round
        table["five_of_a_kind"] = pack.five_of_a_kind
        table["qualities"] = qualities_address(pack)

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        held = cards_seen(table["spot"]["betting"], table["hands"], seat)
        return Knowledge([*table["dealt_hands"][seat].tolist(), *held])

    def tell_action(self, table: Record, view: Any, action: Action, is_private: bool) -> str:
        if view.decision == "bet":
            return super().tell_action(table, view, action, is_private)
        return (
            drawing(int(table["spot"]["drawn"][view.seat]))
            if is_private
            else history.exchange_in_words(table, view.seat)
        )

    def rules_in_words(self, settings: DrawSettings) -> str:
        rules = settings.rules
        return phrases(
            betting_in_words(settings.betting),
            rules.jokers and counted(rules.jokers, "joker"),
            rules.deuces_wild and "deuces wild",
            not rules.five_of_a_kind and "no five of a kind",
            not rules.first_round and "no betting before the draw",
            shuffle_in_words(settings.shuffling),
        )

    def unit(self, settings: DrawSettings) -> Unit:
        return settings.betting.unit


GAME = Draw()
