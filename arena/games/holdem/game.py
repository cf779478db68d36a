"""Hold'em: its settings, rules, views and results, gathered as a Game."""

from collections.abc import Sequence, Set
from typing import ClassVar

from arena.cards.deck import fill_deck
from arena.compiling.kernel import Array, Record
from arena.config.section import KeyProblem
from arena.games.betting.base import BettingGame
from arena.games.betting.describing import betting_in_words
from arena.games.betting.discards import discarding
from arena.games.betting.knowledge import shown_down
from arena.games.betting.layout import MAX_HAND_CARDS
from arena.games.betting.tracking import BettingTracker
from arena.games.describing import phrases, shuffle_in_words
from arena.games.game import AnyGame, Knowledge, Rules, Unit
from arena.games.holdem import history
from arena.games.holdem.equities import new_equity_cache
from arena.games.holdem.layout import BOARD_CARDS, HOLE_CARDS, RIVER, TABLE
from arena.games.holdem.phh_writer import PHH
from arena.games.holdem.quality import load_quality_tables
from arena.games.holdem.rules import act, prefetch_for, redeal, show, start_hand
from arena.games.holdem.settings import HoldemSettings
from arena.games.holdem.shared_cards import SHARED_CARDS
from arena.games.holdem.tracking import HoldemTracker, HoldemVariantTracker
from arena.games.holdem.variant import layout as variant_layout
from arena.games.holdem.variant import steps as variant_steps
from arena.games.holdem.variant.judge import load_judge
from arena.games.holdem.variant.views import HoldemVariantOpening, HoldemVariantResult, HoldemVariantView
from arena.games.holdem.views import HoldemOpening, HoldemResult, HoldemView
from arena.games.table import MAX_SEATS
from arena.games.variants.base import VariantGame
from arena.games.variants.history import cards_held
from arena.games.variants.twist import Twist, has_hook
from arena.games.views import Seated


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
    tracker: ClassVar[type[BettingTracker]] = HoldemTracker
    settings_type = HoldemSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, deals_in_private = redeal, True
    prefetch_for = prefetch_for
    view_type = HoldemView
    opening_type: ClassVar[type[Seated]] = HoldemOpening
    result_type = HoldemResult
    transcribe, restore = staticmethod(history.transcribe), staticmethod(history.restore)
    scene = staticmethod(history.scene)
    history_format, check_replayed = PHH, staticmethod(history.check_replayed)

    def for_settings(self, settings: HoldemSettings) -> AnyGame:
        return _UNDER_HOUSE_RULES if settings.rules.in_words() else GAME

    def with_twist(self, twist: Twist, key: int) -> AnyGame:
        return HoldemVariant.twisted(twist, key)

    def house_rules(self, settings: HoldemSettings) -> str:
        return settings.rules.in_words()

    def check_seats(self, settings: HoldemSettings, seats: int) -> None:
        super().check_seats(settings, seats)
        settings.rules.check_seats(seats)

    def narrate(self, table: Record, names: Sequence[str]) -> list[str]:
        return history.narrate(table, names, told=self.told(table, names))

    def load(self) -> None:
        load_quality_tables(meanwhile=lambda: self.compiled_rules)

    def new_luck_cache(self) -> Array:
        return new_equity_cache()

    def set_table(self, table: Record, settings: HoldemSettings, seats: int) -> None:
        fill_deck(table["deck"], settings.rules.pack)
        settings.shuffling.write(table["deck"])
        settings.betting.write(table["spot"]["betting"], table["stakes"])

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        hands = [cards_held(table, each) for each in (seat, *shown_down(table["spot"]["betting"]))]
        return Knowledge([card for cards in (*hands, history.board_of(table)) for card in cards])

    def expect_reads(self, table: Record, names: Set[str]) -> None:
        table["prefetches"] = "quality" in names

    def rules_in_words(self, settings: HoldemSettings) -> str:
        return phrases(
            settings.rules.in_words(),
            betting_in_words(settings.betting),
            shuffle_in_words(settings.shuffling),
        )

    def unit(self, settings: HoldemSettings) -> Unit:
        return settings.betting.unit

    def measures_luck(self, settings: HoldemSettings, duplicate: bool) -> bool:
        return settings.shuffling.perfect


class HoldemVariant(VariantGame[HoldemSettings], Holdem):
    """The same rules, compiled for a table that has room for house rules and a twist."""

    summary = "Hold'em under house rules."
    tracker = HoldemVariantTracker
    table = variant_layout.TABLE
    redeal = variant_steps.redeal
    view_type = HoldemVariantView
    opening_type = HoldemVariantOpening
    result_type = HoldemVariantResult
    secret_actions = ([discarding(1 << place) for place in range(MAX_HAND_CARDS)],)

    def load(self) -> None:
        super().load()
        load_judge()

    def check_seats(self, settings: HoldemSettings, seats: int) -> None:
        super().check_seats(settings, seats)
        goes_on = self.twist and has_hook(self.twist, "board_goes_on")
        if goes_on and settings.rules.must_use:
            raise KeyProblem("rules.must_use", f"can't be set in {self.name}, whose board goes on")
        if self.choice and self.choice.street > RIVER and not goes_on:
            raise KeyProblem(
                "game", f"its choice is on street {self.choice.street}, and the river is {RIVER}"
            )

    def set_table(self, table: Record, settings: HoldemSettings, seats: int) -> None:
        super().set_table(table, settings, seats)
        rules = settings.rules
        table["discard"] = (None, *variant_layout.DISCARDS_ON).index(rules.discard)
        table["must_use"], table["lowest"] = rules.must_use or 0, rules.lowest_rank - 2
        self.set_variant(table, rules.hole_cards, max(rules.must_use or 0, HOLE_CARDS), BOARD_CARDS)

    def expect_reads(self, table: Record, names: Set[str]) -> None:
        """Nothing is looked up ahead."""


GAME, _UNDER_HOUSE_RULES = Holdem(), HoldemVariant()
