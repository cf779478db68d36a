"""Brag: its settings, rules, views and results, gathered as a Game."""

from collections.abc import Sequence
from functools import cache
from typing import ClassVar

import numpy as np

from arena.cards.brag import HAND_SIZE, BragRanking, all_hands, hands_with, rank_hands
from arena.cards.deck import fill_deck
from arena.cards.masks import mask_of
from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Array, Record
from arena.compiling.pointers import address_of
from arena.config.section import KeyProblem
from arena.errors import ArenaError, counted
from arena.games.betting.base import BettingGame
from arena.games.betting.describing import stacks_in_words
from arena.games.betting.knowledge import shown_down
from arena.games.betting.risk import effective_stack
from arena.games.brag import history
from arena.games.brag.layout import TABLE, TWISTED_TABLE
from arena.games.brag.rules import act, redeal, show, start_hand
from arena.games.brag.settings import BragSettings
from arena.games.brag.tracking import BragTracker, TwistedBragTracker
from arena.games.brag.views import (
    BragOpening,
    BragResult,
    BragView,
    TwistedBragOpening,
    TwistedBragResult,
    TwistedBragView,
)
from arena.games.describing import bet_range, phrases, shuffle_in_words
from arena.games.equity import load_usual_brag_ranking
from arena.games.game import AnyGame, Knowledge, Rules, Unit
from arena.games.table import MAX_SEATS
from arena.games.variants.base import VariantGame
from arena.games.variants.hook_calls import STRENGTH, call_on_cards, hook_address, raise_any_failure
from arena.games.variants.twist import Twist, has_hook


class Brag(BettingGame[BragSettings]):
    name = "brag"
    summary = "Three-card brag, by Bell's rules or the traditional ones."
    seats = range(2, MAX_SEATS + 1)
    default_seats = 4
    usual_bot, sparring_bots = "rounds", ("brag-adaptive",)
    model_bots = ("brag-solved",)
    panel = ("caller", "raiser", "rounds", "position", "pot-odds", "bluffer", "sized-threshold", *model_bots)
    styles = "brag"
    tracker = BragTracker
    settings_type = BragSettings
    table = TABLE
    rules = Rules(start_hand, act, show)
    redeal, deals_in_private = redeal, True
    pointers: ClassVar[tuple[str, ...]] = ("ranking",)
    view_type = BragView
    opening_type = BragOpening
    result_type = BragResult
    transcribe, restore = staticmethod(history.transcribe), staticmethod(history.restore)
    scene = staticmethod(history.scene)

    def with_twist(self, twist: Twist, key: int) -> AnyGame:
        if has_hook(twist, "board_goes_on"):
            raise ArenaError("`board_goes_on` is never called in brag, which has no board.")
        return TwistedBrag.twisted(twist, key)

    def house_rules(self, settings: BragSettings) -> str:
        return "teen patti's order of hands" if settings.rules.order == "teen-patti" else ""

    def narrate(self, table: Record, names: Sequence[str]) -> list[str]:
        return history.narrate(table, names, self.told(table, names))

    def load(self) -> None:
        load_usual_brag_ranking()

    def most_at_risk(self, settings: BragSettings) -> int:
        return min(effective_stack(settings.betting), settings.betting.longest_hand)

    def set_table(self, table: Record, settings: BragSettings, seats: int) -> None:
        betting = settings.betting
        fill_deck(table["deck"], range(DECK_SIZE))
        settings.shuffling.write(table["deck"])
        betting.write_stacks(table["spot"]["betting"], table["stakes"], betting.ante)
        table["stakes"]["antes"] = betting.ante
        table["stakes"]["min_bet"] = betting.min_bet
        table["spot"]["traditional"] = betting.structure == "traditional"
        table["deal_blind"] = betting.start_blind
        table["rounds"] = betting.rounds
        table["limit"] = betting.max_bet or 0
        table["spot"]["wild"] = sum(1 << card for card in settings.rules.ranking.wild)
        table["ranking"] = address_of(rank_hands(settings.rules.ranking))  # its cache keeps it in memory

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        own = [] if table["spot"]["blind"] >> seat & 1 else [seat]
        return Knowledge(table["holes"][[*own, *shown_down(table["spot"]["betting"])]].ravel().tolist())

    def rules_in_words(self, settings: BragSettings) -> str:
        betting, rules = settings.betting, settings.rules
        return phrases(
            "Bell's rules" if betting.structure == "bell" else "traditional rules",
            f"ante {betting.ante:,}",
            bet_range(betting.min_bet, betting.max_bet),
            f"up to {counted(betting.rounds, 'round')}",
            betting.start_blind and "starting blind",
            stacks_in_words(betting),
            rules.wild and f"{' and '.join(rules.wild)} wild",
            Brag.house_rules(self, settings),
            rules.ace_two_three != rules.usual_ace_two_three and f"A-2-3 {rules.ace_two_three}",
            shuffle_in_words(settings.shuffling),
        )

    def unit(self, settings: BragSettings) -> Unit:
        return Unit("antes per 100 hands", 100 / settings.betting.ante)


class TwistedBrag(VariantGame[BragSettings], Brag):
    """The same rules, compiled for a table that has room for a twist."""

    tracker = TwistedBragTracker
    table = TWISTED_TABLE
    pointers = ("ranking", "strengths")
    view_type = TwistedBragView
    opening_type = TwistedBragOpening
    result_type = TwistedBragResult

    def check_seats(self, settings: BragSettings, seats: int) -> None:
        super().check_seats(settings, seats)
        if self.choice and self.choice.street >= settings.betting.rounds:
            raise KeyProblem(
                "betting.rounds", f"ends the hand before the choice, in round {self.choice.street + 1}"
            )

    def set_table(self, table: Record, settings: BragSettings, seats: int) -> None:
        super().set_table(table, settings, seats)
        self.set_variant(table, HAND_SIZE, HAND_SIZE, 0)
        table["strengths"] = address_of(_ranked_by_twist(self.twist_key, settings.rules.ranking))


@cache
def _ranked_by_twist(key: int, ranking: BragRanking) -> Array:
    hook, usual = hook_address(key, STRENGTH), rank_hands(ranking)
    if not hook:
        return usual
    hands = zip(all_hands().tolist(), usual["value"].tolist(), strict=True)
    strengths = [call_on_cards(hook, mask_of(cards), 0, value) for cards, value in hands]
    raise_any_failure()
    return hands_with(np.unique(strengths, return_inverse=True)[1])


GAME = Brag()
