"""Hold'em: its settings, rules, views and results, gathered as a Game."""

from collections.abc import Set

from pydantic import Field

from arena.cards.deck import fill_deck
from arena.cards.notation import DECK_SIZE
from arena.cards.shuffling import Shuffling
from arena.compiling.kernel import Array, Record
from arena.config.section import Count, Section
from arena.games.betting.base import BettingGame
from arena.games.betting.describing import betting_in_words
from arena.games.betting.knowledge import cards_seen
from arena.games.betting.settings import PokerBetting
from arena.games.describing import phrases, shuffle_in_words
from arena.games.game import Knowledge, Rules, Unit
from arena.games.holdem import history
from arena.games.holdem.equities import new_equity_cache
from arena.games.holdem.layout import BOARD_SIZES, TABLE
from arena.games.holdem.phh_writer import PHH
from arena.games.holdem.quality import load_quality_tables
from arena.games.holdem.rules import act, prefetch_for, redeal, show, start_hand
from arena.games.holdem.shared_cards import SHARED_CARDS
from arena.games.holdem.tracking import HoldemTracker
from arena.games.holdem.views import HoldemOpening, HoldemResult, HoldemView
from arena.games.table import MAX_SEATS


class HoldemBetting(PokerBetting):
    acpc_button: Count | None = None
    """The button's seat as ACPC programs number it, from 1; by default the last. A `.game` file sets it."""


class HoldemSettings(Section):
    betting: HoldemBetting = Field(default_factory=HoldemBetting)
    shuffling: Shuffling = Field(default_factory=Shuffling)


class Holdem(BettingGame[HoldemSettings]):
    name = "holdem"
    summary = "Texas hold'em: limit, pot-limit, no-limit, or Ten Dyke's doubling stakes."
    seats = range(2, MAX_SEATS + 1)
    default_seats = 2
    usual_bot = "tight-aggressive"
    sparring_bots = ("limit-adaptive", "no-limit-adaptive")
    model_bots = ("limit-solved", "no-limit-solved")
    panel = (
        *("caller", "raiser", "tight-passive", "tight-aggressive", "loose-passive", "loose-aggressive"),
        *("pot-odds", "six-seat-champion", *model_bots),
    )
    styles = "poker"
    shared_cards = SHARED_CARDS
    tracker = HoldemTracker
    settings_type = HoldemSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, deals_in_private = redeal, True
    prefetch_for = prefetch_for
    view_type = HoldemView
    opening_type = HoldemOpening
    result_type = HoldemResult
    transcribe, restore = staticmethod(history.transcribe), staticmethod(history.restore)
    narrate, scene = staticmethod(history.narrate), staticmethod(history.scene)
    history_format, check_replayed = PHH, staticmethod(history.check_replayed)

    def load(self) -> None:
        load_quality_tables(meanwhile=lambda: self.compiled_rules)

    def new_luck_cache(self) -> Array:
        return new_equity_cache()

    def set_table(self, table: Record, settings: HoldemSettings, seats: int) -> None:
        fill_deck(table["deck"], range(DECK_SIZE))
        settings.shuffling.write(table["deck"])
        settings.betting.write(table["spot"]["betting"], table["stakes"])

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        betting = table["spot"]["betting"]
        board = table["spot"]["board"][: BOARD_SIZES[betting["street"]]]
        return Knowledge([*cards_seen(betting, table["holes"], seat), *board.tolist()])

    def expect_reads(self, table: Record, names: Set[str]) -> None:
        table["prefetches"] = "quality" in names

    def rules_in_words(self, settings: HoldemSettings) -> str:
        return phrases(betting_in_words(settings.betting), shuffle_in_words(settings.shuffling))

    def unit(self, settings: HoldemSettings) -> Unit:
        return settings.betting.unit

    def measures_luck(self, settings: HoldemSettings, duplicate: bool) -> bool:
        return settings.shuffling.perfect


GAME = Holdem()
